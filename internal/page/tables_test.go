package page_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/xuri/excelize/v2"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/server"
)

func TestPickAndRemoveTables(t *testing.T) {
	b := visit(t, eager(tableOf(t, "orders.csv", orders), tableOf(t, "pets.csv", "Pet,Legs\nCat,4\nHen,2\n")))
	b.ask("total amount")
	b.see(".value", "7650")

	b.do(chromedp.SendKeys(chromedp.CSS("#tables"), "p"))
	b.see("#grid td", "Cat", "4", "Hen", "2")
	b.see(".value")
	b.see("#remove")
	b.do(chromedp.Reload())
	b.see("#grid td", "Cat", "4", "Hen", "2")

	b.drop("towns.csv", "Town,People\nAsh,10\nElm,20\n")
	b.see("#grid td", "Ash", "10", "Elm", "20")
	b.press("Remove")
	b.see("#size", "6 rows · 4 columns")
	b.until(`document.querySelector("#tables").length === 2`)
}

func TestSettleAnOpenGuess(t *testing.T) {
	b := visit(t, server.Config{})
	b.upload("sales.csv", "Day,Amount\n3/4/2025,10\n4/3/2025,200\n5/4/2025,30\n1/2/2025,4\nTotal,244\n")
	b.seeWithin("#open-guesses", "does not settle it")
	b.ask("total amount in April 2025")
	b.see(".refusal h2", "I don’t know")

	b.press("Day first (31/12)")
	b.see(".value", "40")
	b.see("#open-guesses")
	b.until(`document.querySelector("#tables").length === 1`)

	b.press("How it was read")
	b.seeWithin("#description", "date, day-first")
	b.seeWithin("#description", "1 total row")
}

func TestPickASheet(t *testing.T) {
	book := excelize.NewFile()
	for _, sheet := range []string{"Sheet1", "Returns 2025"} {
		if _, err := book.NewSheet(sheet); err != nil {
			t.Fatal(err)
		}
		for i, row := range [][]any{{"From", "Amount"}, {sheet, 1}, {sheet, 2}} {
			if err := book.SetSheetRow(sheet, fmt.Sprint("A", i+1), &row); err != nil {
				t.Fatal(err)
			}
		}
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	b := visit(t, server.Config{})
	b.upload("book.xlsx", content.String())
	b.see("#options-parts button", "Sheet1", "Returns 2025")
	b.press("Returns 2025")
	b.see("#grid td", "Returns 2025", "1", "Returns 2025", "2")
}

func TestPickAnEncoding(t *testing.T) {
	b := visit(t, server.Config{})
	b.upload("towns.csv", "Town,People\nK\xf6ln,10\nN\xeemes,20\n")
	b.seeWithin("#options-problem", "not UTF-8")
	b.keys("windows-1252\r")
	b.see("#grid td", "Köln", "10", "Nîmes", "20")

	b.press("How it was read")
	b.press("Read it another way")
	b.enter("[name=encoding]", "no-such-encoding")
	b.seeWithin("#options-problem", "no-such-encoding")
	b.press("Cancel")
	b.ask("total people")
	b.see(".value", "30")
}

func TestADatabaseWithoutAnOrderAnswersButShowsNoRows(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pets.db")
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(`CREATE VIEW pets AS SELECT 'Cat' AS pet, 4 AS legs UNION ALL SELECT 'Hen', 2`); err != nil {
		t.Fatal(err)
	}
	table, err := tabask.DatabaseOptions{Table: "pets", NoCache: true}.Connect(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()

	b := visit(t, eager(table))
	b.seeWithin("#grid p", "order")
	b.ask("total legs")
	b.see(".value", "6")
	b.see(".answer > div > .actions button", "Download CSV")
	b.see("#pager, #sources")
}

func TestPageThroughAMillionRows(t *testing.T) {
	findChromium(t) // before making the table
	var csv strings.Builder
	csv.WriteString("Region,Amount\n")
	for row := 1; row <= 1_000_000; row++ {
		region := "North"
		if row == 654_321 || row == 999_950 {
			region = "South"
		}
		fmt.Fprintf(&csv, "%s,%d\n", region, row%1000)
	}
	b := visit(t, eager(tableOf(t, "large.csv", csv.String())))
	b.see("#page-range", "1–100 of 1,000,000")
	b.press("Last page")
	b.see("#grid tbody tr:last-child > *", "1,000,000", "North", "0")
	b.press("Previous page")
	b.see("#page-range", "999,801–999,900 of 1,000,000")
	b.enter("#go-row", "500123")
	b.see("#grid [aria-current] > *", "500,123", "North", "123")

	b.ask("total amount in the south")
	b.see(".value", "1271")
	b.see("#grid [aria-current] > *", "654,321", "South", "321")
	b.press("Next source row")
	b.see("#grid td.lit", "950")
	b.see("#sources-text", "Source row 2 of 2")
	b.until(`(box => box.top > 0 && box.bottom < innerHeight)(document.querySelector("td.lit").getBoundingClientRect())`)

	b.ask("total amount in the north")
	b.seeWithin("#sources-text", "only the first 1,000 cells are lit")

	b.ask("number of rows by amount")
	b.seeWithin(".answer .small", "1,000 rows, of which the first 200 are shown")
}
