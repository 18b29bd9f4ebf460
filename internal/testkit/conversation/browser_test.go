package conversation

import (
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// A tab is the page in a real browser, as wide as a phone.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func findBrowser(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("UNSTUCK_TEST_NEEDS_BROWSER") != "" {
		t.Fatal("there is no Chromium on PATH")
	}
	t.Skip("there is no Chromium on PATH")
	return ""
}

func openTab(t *testing.T, browser, url string, width, height int64) tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(browser), chromedp.DisableGPU, chromedp.WSURLReadTimeout(fake.Patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses root otherwise
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b := tab{t, ctx}
	b.do(chromedp.EmulateViewport(width, height), chromedp.Navigate(url))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// await waits until a JavaScript expression is true.
func (b tab) await(expression string) {
	b.t.Helper()
	poll := chromedp.Poll[bool]("Boolean("+expression+")", chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(fake.Patience))
	if _, err := chromedp.Run(b.ctx, poll); err != nil {
		text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body.innerText"))
		b.t.Fatalf("waiting for %s: %v; the page says:\n%s", expression, err, text)
	}
}

func (b tab) awaitText(text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

func (b tab) click(label string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`[...document.querySelectorAll("button")].reverse().some((b) => b.textContent === %q && !b.click())`, label))
}

func (b tab) send(text string) {
	b.t.Helper()
	b.write(text)
	b.click("Send")
}

func (b tab) write(text string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`(text.value = %q, text.dispatchEvent(new Event("input")))`, text))
}

func (b tab) paste(f fake.File) {
	b.t.Helper()
	picture := base64.StdEncoding.EncodeToString(f.Data)
	b.await(fmt.Sprintf(`(() => {
		const clipboardData = new DataTransfer();
		clipboardData.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], "game.png", {type: "image/png"}));
		document.dispatchEvent(new ClipboardEvent("paste", {clipboardData}));
		return true;
	})()`, picture))
}

// stallStorage keeps the transcript busy until the page is left, so that no later write lands.
func (b tab) stallStorage() {
	b.t.Helper()
	b.await(`indexedDB.open("unstuck").onsuccess = ({target}) => {
		const store = target.result.transaction("messages", "readwrite").objectStore("messages");
		const spin = () => { store.count().onsuccess = () => { window.stalled = true; spin(); }; };
		spin();
	}`)
	b.await("window.stalled")
}

func TestThePageInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("a browser is slow to start")
	}
	t.Parallel()
	browser := findBrowser(t)
	b := openTab(t, browser, newStage(t, fake.Options{}).url, 360, 740)

	b.click("Colour sort")
	b.awaitText("Shortest solution")
	b.await(`document.querySelector("#log img")?.naturalWidth > 500`)
	b.await(`document.querySelector("main").scrollWidth <= 360`)
	b.click("Step by step")
	b.awaitText("Steps 1–4")
	b.do(chromedp.KeyEvent(kb.ArrowRight))
	b.awaitText("Steps 5–8")

	b.send("<img/src=x> b\nb <img/src=x>\n*\n*\nb")
	b.awaitText("Edit your message")
	b.click("Edit")
	b.send("<img/src=x> b\nb <img/src=x>\n*")
	b.awaitText("<img/src=x> (0")
	b.await(`!document.body.innerText.includes("Edit your message") && !document.querySelector("img[src=x]")`)

	b.send("/play\n#######\n#@-$-.#\n#######")
	b.awaitText("0 pushes so far")
	b.do(chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 2)))
	b.awaitText("1 push so far")
	b.do(chromedp.KeyEvent(kb.Backspace))
	b.awaitText("0 pushes so far")
	// A reply that is shown but not yet stored must come again after a reload.
	b.stallStorage()
	b.do(chromedp.KeyEvent(kb.Escape))
	b.awaitText("paused")

	b.do(chromedp.Reload())
	b.click("Resume")
	b.awaitText("0 pushes so far")
	b.do(chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 2)))
	b.awaitText("Solved in 2 pushes")

	b.paste(screenshot(t, "bryr", "gbrg", "ygyb", "rbgy", "", ""))
	b.click("Fix")
	b.click("As text")
	b.awaitText("blue red yellow red")
	b.await(`performance.getEntriesByType("resource").every((r) => r.name.startsWith(location.origin))`)
}
