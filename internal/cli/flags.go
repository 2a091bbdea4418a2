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
	path        string
	lessonsPath string
	// ownLessons makes the user's own lessons the default, and not none.
	ownLessons bool
	options    tabask.Options
	// table is added only by the commands that are given a table.
	table tableFlags
}

var errNoLessonsFile = errors.New("there is no config folder to keep lessons in: give --lessons FILE")

func (f *modelFlags) addTo(cmd *cobra.Command) {
	f.addSourcesTo(cmd)
	cmd.Flags().Func("min-confidence", "decline below confidence `C`, from 0 to 1; 0 answers whenever there is a reading", f.setMinConfidence)
}

// addSourcesTo adds the flags that change a question's readings.
func (f *modelFlags) addSourcesTo(cmd *cobra.Command) {
	f.addLessonsTo(cmd)
	cmd.Flags().StringVar(&f.path, "model", "", "use the model in `FILE`, not the built-in one")
	cmd.Flags().Func("today", "read dates such as \"last month\" as if today were `YYYY-MM-DD`", f.setToday)
}

func (f *modelFlags) addLessonsTo(cmd *cobra.Command) {
	usage := "use the lessons in `FILE`; without it, none are used"
	if f.ownLessons {
		usage = "use the lessons in `FILE`, not those in your config folder"
	}
	cmd.Flags().Func("lessons", usage, func(path string) error {
		if f.lessonsPath = path; path == "" {
			return errors.New("it must name a file")
		}
		return nil
	})
}

func readingNumber(n *int) func(string) error {
	return func(value string) (err error) {
		if *n, err = strconv.Atoi(value); err != nil || *n < 1 {
			return errors.New("it must be a whole number from 1")
		}
		return nil
	}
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

// openLessons sets options.Lessons, unless there is no file to use.
func (f *modelFlags) openLessons() (err error) {
	path := f.lessonsPath
	if path == "" && f.ownLessons {
		path, _ = tabask.DefaultLessonsPath() // asking works without a config folder
	}
	if path != "" {
		f.options.Lessons, err = tabask.OpenLessons(path)
	}
	return err
}

// load opens the lessons too.
func (f *modelFlags) load() (*tabask.Model, error) {
	if err := f.openLessons(); err != nil {
		return nil, err
	}
	if f.path == "" {
		return tabask.DefaultModel()
	}
	return tabask.LoadModel(f.path)
}
