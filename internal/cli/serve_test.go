package cli

import (
	"bufio"
	"context"
	"database/sql"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// serve runs the command in a process of its own, on a free port, and gives its URL.
func serve(t *testing.T, token string, args ...string) (string, *exec.Cmd) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "tabask", append([]string{"serve", "--addr", "127.0.0.1:0", "--quiet"}, args...)...)
	cmd.Env = append(os.Environ(), tokenVariable+"="+token)
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	line, _ := bufio.NewReader(stderr).ReadString('\n')
	url, ok := strings.CutPrefix(strings.TrimSpace(line), "Serving on ")
	if !ok {
		t.Fatalf("it did not start: %s", line)
	}
	return url, cmd
}

func wantFromPost(t *testing.T, url, token, body, want string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if got, err := io.ReadAll(response.Body); err != nil || !strings.Contains(string(got), want) {
		t.Errorf("%s gave %s (%v), want %s", url, got, err, want)
	}
}

func TestServeAFileAndADatabase(t *testing.T) {
	farm, lessons := filepath.Join(t.TempDir(), "farm.db"), filepath.Join(t.TempDir(), "lessons.yaml")
	db, err := sql.Open("sqlite", farm)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec("CREATE TABLE harvest (Crates INTEGER); INSERT INTO harvest VALUES (96), (58); CREATE TABLE other (A)"); err != nil {
		t.Fatal(err)
	}
	url, cmd := serve(t, "sesame", "../../examples/orders.csv", farm, "--table", "harvest", "--no-cache", "--delimiter", ",",
		"--lessons", lessons, "--min-confidence", "0", "--max-upload", "1KiB")
	wantFromPost(t, url+"/api/tables/harvest/ask", "sesame", `{"question": "total crates"}`, `"answer":[["154"]]`)
	wantFromPost(t, url+"/api/tables/orders/teach", "sesame", `{"synonym": "takings", "column": "Amount"}`, `"id":1`)
	wantFromPost(t, url+"/api/tables/orders/ask", "sesame", `{"question": "total takings"}`, `"answer":[["18605"]]`)
	wantFromPost(t, url+"/api/tables/orders/ask", "other", `{"question": "total takings"}`, `"status":401`)
	wantFromPost(t, url+"/api/tables", "sesame", strings.Repeat("1\n", 513), `"status":413`)
	if kept, err := os.ReadFile(lessons); err != nil || !strings.Contains(string(kept), "takings") {
		t.Errorf("the lessons are %q (%v)", kept, err)
	}
	if runtime.GOOS == "windows" {
		return // it can't send a signal
	}
	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err != nil {
		t.Errorf("it did not stop cleanly: %v", err)
	}
}

func TestServeWantsATokenOffLoopback(t *testing.T) {
	t.Setenv(tokenVariable, "")
	for _, address := range []string{":8080", "0.0.0.0:8080", "[::]:8080", "192.0.2.1:80", "tables.example:80"} {
		if _, err := (&serveFlags{address: address}).config(newServeCommand()); err == nil || !strings.Contains(err.Error(), "needs a token") {
			t.Errorf("%s: got %v", address, err)
		}
	}
	if address := newServeCommand().Flag("addr").DefValue; address != "127.0.0.1:8080" {
		t.Errorf("the default address is %s", address)
	}
}

func TestServeRefusesBadFlags(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel() // so that a server that does start stops again
	for flags, want := range map[string]string{
		"--addr 8080":                         "a host and a port",
		"--max-upload lots":                   "a size such as",
		"--max-tables 0":                      "above 0",
		"--max-time -1s":                      "above 0",
		"--allow-host tables.example":         "needs a token",
		"missing.csv":                         "missing.csv",
		"../../examples/orders.csv --table t": "applies only to a database",
	} {
		t.Setenv(tokenVariable, "")
		var stderr strings.Builder
		args := append([]string{"serve", "--addr", "127.0.0.1:0", "--lessons", filepath.Join(t.TempDir(), "l.yaml")}, strings.Fields(flags)...)
		if code := Run(ctx, args, nil, io.Discard, &stderr); code != exitError || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s: got %d and %q, want %q", flags, code, stderr.String(), want)
		}
	}
}
