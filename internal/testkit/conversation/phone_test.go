package conversation

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// lastReply is a JavaScript expression for the bot's last message.
const lastReply = `[...document.querySelectorAll("#log article:not(.mine)")].at(-1)`

// awaitInView waits until the last reply's first picture is whole on the screen
// and of a legible size, with the button of that label, or else all buttons.
func (b tab) awaitInView(label string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`(() => {
		const view = scroller.getBoundingClientRect(), picture = %[1]s.querySelector("img");
		const buttons = [...%[1]s.querySelectorAll("button")].filter((b) => %[2]q === "" || b.textContent === %[2]q);
		return buttons.length > 0 && picture.width >= 160 && [picture, ...buttons].map((e) => e.getBoundingClientRect()).every(
			(r) => r.top >= view.top - 1 && r.bottom <= view.bottom + 1 && r.right <= view.right);
	})()`, lastReply, label))
	// No word is broken, and none spills out of its button.
	b.await(`[...document.querySelectorAll("main button")].every((b) => b.scrollWidth <= b.clientWidth + 1 && getComputedStyle(b).overflowWrap === "normal")`)
}

func (b tab) awaitLast(text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("%s?.innerText.includes(%q)", lastReply, text))
}

func (b tab) awaitUnsent(n int) {
	b.t.Helper()
	b.await(fmt.Sprintf(`document.querySelectorAll(".unsent .failed").length === %d`, n))
}

func TestPicturesAndButtonsFitAPhone(t *testing.T) {
	if testing.Short() {
		t.Skip("a browser is slow to start")
	}
	t.Parallel()
	b := openTab(t, findBrowser(t), newStage(t, fake.Options{}).url, 375, 553)
	b.awaitText("* for an empty tube")
	for _, size := range [][2]int64{{375, 553}, {390, 720}} {
		b.do(chromedp.EmulateViewport(size[0], size[1]))
		b.send(fourteen)
		b.awaitLast("38 steps")
		b.awaitInView("Step by step")
		b.click("Step by step")
		b.awaitLast("Steps 1–4")
		b.click("8/page")
		b.awaitLast("Steps 1–8")
		b.awaitInView("")
		b.await(`(next => (next.click(), next.click(), next.click(), true))([...` + lastReply + `.querySelectorAll("button")].find((b) => b.textContent === "Next"))`)
		b.awaitLast("Steps 25–32")
		b.awaitInView("")

		b.send("/new hard")
		b.awaitLast("0 moves so far")
		b.awaitInView("")
		b.click("Hint")
		b.awaitLast("Try")
		b.awaitInView("")

		b.send(strings.Repeat("RH RT RH RT\n", 3) + "RH RH RT RT")
		b.awaitLast("Solution 1 of")
		b.click("Next solution")
		b.awaitLast("Solution 2 of")
		b.awaitInView("")

		// Many notes do not shrink a sheet, nor do many repairs hide their fault.
		b.send("1: red, blue, green\n2: blue, green, red\n3: green, red, blue\ntwo empty tubes")
		b.awaitLast("7 steps")
		b.awaitInView("Step by step")
		b.await(lastReply + `.querySelector("img").width >= 255`)
		b.send("red blue red\nblue red red\n*")
		b.awaitLast("red appears 4 times")
		b.await(lastReply + `.querySelector("p").getBoundingClientRect().top >= scroller.getBoundingClientRect().top - 1`)

		b.send("/solve ball\n" + level)
		b.awaitLast("×2")
		b.await(`[...` + lastReply + `.querySelectorAll(".list span")].every((line) => line.getClientRects().length === 1 && line.offsetHeight < 30)`)
	}
}

// doubleTap clicks the last reply's button of that label, and then the same spot
// once the reply says next.
func (b tab) doubleTap(label, next string) {
	b.t.Helper()
	spot, err := chromedp.Run(b.ctx, chromedp.Evaluate[[2]float64](fmt.Sprintf(
		`((r) => [r.x + r.width / 2, r.y + r.height / 2])([...%s.querySelectorAll("button")].find((b) => b.textContent === %q).getBoundingClientRect())`,
		lastReply, label)))
	if err != nil {
		b.t.Fatal(err)
	}
	b.do(chromedp.MouseClickXY(spot[0], spot[1]))
	b.awaitLast(next)
	b.do(chromedp.MouseClickXY(spot[0], spot[1], chromedp.ClickCount(2)))
}

