package geoquery

// Rules are the choices in turning questions and forms into atoms. With none,
// source atoms are plain bigrams.
type Rules struct {
	Canonical      bool // bring equivalent forms to one spelling
	Stem           bool // "cities" is "city"
	DropFillers    bool // ignore "what is the"
	DropLinks      bool // ignore "in", "of" and "with"
	Synonyms       bool // merge words that the training questions use alike
	CountryAsState bool // what is learned about a state holds for the country
	Types          bool // rebuild only well-typed forms
	Order          bool // rebuild only forms with the predicted argument order
	ImplyLocation  bool // leave out loc_1 and loc_2 where the types imply them
	Classes        bool // a superlative or a measure may nest wherever another did
}

// DefaultRules returns the rules that did best in cross-validation on the training questions.
func DefaultRules() Rules {
	return Rules{
		Canonical: true, Stem: true, DropFillers: true, DropLinks: true, Synonyms: true, CountryAsState: true,
		Types: true, Order: true, ImplyLocation: true, Classes: true,
	}
}

// Variant is a named set of rules.
type Variant struct {
	Name  string
	Rules Rules
}

// Variants returns the default rules, the same with each left out, and no rules.
func Variants() []Variant {
	without := func(name string, rule func(*Rules) *bool) Variant {
		rules := DefaultRules()
		*rule(&rules) = false
		return Variant{"without " + name, rules}
	}
	return []Variant{
		{"all rules", DefaultRules()},
		without("canonical spelling", func(r *Rules) *bool { return &r.Canonical }),
		without("stems", func(r *Rules) *bool { return &r.Stem }),
		without("dropping fillers", func(r *Rules) *bool { return &r.DropFillers }),
		without("dropping link words", func(r *Rules) *bool { return &r.DropLinks }),
		without("synonyms", func(r *Rules) *bool { return &r.Synonyms }),
		without("country as state", func(r *Rules) *bool { return &r.CountryAsState }),
		without("implied location", func(r *Rules) *bool { return &r.ImplyLocation }),
		without("classes", func(r *Rules) *bool { return &r.Classes }),
		without("types", func(r *Rules) *bool { return &r.Types }),
		without("order", func(r *Rules) *bool { return &r.Order }),
		{"no rules", Rules{}},
	}
}
