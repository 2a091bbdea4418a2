package cli

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"tabask": func() { os.Exit(Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

// TestScripts runs the transcripts in testdata, each in a folder that holds olympics.csv.
func TestScripts(t *testing.T) {
	olympics, err := os.ReadFile("../../examples/olympics.csv")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			// Each system's config folder, so that no script meets the user's own lessons.
			for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
				env.Setenv(name, filepath.Join(env.WorkDir, "home"))
			}
			return os.WriteFile(filepath.Join(env.WorkDir, "olympics.csv"), olympics, 0o644)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"declines": declines,
			"fails":    fails,
			"write":    write,
			"halve":    halve,
			"sqlite":   sqlite,
		},
	})
}

func expectExit(ts *testscript.TestScript, code int, args []string) {
	if err := ts.Exec("tabask", args...); err == nil || err.Error() != "exit status "+strconv.Itoa(code) {
		ts.Fatalf("want exit status %d, got %v", code, err)
	}
}

// "declines ARGS..." runs tabask and expects a refusal.
func declines(ts *testscript.TestScript, _ bool, args []string) { expectExit(ts, 1, args) }

// "fails TEXT ARGS..." runs tabask and expects nothing but a one-line error that contains TEXT.
func fails(ts *testscript.TestScript, _ bool, args []string) {
	expectExit(ts, 2, args[1:])
	message := ts.ReadFile("stderr")
	if ts.ReadFile("stdout") != "" || strings.Count(message, "\n") != 1 || !strings.Contains(message, args[0]) {
		ts.Fatalf("want only one line that contains %q", args[0])
	}
}

// "write FILE TEXT" writes text that has Go's escapes.
func write(ts *testscript.TestScript, _ bool, args []string) {
	content, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(content), 0o644))
}

// "halve FILE" cuts a file short.
func halve(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(len(ts.ReadFile(args[0]))/2)))
}
