package cli

import (
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask"
)

// modelFlags are shared by the commands that ask questions.
type modelFlags struct {
	path    string
	options tabask.Options
}

func (f *modelFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.path, "model", "", "use the model in `FILE`, not the built-in one")
	cmd.Flags().Func("min-confidence", "decline below confidence `C`, from 0 to 1; 0 answers whenever there is a reading", f.setMinConfidence)
	cmd.Flags().Func("today", "read dates such as \"last month\" as if today were `YYYY-MM-DD`", f.setToday)
}

func (f *modelFlags) setMinConfidence(value string) error {
	if c, err := strconv.ParseFloat(value, 64); err == nil && 0 <= c && c <= 1 {
		f.options.MinConfidence = &c
		return nil
	}
	return errors.New("it must be a number from 0 to 1")
}

func (f *modelFlags) setToday(value string) error {
	today, err := time.Parse(time.DateOnly, value)
	if err != nil {
		return errors.New("it must be a date such as 2025-06-15")
	}
	f.options.Now = today
	return nil
}

func (f *modelFlags) load() (*tabask.Model, error) {
	if f.path == "" {
		return tabask.DefaultModel()
	}
	return tabask.LoadModel(f.path)
}