func TestLargeGamesFitAPhone(t *testing.T) {
	if testing.Short() {
		t.Skip("a browser is slow to start")
	}
	t.Parallel()
	b := openTab(t, findBrowser(t), newStage(t, fake.Options{}).url, 375, 553)
	b.send("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM")
	b.awaitLast("60 moves")
	b.awaitInView("Step by step")
	b.click("Play")
	b.awaitLast("0 moves so far")
	b.doubleTap("M", "car M goes")
	b.doubleTap("↑ 1", "1 move so far")
	b.click("Hint")
	b.awaitLast("Try H right 1")
	b.awaitLast("1 move so far")

	b.send("/play " + fourteen + "    |    |")
	b.awaitLast("Colour sort: 0 moves")
	b.awaitInView("")
	b.click("Hint")
	b.awaitLast("Try")
	b.awaitInView("")
	b.await(`[...` + lastReply + `.querySelectorAll("p")].find((p) => p.textContent.startsWith("Try")).getBoundingClientRect().top >= scroller.getBoundingClientRect().top - 1`)
}

func TestAQuestionAndItsAnswersFitAPhone(t *testing.T) {
	if testing.Short() {
		t.Skip("a browser is slow to start")
	}
	t.Parallel()
	b := openTab(t, findBrowser(t), newStage(t, fake.Options{}).url, 375, 553)
	for _, tops := range []string{"yellow grey green mint purple purple yellow grey sky green", "orange pink blue sky orange magenta red red green brown purple red"} {
		b.send(strings.ReplaceAll(tops+" ", " ", " ? ? ?\n") + "*\n*")
		b.awaitLast(strings.Fields(tops)[1])
		b.awaitInView("")
		b.click("🟣 purple")
		b.awaitLast("showed purple")
		b.awaitInView("")
	}
	b.click("Fix")
	b.click("2")
	b.click("1. 🩷 pink")
	b.awaitLast("which colour is it?")
	b.awaitInView("")
	b.await(lastReply + `.querySelector(".picture + .question").innerText.endsWith("which colour is it?")`)

	b.send(dead)
	b.awaitLast("No solution")
	b.awaitInView("Add a one-cell tube")
}

func TestThePageLosesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("a browser is slow to start")
	}
	t.Parallel()
	s := newStage(t, fake.Options{})
	b := openTab(t, findBrowser(t), s.url, 375, 553)
	b.send("/play\n#######\n#@----#\n#-$--.#\n#-----#\n#######")
	b.awaitLast("0 pushes so far")
	oneLine := strings.Repeat("red red red red / ", 6) + "*"
	b.send(strings.ReplaceAll(level, "\n", " / "))
	b.click("Step by step")
	b.awaitLast("Steps 1–4")

	// Keys go to the game once it is touched, and letters to the text field.
	b.await(`!document.querySelector("#log article:not(.mine)").click()`)
	b.do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowRight))
	b.awaitText("1 push so far")
	b.do(chromedp.KeyEvent("ldru"))
	b.await(`text.value === "ldru"`)

	// A long placeholder, as some languages have, keeps to one line.
	b.write("")
	b.await(`(text.placeholder += " and many more words than fit", text.scrollHeight <= text.clientHeight)`)
	b.write(oneLine)
	b.await(`text.scrollHeight > 60 && text.clientHeight >= text.scrollHeight - 1`)
	b.click("Edit")
	b.await(`text.value.startsWith("b r y g r")`)
	b.do(chromedp.Reload())
	b.click("Cancel")
	b.await(fmt.Sprintf(`text.value === %q`, oneLine))

	b.awaitText("Steps 1–4")
	b.click("Clear")
	b.await(`log.children.length === 0`)
	b.click("Undo clear")
	b.awaitLast("Steps 1–4")

	// An edit that changes nothing gets no answer, so it must not wait for one.
	b.await(`(window.posts = 0, fetch = ((real) => (url, init) => (posts += init?.method === "POST", real(url, init)))(fetch.bind(window)))`)
	b.click("Edit")
	b.click("Send")
	b.send(dead)
	b.awaitLast("No solution")
	b.await(`posts === 1`)

	s.stop()
	b.click("Edit")
	b.send(fourteen)
	b.paste(screenshot(t, "bryr", "gbrg", "ygyb", "rbgy", "", ""))
	b.awaitUnsent(2)
	b.send(tiny)
	b.awaitUnsent(3)
	s.cfg.Listen = strings.Trim(strings.TrimPrefix(s.url, "http://"), "/")
	s.start()
	b.do(chromedp.Reload())
	b.awaitUnsent(3)
	b.click("Retry")
	b.awaitLast("3 steps")
	b.click("Retry")
	b.await(`!` + lastReply + `.innerText.includes(": 3 steps")`)
	b.awaitUnsent(1)
	b.click("Retry")
	b.awaitText("38 steps")
	b.await(`!/Not sent|No solution/.test(document.body.innerText)`)

	b.send("help")
	b.awaitLast("/forget")
	b.await(`!/group|reply/i.test(` + lastReply + `.innerText)`)
}
