package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/tabask/tabask"
)

// listedReadings is how many readings :readings shows.
const listedReadings = 9

const promptHelp = `Type a question. Tab completes columns and values, and the arrows recall earlier lines.
  N                      teach that reading N of those just listed is the right one
  :readings              list more readings of the last question
  :answer VALUE          teach its answer; put | between several values
  :program TEXT          teach its program
  :synonym WORD=COLUMN   teach another word for a column
  :term WORDS=CONDITION  teach a name for some rows: big order=Quantity over 50
  :lessons               list this table's lessons
  :forget ID...          forget lessons
  quit
`

// prompt is a conversation about one table.
type prompt struct {
	session
	// hints go only to a person.
	hints    io.Writer
	question string
	// offered is what each number would teach.
	offered []tabask.Teaching
}

// converse answers one question a line. A refusal or a mistake doesn't end it.
func (s session) converse(ctx context.Context, in io.Reader) error {
	p := &prompt{session: s, hints: io.Discard}
	if isTerminal(in) {
		p.hints = s.notices
	}
	fmt.Fprintf(p.hints, "%s has %s: %s.\nAsk a question, or type :help or quit.\n",
		printable(s.table.Name()), plural(s.table.Len(), "row"), printable(strings.Join(s.table.Columns(), ", ")))
	lines := newLineReader(in, s.out, p.hints, s.table)
	defer lines.Close()
	for {
		line, err := lines.ReadLine()
		if errors.Is(err, io.EOF) {
			fmt.Fprintln(p.hints)
			return nil
		} else if err != nil {
			return err
		}
		switch line = strings.TrimSpace(line); line {
		case "":
		case "quit", "exit", ":quit":
			return nil
		default:
			if err := p.respond(ctx, line); err != nil {
				return err
			}
		}
	}
}

// respond returns only the errors that end the conversation.
func (p *prompt) respond(ctx context.Context, line string) error {
	n, notNumber := strconv.Atoi(line)
	var err error
	switch {
	case line == "help":
		err = p.command(ctx, ":help", "")
	case strings.HasPrefix(line, ":"):
		name, rest, _ := strings.Cut(line, " ")
		err = p.command(ctx, name, strings.TrimSpace(rest))
	case notNumber != nil || len(p.offered) == 0:
		return p.answer(ctx, line)
	case n < 1 || n > len(p.offered):
		err = fmt.Errorf("pick a reading from 1 to %d", len(p.offered))
	default:
		err = p.learn(ctx, p.offered[n-1])
	}
	if err != nil {
		reportError(p.notices, err)
	}
	fmt.Fprintln(p.hints)
	return ctx.Err()
}

func (p *prompt) answer(ctx context.Context, question string) error {
	p.question, p.offered = "", nil
	reply, err := p.ask(ctx, question)
	if isPassing(err) {
		reportError(p.notices, err)
		return nil
	} else if err != nil {
		return err
	}
	p.question = question
	declined := reply.Status != tabask.Answered
	if declined {
		p.offer(reply.Readings)
	}
	switch {
	case declined && p.export != nil: // a refusal leaves no gap among the results
		fmt.Fprintln(p.notices)
	case !p.asJSON:
		fmt.Fprintln(p.out)
	}
	return nil
}

func (p *prompt) offer(readings []tabask.Reading) {
	p.offered = nil
	for _, reading := range readings {
		p.offered = append(p.offered, tabask.Teaching{Question: p.question, Program: reading.Program})
	}
	p.invite()
}

func (p *prompt) invite() {
	if len(p.offered) > 0 {
		fmt.Fprintln(p.hints, "If one is right, type its number to teach it.")
	}
}

func (p *prompt) command(ctx context.Context, name, rest string) error {
	switch name {
	case ":help":
		_, err := io.WriteString(p.notices, promptHelp)
		return err
	case ":lessons":
		return p.listLessons()
	case ":forget":
		if rest == "" {
			return errors.New("usage: :forget ID")
		}
		return p.forget(ctx, strings.Fields(rest))
	case ":synonym":
		return p.define(ctx, parseSynonym, rest)
	case ":term":
		return p.define(ctx, parseTerm, rest)
	case ":readings", ":answer", ":program":
		return p.correct(ctx, name, rest)
	}
	return fmt.Errorf("unknown command %s: see :help", name)
}

func (p *prompt) define(ctx context.Context, parse func(string) (tabask.Teaching, error), definition string) error {
	teaching, err := parse(definition)
	if err != nil {
		return err
	}
	return p.learn(ctx, teaching)
}

// correct runs a command about the last question.
func (p *prompt) correct(ctx context.Context, name, rest string) error {
	switch {
	case p.question == "":
		return errors.New("ask a question first")
	case name == ":readings":
		return p.listReadings(ctx)
	case rest == "":
		return fmt.Errorf("%s needs something after it: see :help", name)
	case name == ":program":
		return p.learn(ctx, tabask.Teaching{Question: p.question, Program: rest})
	}
	values := strings.Split(rest, "|")
	for i := range values {
		values[i] = strings.TrimSpace(values[i])
	}
	return p.learn(ctx, tabask.Teaching{Question: p.question, Answer: values})
}

func (p *prompt) listReadings(ctx context.Context) error {
	options := p.options
	options.Readings = listedReadings
	reply, err := p.reply(ctx, p.question, options)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(p.notices, formatReadings(reply.Readings)); err != nil {
		return err
	}
	p.offer(reply.Readings)
	return nil
}

func (p *prompt) learn(ctx context.Context, teaching tabask.Teaching) error {
	if p.options.Lessons == nil {
		return errNoLessonsFile
	}
	taught, err := p.teach(ctx, teaching)
	if err != nil {
		return err
	}
	p.offered = nil
	for i := range taught.Choices {
		teaching.Reading = i + 1
		p.offered = append(p.offered, teaching)
	}
	p.invite()
	return nil
}
