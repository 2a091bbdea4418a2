package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/peterh/liner"
	"golang.org/x/term"

	"github.com/tabask/tabask"
)

const promptMarker = "> "

type lineReader interface {
	// ReadLine returns io.EOF after the last line.
	ReadLine() (string, error)
	io.Closer
}

// newLineReader edits lines only where liner can: on the process's own terminal.
func newLineReader(in io.Reader, out, hints io.Writer, table *tabask.Table) lineReader {
	if in == io.Reader(os.Stdin) && isTerminal(in) && hasWidth(out) && liner.TerminalSupported() {
		if edited, err := newEditedLines(table); err == nil {
			return edited
		}
	}
	return plainLines{bufio.NewReader(in), hints}
}

// hasWidth reports whether out is a terminal that knows its size.
func hasWidth(out io.Writer) bool {
	file, ok := out.(*os.File)
	if !ok {
		return false
	}
	width, _, err := term.GetSize(int(file.Fd()))
	return err == nil && width > 0
}

type plainLines struct {
	in     *bufio.Reader
	marker io.Writer
}

func (p plainLines) ReadLine() (string, error) {
	fmt.Fprint(p.marker, promptMarker)
	line, err := p.in.ReadString('\n')
	if line != "" && errors.Is(err, io.EOF) {
		err = nil
	}
	return line, err
}

func (plainLines) Close() error { return nil }

// editedLines have history and completion. The history is never saved, since questions may be private.
type editedLines struct {
	editor *liner.State
	// usual and editing are the terminal's modes. Between lines it has its usual one, so that an
	// interrupt in a slow question doesn't leave it without echo.
	usual, editing liner.ModeApplier
}

func newEditedLines(table *tabask.Table) (*editedLines, error) {
	usual, err := liner.TerminalMode()
	if err != nil {
		return nil, err
	}
	editor := liner.NewLiner()
	editing, err := liner.TerminalMode()
	if err != nil {
		return nil, errors.Join(err, editor.Close())
	}
	editor.SetCtrlCAborts(true)
	editor.SetTabCompletionStyle(liner.TabPrints)
	editor.SetWordCompleter(completer(table))
	return &editedLines{editor, usual, editing}, nil
}

func (e *editedLines) ReadLine() (string, error) {
	if err := e.editing.ApplyMode(); err != nil {
		return "", err
	}
	line, err := e.editor.Prompt(promptMarker)
	if errors.Is(err, liner.ErrPromptAborted) {
		err = nil
	}
	if strings.TrimSpace(line) != "" {
		e.editor.AppendHistory(line)
	}
	return line, errors.Join(err, e.usual.ApplyMode())
}

func (e *editedLines) Close() error { return e.editor.Close() }

func completer(table *tabask.Table) liner.WordCompleter {
	return func(line string, cursor int) (head string, names []string, tail string) {
		runes := []rune(line)
		head, names = table.Complete(string(runes[:cursor]))
		for i, name := range names {
			names[i] = printable(name)
		}
		return head, names, string(runes[cursor:])
	}
}
