package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/server"
)

const orders = `Region,Product,Quantity,Amount
North,Lamp,12,480
South,Desk,3,690
East,Chair,60,5100
North,Chair,8,720
South,Lamp,5,200
East,Desk,2,460
`

// eager serves tables and answers whenever there is a reading, so that no test hangs on a model's confidence.
func eager(tables ...*tabask.Table) server.Config {
	return server.Config{Tables: tables, MinConfidence: new(0.0)}
}

const chartIsDrawn = `document.querySelector(".chart img")?.naturalWidth > 0`

func TestUploadAskBeDeclinedTeachAndAskAgain(t *testing.T) {
	b := visit(t, server.Config{})
	b.upload("orders.csv", orders)
	b.see("#size", "6 rows · 4 columns")

	b.ask("total amount by region")
	b.see(".result td", "East", "5560", "North", "1200", "South", "890")
	b.see(".answer .facts .english", "the total Amount for each Region")
	b.see("#grid tbody tr:first-child .lit", "North", "480")
	b.until(chartIsDrawn)

	const question = "what is the total amount of the snarks"
	b.ask(question)
	b.seeWithin(".refusal .reason", "snarks")
	b.see(".refusal del", "snarks")
	b.see("#grid .lit")
	b.see(".readings li:first-child .gives", "7650")

	b.press("This is what I meant")
	b.seeWithin(".success", "Learned")
	b.see(".value", "7650")

	b.do(chromedp.Reload())
	b.ask(question)
	b.see(".value", "7650")
	b.see(".answer .badge", "Certain, from 1 lesson")
	b.see("#grid td.lit", "480", "690", "5100", "720", "200", "460")
}

func TestTeachAWordAndAnAnswer(t *testing.T) {
	b := visit(t, server.Config{Tables: []*tabask.Table{tableOf(t, "orders.csv", orders)}})
	b.ask("total snarks")
	b.press("Teach an answer or a word")
	b.enter(".by-answer input", "no such thing")
	b.seeWithin(".refusal .warning", "Nothing was learned")

	b.do(chromedp.SendKeys(chromedp.CSS(".by-word select"), "Q"), chromedp.Click(chromedp.CSS(".by-word button")))
	b.seeWithin(".success", "“snarks” means")
	b.see(".value", "90")

	b.ask("average amount of the boojums")
	b.press("Teach an answer or a word")
	b.enter(".by-answer input", "1275")
	b.seeWithin(".success", "the average Amount")
	b.see(".value", "1275")
}

func TestIgnoredWordsAreStruckOut(t *testing.T) {
	b := visit(t, eager(tableOf(t, "orders.csv", orders)))
	b.ask("What is the total Snark amount (in the north)?")
	b.see(".answer .words", "What is the total Snark amount (in the north)?")
	b.see(".answer .words del", "Snark")
	b.see(".answer .facts .ignored", "Snark")
}

func TestTakeTheAnswerAway(t *testing.T) {
	b := visit(t, eager(tableOf(t, "orders.csv", orders)))
	b.ask("total amount by region")
	b.until(chartIsDrawn)

	b.press("Download CSV")
	got := strings.Fields(b.downloaded("orders-answer.csv"))
	if want := "East,5560 North,1200 South,890"; !strings.HasSuffix(strings.Join(got, " "), want) {
		t.Errorf("the CSV is %q, want the rows %s", got, want)
	}
	b.press("Save PNG")
	if got := b.downloaded("orders-answer.png"); !strings.HasPrefix(got, "\x89PNG") {
		t.Errorf("the chart begins %.8q, which is no PNG", got)
	}

	reading := browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: browser.PermissionSettingGranted}
	if _, err := chromedp.CallBrowser(b.ctx, browser.SetPermission, reading); err != nil {
		t.Fatal(err)
	}
	b.press("Copy")
	b.see(".sql button", "Copied")
	if got := evaluate[string](b, "navigator.clipboard.readText()"); !strings.HasPrefix(got, `SELECT "Region", SUM("Amount")`) {
		t.Errorf("copied %q", got)
	}
}

