package cli

import (
	"database/sql"
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// TestMCPCommand runs the command as an assistant would, on a file and a database together.
func TestMCPCommand(t *testing.T) {
	dir := t.TempDir()
	shop := filepath.Join(dir, "shop.db")
	db, err := sql.Open("sqlite", shop)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec("CREATE TABLE staff (name); CREATE TABLE sales (region, amount); INSERT INTO sales VALUES ('West', 5), ('East', 7)"); err != nil {
		t.Fatal(err)
	}
	command := exec.Command("tabask", "mcp", "../../examples/olympics.csv", shop,
		"--table", "sales", "--no-cache", "--min-confidence", "0", "--lessons", filepath.Join(dir, "lessons"))
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: command}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ table, question, want string }{
		{"olympics", "When did China host the Olympics?", "[[2008]]"},
		{"sales", "What is the total amount?", "[[12]]"},
		{"staff", "How many rows are there?", "<nil>"},
	} {
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: "ask", Arguments: map[string]string{"table": test.table, "question": test.question}})
		if err != nil {
			t.Fatal(err)
		}
		reply, _ := result.StructuredContent.(map[string]any)
		if got := fmt.Sprint(reply["answer"]); got != test.want || result.IsError != (test.table == "staff") {
			t.Errorf("%s: got %s from %v", test.table, got, result.Content[0])
		}
	}
	if err := session.Close(); err != nil {
		t.Errorf("the command did not end cleanly with its input: %v", err)
	}
}
