package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tabask/tabask"
)

// addSettingsFlags adds the flags that override how a table's cells are read.
func addSettingsFlags(flags *pflag.FlagSet, s *tabask.Settings) {
	flags.Func("header-row", "take row `N` of the file as the header, or none", func(value string) (err error) {
		if value == "none" {
			s.HeaderRow = tabask.NoHeader
		} else if s.HeaderRow, err = strconv.Atoi(value); err != nil || s.HeaderRow < 1 {
			return errors.New("it must be a whole number from 1, or none")
		}
		return nil
	})
	flags.StringVar((*string)(&s.Dates), "dates", "", "read 3/4/2025 in `ORDER`: day-first or month-first")
	flags.StringVar((*string)(&s.Decimal), "decimal", "", "read numbers with the decimal `MARK`: point or comma")
	flags.Func("kind", "set a column's kind, as `COLUMN=KIND`: text, number, year, date or duration", func(value string) error {
		at := strings.LastIndexByte(value, '=')
		if at < 1 {
			return errors.New("it must be COLUMN=KIND")
		}
		if s.Kinds == nil {
			s.Kinds = map[string]tabask.Kind{}
		}
		s.Kinds[value[:at]] = tabask.Kind(value[at+1:])
		return nil
	})
	flags.BoolVar(&s.KeepTotals, "keep-totals", false, "treat total rows and section headings as ordinary rows")
}