func TestMarkupShowsAsText(t *testing.T) {
	const (
		name   = `<img src=x onerror=alert()><u>shop`
		header = `<u>Note</u>`
		cell   = `<script>alert()</script><u>`
		other  = `<img src=x onerror=alert()>&amp;`
	)
	b := visit(t, eager())
	// Every element that the markup could make is counted, even if it is gone a moment later.
	evaluate[bool](b, `{
		window.made = 0;
		new MutationObserver(() => made += document.querySelectorAll("u, body script, [onerror]").length)
			.observe(document.body, {childList: true, subtree: true});
		true;
	}`)
	b.drop(name+".csv", fmt.Sprintf("%s,Amount\n%s,10\n%s,20\n%[2]s,30\n%[3]s,5\n", header, cell, other))
	b.see("#grid thead th", "#", header, "Amount")
	b.see("#grid tbody td:nth-child(2)", cell, other, cell, other)
	b.until(fmt.Sprintf(`document.querySelector("#tables").textContent === %q`, name))

	b.ask("total amount by note")
	b.seeWithin(".result tr", cell+"40")
	b.seeWithin(".result tr", other+"25")
	b.seeWithin(".english", header)
	b.seeWithin(".sql", header)
	b.until(chartIsDrawn)

	b.ask("total amount <u>snarks</u>")
	b.see(".answer .words", "total amount <u>snarks</u>")

	b.press("How it was read")
	b.seeWithin("#description", name)
	b.seeWithin("#description td", header)
	b.press("Read it another way")
	b.seeWithin("#options-title", name)
	b.enter("[name=encoding]", "<u>none")
	b.seeWithin("#options-problem", "<u>none")

	if made := evaluate[int](b, "made"); made != 0 {
		t.Error("a user's markup became elements")
	}
}

func TestByKeyboardAlone(t *testing.T) {
	b := visit(t, eager(tableOf(t, "orders.csv", orders)))
	tabTo := func(selector string) {
		t.Helper()
		b.until(visible(selector) + ".length")
		for range 40 {
			if b.keys("\t"); evaluate[bool](b, fmt.Sprintf("document.activeElement.matches(%q)", selector)) {
				return
			}
		}
		t.Fatalf("Tab never reaches %s", selector)
	}
	tabTo("#suggestions button")
	b.keys("\r")
	b.see(".answer h2", "Answer")

	b.keys("/total amount in the north\r")
	b.see(".value", "1200")
	b.see("#spoken", "Answer: 1200")

	tabTo("#grid")
	b.keys("n")
	b.see("#grid [aria-current] th", "4")
	b.keys("p")
	b.see("#grid [aria-current] th", "1")

	tabTo("#rows-tab")
	b.keys(kb.ArrowRight)
	b.seeWithin("#description", "was read as CSV")
}

func TestNarrowAndDark(t *testing.T) {
	long := strings.Repeat("Quantity", 12)
	b := visit(t, eager(tableOf(t, long+".csv", strings.Replace(orders, "Quantity", long, 1))))
	const fits = "document.documentElement.scrollWidth <= 320"
	b.do(chromedp.EmulateViewport(320, 640))
	b.ask("total amount by region")
	b.until(chartIsDrawn)
	b.press("Not what you meant?")
	b.until(fits)
	b.press("How it was read")
	b.until(fits)

	b.press("Show source cells")
	b.until(`document.querySelector("td.lit").getBoundingClientRect().bottom < innerHeight`)

	for scheme, comparison := range map[string]string{"light": "> 200", "dark": "< 50"} {
		media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}
		if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, media); err != nil {
			t.Fatal(err)
		}
		b.until(`getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] ` + comparison)
	}
}

func TestToken(t *testing.T) {
	const token = "a+long/enough=token-0123456789"
	config := eager(tableOf(t, "orders.csv", orders))
	config.Token = token

	t.Run("in the address", func(t *testing.T) {
		b := newTab(t, config)
		b.do(chromedp.Navigate(b.server.URL + "/#token=" + token))
		b.ask("total amount by region")
		b.until(chartIsDrawn)
		b.until(`!location.href.includes("token")`)
	})
	t.Run("asked for", func(t *testing.T) {
		b := newTab(t, config)
		b.do(chromedp.Navigate(b.server.URL))
		b.enter("#token", "wrong")
		b.see("#token-refused", "That token was refused.")
		b.enter("#token", token)
		b.see("#size", "6 rows · 4 columns")
	})
}

func TestServerGone(t *testing.T) {
	b := visit(t, eager(tableOf(t, "orders.csv", orders)))
	b.see("#try h2", "Questions to try")
	b.server.Close()
	b.ask("total amount")
	b.seeWithin("#reply .failure", "can’t be reached")
}
