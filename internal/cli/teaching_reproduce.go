package cli

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/reproduce"
)

func newReproduceTeachingCommand() *cobra.Command {
	var opts reproduce.TeachingOptions
	cmd := &cobra.Command{
		Use:   "teaching EXAMPLES...",
		Short: "Simulate a user who teaches after every refusal",
		Long: `Ask the examples about each table in a random order, and teach the right answer
after every refusal. As the lessons grow, print how much is answered and how much
is certain, and list every certain answer that is wrong. Your own lessons are
neither used nor changed.`,
		Example: "  tabask reproduce teaching data/heldout/*.jsonl --repeated data/repeated/heldout.jsonl",
		Args:    withUsage(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, files []string) error {
			model, err := tabask.DefaultModel()
			if err != nil {
				return err
			}
			opts.Questions, opts.Limits = files, append(opts.Limits, reproduce.EveryLesson)
			stages, err := reproduce.Teaching(cmd.Context(), model, opts)
			if err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), formatTeaching(stages))
			return err
		},
	}
	cmd.Flags().StringSliceVar(&opts.Repeated, "repeated", nil, "also score the examples in `FILE`, and never teach them")
	cmd.Flags().IntSliceVar(&opts.Limits, "at", []int{0, 5, 10, 20}, "score at each number of lessons per table in `LIST`, and at the end")
	cmd.Flags().Uint64Var(&opts.Seed, "seed", 1, "order the questions by `N`")
	cmd.Flags().BoolVar(&opts.Hasty, "hasty", false, "teach the first reading that gives the answer, without checking it against the example's SQL")
	return cmd
}

func formatTeaching(stages []reproduce.TeachingStage) string {
	share := func(part, whole int) string {
		if whole == 0 {
			return "-"
		}
		return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(whole))
	}
	var cells [][]string
	var wrong []string
	for _, s := range stages {
		limit := strconv.Itoa(s.Limit)
		if s.Limit == reproduce.EveryLesson {
			limit = "all"
		}
		for i, t := range []reproduce.TeachingTally{s.All, s.Untaught, s.Repeated} {
			if t.Answerable == 0 {
				continue
			}
			cells = append(cells, []string{
				limit, strconv.Itoa(s.Lessons), []string{"all", "untaught", "repeated"}[i], strconv.Itoa(t.Answerable),
				share(t.Covered, t.Answerable), share(t.Right, t.Answered), strconv.Itoa(t.Certain), strconv.Itoa(len(t.WrongCertain)),
			})
			wrong = append(wrong, t.WrongCertain...)
		}
	}
	slices.Sort(wrong)
	wrong = slices.Compact(wrong)
	header := []string{"per table", "lessons", "questions", "answerable", "coverage", "precision", "certain", "wrong certain"}
	return formatGrid("", header, cells) +
		fmt.Sprintf("\nRefusals that led to no lesson: %d\nWrong certain answers: %d\n", stages[len(stages)-1].Unteachable, len(wrong)) +
		strings.Join(append(wrong, ""), "\n")
}
