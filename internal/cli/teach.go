package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask"
)

func newTeachCommand() *cobra.Command {
	flags := modelFlags{ownLessons: true}
	var teaching tabask.Teaching
	var synonyms, terms []string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   `teach TABLE ["QUESTION"]`,
		Short: "Teach what a question or a word means",
		Long: `Teach what a question or a word means. The lesson applies to every table that has
this one's columns, and questions that lessons prove are answered as certain.

If several readings fit an answer or a term, they are listed: repeat the command
with --reading N as well. "tabask lessons" lists and forgets what was taught.

The exit code is 0 for a lesson, 1 if nothing was learned and 2 for an error.`,
		Example: `  tabask teach orders.csv "how much did we make in the north" --answer 1520
  tabask teach orders.csv "how much did we make in the north" --reading 2
  tabask teach orders.csv --synonym takings=Amount
  tabask teach orders.csv --term "big order=Quantity over 50"`,
		Args: withUsage(cobra.RangeArgs(1, 2)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 2 {
				teaching.Question = args[1]
			}
			teachings, err := listTeachings(teaching, synonyms, terms)
			if err != nil {
				return err
			}
			s, err := newSession(cmd, &flags, args[0])
			if err != nil {
				return err
			}
			defer s.table.Close()
			if s.options.Lessons == nil {
				return errNoLessonsFile
			}
			s.asJSON = asJSON
			var in *bufio.Reader
			if isTerminal(cmd.InOrStdin()) && isTerminal(s.out) && !asJSON {
				in = bufio.NewReader(cmd.InOrStdin())
			}
			for _, teaching := range teachings {
				if err := s.teachOrAsk(cmd.Context(), teaching, in); err != nil {
					return err
				}
			}
			return nil
		},
	}
	flags.addSourcesTo(cmd)
	flags.table.addTo(cmd)
	cmd.Flags().StringArrayVar(&teaching.Answer, "answer", nil, "the right answer is `VALUE`; repeat the flag for a list")
	cmd.Flags().Func("reading", "the right reading is number `N`", readingNumber(&teaching.Reading))
	cmd.Flags().StringVar(&teaching.Program, "program", "", "the right program is `TEXT`")
	cmd.Flags().StringArrayVar(&synonyms, "synonym", nil, "learn another word for a column, as `WORD=COLUMN`")
	cmd.Flags().StringArrayVar(&terms, "term", nil, "learn a name for some rows, as `WORDS=CONDITION`")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the outcome as JSON")
	return cmd
}

// listTeachings gives either the question or the definitions.
func listTeachings(question tabask.Teaching, synonyms, terms []string) ([]tabask.Teaching, error) {
	definitions := len(synonyms) + len(terms)
	switch {
	case definitions == 0 && question.Question == "":
		return nil, errors.New("give a question, --synonym or --term")
	case definitions == 0:
		return []tabask.Teaching{question}, nil
	case question.Question+question.Program != "" || len(question.Answer) > 0:
		return nil, errors.New("--synonym and --term can't be combined with a question, --answer or --program")
	case question.Reading != 0 && (definitions > 1 || len(terms) == 0):
		return nil, errors.New("--reading needs a question, or a single --term")
	}
	var teachings []tabask.Teaching
	for i, definition := range append(synonyms, terms...) {
		parse := parseSynonym
		if i >= len(synonyms) {
			parse = parseTerm
		}
		teaching, err := parse(definition)
		if err != nil {
			return nil, err
		}
		teaching.Reading = question.Reading
		teachings = append(teachings, teaching)
	}
	return teachings, nil
}

func parseSynonym(definition string) (tabask.Teaching, error) {
	word, column, err := cutDefinition(definition, "WORD=COLUMN")
	return tabask.Teaching{Synonym: word, Column: column}, err
}

func parseTerm(definition string) (tabask.Teaching, error) {
	term, meaning, err := cutDefinition(definition, "WORDS=CONDITION")
	return tabask.Teaching{Term: term, Meaning: meaning}, err
}

func cutDefinition(definition, form string) (words, meaning string, err error) {
	words, meaning, _ = strings.Cut(definition, "=")
	if words, meaning = strings.TrimSpace(words), strings.TrimSpace(meaning); words == "" || meaning == "" {
		return "", "", fmt.Errorf("%q is not of the form %s", definition, form)
	}
	return words, meaning, nil
}

// teachOrAsk puts a choice of readings to the person at in, if there is one. It returns errDeclined if
// nothing was learned.
func (s session) teachOrAsk(ctx context.Context, teaching tabask.Teaching, in *bufio.Reader) error {
	taught, err := s.teach(ctx, teaching)
	switch {
	case err != nil || taught.Lesson != nil:
		return err
	case len(taught.Choices) == 0 || s.asJSON:
		return errDeclined
	case in == nil:
		fmt.Fprintln(s.notices, "\nWhich one do you mean? Repeat the command with --reading N as well.")
		return errDeclined
	}
	fmt.Fprint(s.notices, "\nWhich one do you mean? Type its number, or nothing for none: ")
	line, _ := in.ReadString('\n') // the end of input means none
	if teaching.Reading, _ = strconv.Atoi(strings.TrimSpace(line)); teaching.Reading == 0 {
		return errDeclined
	}
	return s.teachOrAsk(ctx, teaching, nil)
}

func (s session) teach(ctx context.Context, teaching tabask.Teaching) (*tabask.Taught, error) {
	teaching.Now = s.options.Now
	taught, err := interruptible(ctx, s.table.InDatabase(), func(ctx context.Context) (*tabask.Taught, error) {
		return s.model.Teach(ctx, s.table, s.options.Lessons, teaching)
	})
	if err != nil {
		return nil, err
	}
	if s.asJSON {
		return taught, writeJSON(s.out, taught)
	}
	out := s.out
	if s.export != nil {
		out = s.notices
	}
	_, err = io.WriteString(out, formatTaught(taught))
	return taught, err
}

func formatTaught(taught *tabask.Taught) string {
	if taught.Lesson == nil {
		out := "Nothing learned: " + printable(taught.Reason) + "\n"
		if len(taught.Choices) > 0 {
			out += "\n" + formatReadings(taught.Choices)
		}
		return out
	}
	out := "Learned lesson " + formatLesson(*taught.Lesson)
	if taught.Lesson.Term != "" {
		out += "Rows that it fits here: " + preview(taught.Result.Rows) + "\n"
	} else if taught.Result != nil {
		out += "It gives " + preview(taught.Result.Rows) + "\n"
	}
	for _, old := range taught.Replaced {
		out += "It replaces lesson " + formatLesson(old)
	}
	return out + formatContradictions(taught.Contradictions)
}
