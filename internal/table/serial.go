package table

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tabask/tabask/internal/text"
)

// The serial numbers that are taken for dates run from 1927 to 2099. Smaller ones may be years.
const firstSerial, lastSerial = 10_000, 73_050

// InSerialDates reports whether the file has the column's dates as numbers such as 45292.
func (c *Column) InSerialDates() bool { return c.inSerial }

// spellSerialDates rewrites the day numbers of a spreadsheet as dates, if the column holds nothing but dates.
func (c *Column) spellSerialDates() {
	kind, forced := c.table.Settings.Kinds[strings.ToLower(c.Name)]
	if forced && kind != Date || !forced && (!c.table.FromFile() || !namesDates(c.Name)) {
		return
	}
	found := false
	for code := range c.size() {
		cell := c.Text(code)
		if _, serial := serialDays(cell); serial {
			found = true
		} else if !forced && !c.Blank(code) && !abstains(cell) && text.ReadCellDate(cell, text.CellStyle{}).Date.IsZero() {
			return
		}
	}
	if c.inSerial = found; found {
		c.respell(spellSerial)
	}
}

// namesDates accepts "Order date" and "Date of sale", but not "Sales to date" or "Date ID".
func namesDates(name string) bool {
	hints, words := readHeader(name), nameWords(name)
	at := slices.Index(words, "date")
	switch {
	case !hints.date || hints.code || at > 0 && words[at-1] == "to":
		return false
	case at < 0 || at == len(words)-1 || words[at+1] == "of":
		return true
	}
	return !hints.amount
}

func serialDays(cell string) (days float64, ok bool) {
	const digits = 5
	if cell = strings.TrimSpace(cell); len(cell) < digits || len(cell) > digits && cell[digits] != '.' && cell[digits] != ',' {
		return 0, false
	}
	days, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return days, err == nil && days >= firstSerial && days < lastSerial+1
}

func spellSerial(cell string) string {
	days, ok := serialDays(cell)
	if !ok {
		return cell
	}
	const unixEpoch, secondsInDay = 25_569, 24 * 60 * 60
	moment := time.Unix(int64(math.Round((days-unixEpoch)*secondsInDay)), 0).UTC()
	return strings.TrimSuffix(moment.Format(time.DateTime), " 00:00:00")
}
