package table

// guesses records what was assumed in reading a column.
type guesses struct{}

// interpret reads the values of columns whose dictionaries are complete.
func (t *Table) interpret(Settings) {
	surveys := make([]survey, len(t.Columns))
	inParallel(len(t.Columns), func(i int) { surveys[i] = t.Columns[i].survey() })
	styles := chooseStyles(surveys)
	inParallel(len(t.Columns), func(i int) { t.Columns[i].analyse(styles[i]) })
	t.setAsideTotals()
}
