package tabask

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

const (
	maxSuggestions = 5
	// fewCategories make a summary that is read at a glance.
	fewCategories = 6
	// maxSuggestedValue is the longest cell, in bytes, that a question quotes.
	maxSuggestedValue = 30
)

// Suggest makes up a few questions from a table's columns. It keeps only those that the model
// answers under opts with no word ignored.
func (m *Model) Suggest(ctx context.Context, t *Table, opts Options) ([]string, error) {
	opts.Readings, opts.Reading = 1, 0
	kept := []string{}
	for _, question := range draftQuestions(t.data) {
		reply, err := m.Ask(ctx, t, question, opts)
		if errors.Is(err, ErrLongQuestion) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if reply.Status == Answered && len(reply.Readings[0].Unused) == 0 {
			if kept = append(kept, question); len(kept) == maxSuggestions {
				break
			}
		}
	}
	return kept, nil
}

// draftQuestions fills each form of question with the columns that suit it, if the table has them.
func draftQuestions(t *table.Table) []string {
	roles := columnRoles(t)
	var questions []string
forms:
	for _, form := range []string{
		"What is the {summary} by {category}?",
		"Which {name} has the highest {amount}?",
		"How many rows have {category} {value}?",
		"What is the average {amount}?",
		"What is the latest {date}?",
		"Which {category} is the most common?",
		"How many different {category} values are there?",
		"What is the lowest {amount}?",
		"How many rows are there?",
	} {
		var pairs []string
		for role, word := range roles {
			if word == "" && strings.Contains(form, role) {
				continue forms
			}
			pairs = append(pairs, role, word)
		}
		questions = append(questions, strings.NewReplacer(pairs...).Replace(form))
	}
	return questions
}

func isCategory(c *table.Column) bool { return c.Kind == table.Category && c.Profile().Distinct > 1 }

// columnRoles picks a column for each gap in a question. A role that no column can play is empty.
func columnRoles(t *table.Table) map[string]string {
	first := func(suits func(*table.Column) bool) *table.Column {
		if i := slices.IndexFunc(t.Columns, suits); i >= 0 {
			return t.Columns[i]
		}
		return nil
	}
	name := func(c *table.Column) string {
		if c == nil {
			return ""
		}
		return strings.Join(strings.Fields(text.SplitName(c.Name)), " ")
	}
	amount := first(func(c *table.Column) bool { return c.IsAmount() && c.IsSumOfMoney() })
	total := name(amount) // only money is sure to add up
	amount = cmp.Or(amount, first(func(c *table.Column) bool { return c.IsAmount() && c.Profile().Distinct > fewCategories }), first((*table.Column).IsAmount))
	category := first(func(c *table.Column) bool { return isCategory(c) && c.Profile().Distinct <= fewCategories })
	if category == nil {
		category = first(isCategory)
	}
	roles := map[string]string{
		"{amount}": name(amount), "{category}": name(category), "{value}": "", "{summary}": "",
		"{name}": name(first(func(c *table.Column) bool { return c.Kind == table.Text })),
		"{date}": name(first(func(c *table.Column) bool { return c.Kind == table.Date })),
	}
	switch {
	case total != "":
		roles["{summary}"] = "total " + total
	case amount != nil:
		roles["{summary}"] = "average " + name(amount)
	}
	if category != nil {
		if value := samples(category, t.Body())[0]; len(value) <= maxSuggestedValue {
			roles["{value}"] = strings.Join(strings.Fields(value), " ")
		}
	}
	return roles
}
