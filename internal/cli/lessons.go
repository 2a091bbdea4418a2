package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tabask/tabask"
)

func newLessonsCommand() *cobra.Command {
	flags := modelFlags{ownLessons: true}
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "lessons [TABLE]",
		Short: "List or forget what was taught",
		Long: `List what was taught. With a table, list only the lessons that apply to it, and
report those that contradict each other.`,
		Args: withUsage(cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			s := session{out: cmd.OutOrStdout()}
			var err error
			if len(args) == 1 {
				s, err = newSession(cmd, &flags, args[0])
			} else {
				err = flags.openLessons()
				s.options = flags.options
			}
			if err != nil {
				return err
			}
			if s.table != nil {
				defer s.table.Close()
			}
			s.asJSON = asJSON
			return s.listLessons()
		},
	}
	flags.addLessonsTo(cmd)
	flags.table.addTo(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	cmd.AddCommand(newForgetCommand())
	return cmd
}

func newForgetCommand() *cobra.Command {
	flags := modelFlags{ownLessons: true}
	cmd := &cobra.Command{
		Use:   "forget ID...",
		Short: "Forget the lessons with these numbers",
		Args:  withUsage(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.openLessons(); err != nil {
				return err
			}
			return session{options: flags.options, notices: cmd.ErrOrStderr()}.forget(cmd.Context(), args)
		},
	}
	flags.addLessonsTo(cmd)
	return cmd
}

func (s session) forget(ctx context.Context, numbers []string) error {
	if s.options.Lessons == nil {
		return errNoLessonsFile
	}
	ids := make([]int, len(numbers))
	for i, number := range numbers {
		var err error
		if ids[i], err = strconv.Atoi(number); err != nil {
			return fmt.Errorf("%q is not the number of a lesson", number)
		}
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	if err := s.options.Lessons.Forget(ctx, ids...); err != nil {
		return err
	}
	fmt.Fprintf(s.notices, "Forgot %s.\n", plural(len(ids), "lesson"))
	return nil
}

// listLessons lists those of the table, or all of them if there is none.
func (s session) listLessons() (err error) {
	if s.options.Lessons == nil {
		return errNoLessonsFile
	}
	var list struct {
		Lessons        []tabask.Lesson   `json:"lessons"`
		Contradictions [][]tabask.Lesson `json:"contradictions,omitempty"`
	}
	if list.Lessons, err = s.options.Lessons.List(s.table); err != nil {
		return err
	}
	if s.table != nil {
		if list.Contradictions, err = s.model.Contradictions(s.table, s.options.Lessons); err != nil {
			return err
		}
	}
	if s.asJSON {
		return writeJSON(s.out, list)
	}
	_, err = io.WriteString(s.out, formatLessonsByTable(list.Lessons)+formatContradictions(list.Contradictions))
	return err
}

func formatLessonsByTable(lessons []tabask.Lesson) string {
	if len(lessons) == 0 {
		return "No lessons.\n"
	}
	var headings []string
	groups := map[string][]tabask.Lesson{}
	for _, lesson := range lessons {
		heading := "For tables with " + printable(strings.Join(lesson.Columns, ", ")) + ":\n"
		if groups[heading] == nil {
			headings = append(headings, heading)
		}
		groups[heading] = append(groups[heading], lesson)
	}
	for i, heading := range headings {
		headings[i] += formatLessons(groups[heading])
	}
	return strings.Join(headings, "\n")
}

func formatLessons(lessons []tabask.Lesson) string {
	var out strings.Builder
	for _, lesson := range lessons {
		out.WriteString("  " + formatLesson(lesson))
	}
	return out.String()
}

func formatLesson(l tabask.Lesson) string {
	return printable(fmt.Sprintf(`%d: "%s" means %s`, l.ID, l.Question+l.Synonym+l.Term, l.English)) + "\n"
}

func formatContradictions(sets [][]tabask.Lesson) string {
	var out strings.Builder
	for _, set := range sets {
		out.WriteString("\nThese lessons contradict each other, so none of them certifies anything:\n" + formatLessons(set))
	}
	if len(sets) > 0 {
		out.WriteString("Forget the wrong one with: tabask lessons forget ID\n")
	}
	return out.String()
}
