package page_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/server"
)

// patience only ends a test that is stuck.
const patience = time.Minute

// tab is a headless Chromium that shows the page of a real server.
type tab struct {
	*testing.T
	ctx       context.Context
	server    *httptest.Server
	downloads string
}

func findChromium(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("TABASK_REQUIRE_BROWSER") != "" {
		t.Fatal("TABASK_REQUIRE_BROWSER is set, but there is no chromium on PATH")
	}
	t.Skip("there is no chromium on PATH")
	return ""
}

// newTab starts a server and a browser. An uncaught exception or a breach of the content policy fails the test.
func newTab(t *testing.T, config server.Config) *tab {
	t.Helper()
	// chromedp itself adds --no-sandbox, and only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.StartTimeout(patience))

	var err error
	if config.Model, err = tabask.DefaultModel(); err != nil {
		t.Fatal(err)
	}
	handler, err := server.New(config)
	if err != nil {
		t.Fatal(err)
	}
	b := &tab{T: t, server: httptest.NewServer(handler), downloads: t.TempDir()}
	t.Cleanup(b.server.Close)

	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopAllocator)
	ctx, stop := chromedp.NewContext(allocator, chromedp.WithListener(b.watch))
	t.Cleanup(stop)
	b.ctx = ctx
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1280, 800)); err != nil {
		t.Fatal(err)
	}
	saving := browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: b.downloads}
	if _, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, saving); err != nil {
		t.Fatal(err)
	}
	return b
}

// visit opens the page of a new server.
func visit(t *testing.T, config server.Config) *tab {
	t.Helper()
	b := newTab(t, config)
	b.do(chromedp.Navigate(b.server.URL))
	b.until(`document.querySelector("#welcome:not([hidden]), #workspace:not([hidden])")`)
	return b
}

func (b *tab) watch(event any) {
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		details, _ := json.Marshal(event.ExceptionDetails)
		b.Errorf("uncaught in the page: %s", details)
	case *log.EventEntryAdded:
		if strings.Contains(event.Entry.Text, "Content Security Policy") {
			b.Error(event.Entry.Text)
		}
	}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func evaluate[T any](b *tab, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
	return value
}

// await waits until unmet has nothing to complain of.
func (b *tab) await(unmet func() string) {
	b.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		complaint := unmet()
		if complaint == "" {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("%s\nThe page says:\n%.2000s", complaint, evaluate[string](b, "document.body.innerText"))
		}
	}
}

func (b *tab) until(condition string) {
	b.Helper()
	b.await(func() string {
		if evaluate[bool](b, "Boolean("+condition+")") {
			return ""
		}
		return "never true: " + condition
	})
}

// visible is an expression for the elements on show that match a selector.
func visible(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility())", selector)
}

// see waits until the elements on show that match a selector have exactly these texts.
func (b *tab) see(selector string, texts ...string) {
	b.Helper()
	b.await(func() string {
		got := fmt.Sprintf("%q", evaluate[[]string](b, visible(selector)+".map(e => e.textContent)"))
		if want := fmt.Sprintf("%q", texts); got != want {
			return fmt.Sprintf("%s shows %s, want %s", selector, got, want)
		}
		return ""
	})
}

func (b *tab) seeWithin(selector, text string) {
	b.Helper()
	b.until(fmt.Sprintf("%s.some(e => e.textContent.includes(%q))", visible(selector), text))
}

// press clicks, with the mouse, the first button or summary on show that has this label.
func (b *tab) press(label string) {
	b.Helper()
	control := fmt.Sprintf("%s.find(e => (e.ariaLabel ?? e.textContent) === %q)", visible("button, summary"), label)
	b.until(control)
	b.do(chromedp.Click(chromedp.JSPath(control)))
}

// keys types wherever the focus is.
func (b *tab) keys(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// enter replaces a field's text and presses Enter.
func (b *tab) enter(selector, text string) {
	b.Helper()
	b.until(visible(selector) + ".length")
	evaluate[bool](b, fmt.Sprintf("(e => (e.focus(), e.select(), true))(%s[0])", visible(selector)))
	b.keys(text + "\r")
}

func (b *tab) ask(question string) {
	b.Helper()
	b.enter("#question", question)
}

func (b *tab) upload(name, content string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
}

// drop is for names that no file system allows, too.
func (b *tab) drop(name, content string) {
	b.Helper()
	evaluate[bool](b, fmt.Sprintf(`{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%q], %q));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	}`, content, name))
}

func (b *tab) downloaded(name string) string {
	b.Helper()
	var content []byte
	b.await(func() string {
		if content, _ = os.ReadFile(filepath.Join(b.downloads, name)); len(content) == 0 {
			return name + " was not downloaded"
		}
		return ""
	})
	return string(content)
}

func tableOf(t *testing.T, name, content string) *tabask.Table {
	t.Helper()
	table, err := tabask.Read(strings.NewReader(content), name)
	if err != nil {
		t.Fatal(err)
	}
	return table
}
