package cli

import (
	"github.com/spf13/cobra"

	"github.com/tabask/tabask"
)

// tableFlags say how to read the table that a command is given.
type tableFlags struct {
	options tabask.ReadOptions
}

func (f *tableFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.options.Sheet, "sheet", "", "read the sheet or table with this `NAME` or number")
	flags.StringVar(&f.options.Encoding, "encoding", "", "read text in the encoding `NAME`, such as windows-1252, not UTF-8")
	flags.StringVar(&f.options.Delimiter, "delimiter", "", "split lines into cells at `CHARACTER`, or at \"tab\"")
	flags.StringVar(&f.options.Format, "input-format", "", "read the table as `FORMAT`: csv, tsv, xlsx, parquet, json, jsonl, html or markdown")
	addSettingsFlags(cmd, &f.options.Settings)
}

// open reads the file at path, or standard input for "-".
func (f *tableFlags) open(cmd *cobra.Command, path string) (*tabask.Table, error) {
	options := f.options
	if isTerminal(cmd.ErrOrStderr()) {
		bar := newReadingBar(cmd.ErrOrStderr())
		defer bar.clear()
		options.Progress = bar.update
	}
	if path == "-" {
		return options.Read(cmd.InOrStdin(), "stdin")
	}
	return options.Open(path)
}
