package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask"
)

const (
	sampleWidth   = 20
	setAsideWidth = 100
)

func newDescribeCommand() *cobra.Command {
	flags := modelFlags{ownLessons: true}
	var reading tableFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "describe TABLE",
		Short: "Show how a table was read, and questions to try",
		Long: `Show how a table was read: its header, the kind of each column, the rows that were
set aside, and each guess with the flag that overrides it. ask takes the same flags.
Given a database without --table, list its tables and views.`,
		Args: withUsage(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			model, err := flags.load()
			if err != nil {
				return err
			}
			table, err := reading.open(cmd, args[0])
			if choice, ok := errors.AsType[*tabask.TableChoiceError](err); ok {
				return listTables(cmd.OutOrStdout(), choice.Tables, asJSON)
			} else if err != nil {
				return err
			}
			defer table.Close()
			report := tableReport{Description: table.Describe()}
			report.Questions, err = interruptible(cmd.Context(), table.InDatabase(), func(ctx context.Context) ([]string, error) {
				return model.Suggest(ctx, table, flags.options)
			})
			if err != nil {
				return err
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), report)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), report.format())
			return err
		},
	}
	flags.addSourcesTo(cmd)
	reading.addTo(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the description as JSON")
	return cmd
}

type tableReport struct {
	tabask.Description
	Questions []string `json:"questions"`
}

func (r tableReport) format() string {
	format := r.Format
	if r.Part != "" {
		format += " (" + r.Part + ")"
	}
	title := fmt.Sprintf("%s: %s, %s, %s", r.Name, format, plural(r.Rows, "row"), plural(len(r.Columns), "column"))
	return printable(title) + "\n\n" + formatColumns(r.Columns) +
		section("Set aside", setAsideLines(r.SetAside)) + section("Guesses", guessLines(r.Guesses)) + section("Try", r.Questions)
}

func section(heading string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("\n" + heading + ":\n")
	for _, line := range lines {
		out.WriteString("  " + printable(line) + "\n")
	}
	return out.String()
}

func formatColumns(columns []tabask.ColumnDescription) string {
	rows, sampled := make([][]string, len(columns)), []string{"samples"}
	for i, c := range columns {
		samples := make([]string, len(c.Samples))
		for j, sample := range c.Samples {
			samples[j] = shorten(sample, sampleWidth)
		}
		rows[i] = []string{shorten(c.Name, sourceWidth), formatKind(c), fmt.Sprint(c.Distinct), fmt.Sprint(c.Blanks)}
		sampled = append(sampled, printable(strings.Join(samples, " | ")))
	}
	// Samples stay out of the grid, which would set those of numbers to the right.
	var out strings.Builder
	for i, line := range slices.Collect(strings.Lines(formatGrid("  ", []string{"column", "kind", "distinct", "blank"}, rows))) {
		out.WriteString(strings.TrimRight(strings.TrimSuffix(line, "\n")+"  "+sampled[i], " ") + "\n")
	}
	return out.String()
}

func formatKind(c tabask.ColumnDescription) string {
	kind := string(c.Kind)
	if len(c.Units) > 0 {
		kind += " in " + shorten(strings.Join(c.Units, "/"), sampleWidth)
	}
	if c.UnitColumn != "" {
		kind += " by " + shorten(c.UnitColumn, sampleWidth)
	}
	if c.Dates != "" {
		kind += ", " + string(c.Dates)
	}
	if c.Decimal == tabask.DecimalComma {
		kind += ", decimal comma"
	}
	if c.Unreadable > 0 {
		kind += fmt.Sprintf(", %d unreadable", c.Unreadable)
	}
	return kind
}

func setAsideLines(parts []tabask.SetAside) []string {
	var lines []string
	for _, part := range parts {
		lines = append(lines, plural(part.Count, part.What)+": "+part.Why)
		for _, text := range part.Text {
			lines = append(lines, "  "+shorten(text, setAsideWidth))
		}
		if more := part.Count - len(part.Text); more > 0 && len(part.Text) > 0 {
			lines = append(lines, fmt.Sprintf("  and %d more", more))
		}
	}
	return lines
}

func guessLines(guesses []tabask.Guess) []string {
	var lines []string
	for _, guess := range guesses {
		line := guess.What
		if len(guess.Columns) > 0 {
			line = shorten(strings.Join(guess.Columns, ", "), previewWidth) + ": " + line
		}
		lines = append(lines, line, "  "+guess.Flag)
	}
	return lines
}
