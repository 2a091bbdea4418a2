package benchmarks

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/server"
)

// BenchmarkAsk gives the time for one question. Only the command loads the table for each; predict
// loads it once for all of its questions, and the others have it loaded.
func BenchmarkAsk(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "tabask.exe")
	check(b, exec.CommandContext(b.Context(), "go", "build", "-o", binary, "../cmd/tabask").Run())
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		b.Setenv(variable, b.TempDir()) // away from the user's lessons
	}
	forEachShape(b, func(b *testing.B, path string) {
		model, table := load(b, path)
		b.Run("go", func(b *testing.B) {
			askInTurn(b, func(question string) {
				_, err := model.Ask(b.Context(), table, question, tabask.Options{})
				check(b, err)
			})
		})
		b.Run("http", func(b *testing.B) { overHTTP(b, model, table) })
		b.Run("mcp", func(b *testing.B) { overMCP(b, binary, path) })
		b.Run("predict", func(b *testing.B) { byPredict(b, binary, path) })
		b.Run("command", func(b *testing.B) {
			askInTurn(b, func(question string) {
				check(b, exec.CommandContext(b.Context(), binary, "ask", path, question, "--min-confidence", "0").Run())
			})
		})
	})
}

// askInTurn leaves out a first question, which indexes the table.
func askInTurn(b *testing.B, ask func(question string)) {
	b.Helper()
	ask("how many rows are there?")
	for b.Loop() {
		for _, question := range questions() {
			ask(question)
		}
	}
	reportEach(b, len(questions()))
}

func reportEach(b *testing.B, questions int) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*questions), "ms/question")
}

func overHTTP(b *testing.B, model *tabask.Model, table *tabask.Table) {
	b.Helper()
	handler, err := server.New(server.Config{Model: model, Tables: []*tabask.Table{table}})
	check(b, err)
	site := httptest.NewServer(handler)
	defer site.Close()
	askInTurn(b, func(question string) {
		body := strings.NewReader(fmt.Sprintf(`{"question": %q}`, question))
		request, err := http.NewRequestWithContext(b.Context(), http.MethodPost, site.URL+"/api/tables/orders/ask", body)
		check(b, err)
		request.Header.Set("Content-Type", "application/json")
		response, err := site.Client().Do(request)
		check(b, err)
		defer response.Body.Close()
		if _, err := io.Copy(io.Discard, response.Body); err != nil || response.StatusCode != http.StatusOK {
			b.Fatal(response.Status, err)
		}
	})
}

func overMCP(b *testing.B, binary, path string) {
	b.Helper()
	transport := &sdk.CommandTransport{Command: exec.CommandContext(b.Context(), binary, "mcp", path)}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "benchmark"}, nil).Connect(b.Context(), transport, nil)
	check(b, err)
	defer session.Close()
	askInTurn(b, func(question string) {
		result, err := session.CallTool(b.Context(), &sdk.CallToolParams{Name: "ask", Arguments: map[string]string{"question": question}})
		if err != nil || result.IsError {
			b.Fatal(result, err)
		}
	})
}

func byPredict(b *testing.B, binary, path string) {
	b.Helper()
	const rounds = 20
	var lines []byte
	for round := range rounds {
		for i, question := range questions() {
			lines = fmt.Appendf(lines, `{"id": "%d-%d", "question": %q, "table": "orders.csv"}`+"\n", round, i, question)
		}
	}
	examples := filepath.Join(filepath.Dir(path), "examples.jsonl")
	check(b, os.WriteFile(examples, lines, 0o600))
	for b.Loop() {
		check(b, exec.CommandContext(b.Context(), binary, "predict", examples).Run())
	}
	reportEach(b, rounds*len(questions()))
}
