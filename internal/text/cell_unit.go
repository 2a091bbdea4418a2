package text

import (
	"strings"
	"unicode"
)

// CellUnit gives a unit of measure or of packing one spelling: "kg" for "Kilos".
func CellUnit(word string) (unit string, known bool) {
	word = strings.ToLower(strings.TrimSuffix(strings.TrimSpace(word), "."))
	if unit := cellUnits[word]; unit != "" {
		return unit, true
	}
	return strings.TrimSuffix(word, "s"), false
}

// CellCurrency gives a currency one spelling: "€" for "EUR" and "euros". A bare "$" is taken for US dollars.
func CellCurrency(word string) (currency string, known bool) {
	word = strings.ToLower(strings.TrimSuffix(strings.TrimSpace(word), "."))
	if sign := cellCurrencySigns[word]; sign != "" {
		return sign, true
	}
	rest, known := cellCutCurrency(word)
	return strings.ToUpper(word), known && rest == ""
}

// CellCurrenciesIn lists the currencies that some words name, each as [CellCurrency] spells it.
func CellCurrenciesIn(words string) (currencies []string) {
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.Is(unicode.Sc, r) }) {
		if currency, known := CellCurrency(word); known {
			currencies = append(currencies, currency)
		}
	}
	return currencies
}

var cellCurrencySigns = cellSynonyms(`$ usd us$ dollar dollars, € eur euro euros, £ gbp, ¥ jpy yen, ₹ inr rs, CNY rmb,
	CAD c$ ca$, AUD a$ au$, NZD nz$, HKD hk$, SGD s$, BRL r$, ₩ krw`)

var cellUnits = cellSynonyms(`kg kgs kilo kilos kilogram kilograms, g gr gram grams, mg, t ton tons tonne tonnes,
	lb lbs pound pounds, oz ounce ounces, km kms kilometre kilometres kilometer kilometers, m metre metres meter meters,
	cm, mm, mi mile miles, ft foot feet, in inch inches, yd yds yard yards, l ltr litre litres liter liters, ml, cl,
	gal gallon gallons, m2 sqm, km2, ha hectare hectares, acre acres, m3, ms, s sec secs second seconds,
	min mins minute minutes, h hr hrs hour hours, day days, week weeks, month months, year years yr yrs,
	kb, mb, gb, tb, w, kw, mw, gw, wh, kwh, mwh, gwh, hp, hz, khz, mhz, ghz, km/h kph kmh, mph, m/s, °c, °f, % percent,
	each ea pc pcs piece pieces, box boxes, pack packs, case cases, pallet pallets, bag bags, bottle bottles, dozen doz`)

// cellSynonyms maps each word of each comma-separated group to the group's first.
func cellSynonyms(groups string) map[string]string {
	first := map[string]string{}
	for group := range strings.SplitSeq(groups, ",") {
		words := strings.Fields(group)
		for _, word := range words {
			first[strings.ToLower(word)] = words[0]
		}
	}
	return first
}
