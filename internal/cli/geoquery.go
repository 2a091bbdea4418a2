package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask/reproduce"
)

func newGeoQueryCommand() *cobra.Command {
	var data string
	var explain bool
	cmd := &cobra.Command{
		Use:   "geoquery --data FOLDER QUESTION",
		Short: "Answer a GeoQuery question, if the training questions settle it",
		Long: `Learn from the GeoQuery training questions, turn QUESTION into a logical form,
and run it on the facts. The answer has one value a line, and may have none.
For "don't know" it prints ? and exits with 1.`,
		Example: `  tabask unanimous geoquery --data geoquery "How many rivers are in Iowa?"`,
		Args:    withUsage(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if strings.TrimSpace(args[0]) == "" {
				return errors.New("the question is empty")
			}
			geo, err := trainGeoQuery(data)
			if err != nil {
				return err
			}
			parse, answer, err := geo.Ask(args[0])
			if err != nil {
				return err
			}
			if parse.Form == nil {
				fmt.Fprintln(cmd.OutOrStdout(), "?")
				fmt.Fprintln(cmd.ErrOrStderr(), "don't know:", printable(parse.Reason))
				return errDeclined
			}
			var out strings.Builder
			for _, value := range answer {
				fmt.Fprintln(&out, printable(value))
			}
			if len(answer) == 0 {
				fmt.Fprintln(cmd.ErrOrStderr(), "nothing in the facts fits")
			}
			if explain {
				fmt.Fprintf(&out, "\nform: %s\nproof:\n", printable(parse.Form.String()))
				for _, term := range parse.Certificate {
					fmt.Fprintf(&out, "%6s x %s\n", term.Weight, printable(term.Question))
				}
			}
			_, err = io.WriteString(cmd.OutOrStdout(), out.String())
			return err
		},
	}
	addGeoQueryDataFlag(cmd, &data)
	cmd.Flags().BoolVar(&explain, "explain", false, "also print the form, and the training questions that prove its atoms")
	return cmd
}

func addGeoQueryDataFlag(cmd *cobra.Command, data *string) {
	cmd.Flags().StringVar(data, "data", "", "read GeoQuery from `FOLDER`, which holds train.tsv, test.tsv and facts/")
}

func trainGeoQuery(data string) (*reproduce.GeoQuery, error) {
	if data == "" {
		return nil, errors.New("name the GeoQuery folder with --data")
	}
	return reproduce.TrainGeoQuery(data)
}
