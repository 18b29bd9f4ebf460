package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"unicode"

	"golang.org/x/term"

	"github.com/unstuck/unstuck/internal/narrate"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/rushhour"
	"github.com/unstuck/unstuck/solver/sokoban"
)

const (
	enterScreen = "\x1b[?1049h"
	leaveScreen = "\x1b[?1049l"
	clearScreen = "\x1b[H\x1b[J"
	// exitSignal is what a shell reports for a command ended by Ctrl-C.
	exitSignal exitStatus = 130
)

// A screen is a game on a raw terminal.
type screen struct {
	*session
	out   io.Writer
	keys  <-chan key
	title string
	view  view
	// redraws is set if the terminal can clear itself.
	redraws bool

	typed   []rune
	ahead   []key // typed during a search
	message string
	// plan is the rest of a solution that was asked for. Enter plays it.
	plan []solver.Move
}

func playOnScreen(ctx context.Context, con *console, s *session, t task, title string) error {
	// Each of these would otherwise end the program with the terminal still raw.
	running, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGPIPE)
	defer stop()
	sc := &screen{
		session: s, out: con.out, title: title, redraws: takesEscapes(con.out),
		view: newView(con.out, t.look), message: strings.Join(t.notes, "\n"),
	}
	if err := sc.runRaw(running, con.in); err != nil {
		return err
	}
	if running.Err() != nil {
		return exitSignal
	}
	if end := s.game.Position(); end.Solved() {
		fmt.Fprintf(con.out, "%s\n%s\n", sc.view.draw(end, ""), s.won())
		fmt.Fprint(con.out, againstShortest(running, s))
	}
	return nil
}

func againstShortest(ctx context.Context, s *session) string {
	switch best, err := solver.Solve(ctx, s.game.Start, s.opts); {
	case err != nil:
	case s.game.Length() <= best.LowerBound:
		return "That is the shortest possible.\n"
	case best.Optimal:
		return fmt.Sprintf("The shortest takes %d.\n", len(best.Moves))
	}
	return ""
}

// runRaw plays until a win, a key that quits or the end of ctx, and leaves the
// terminal as it found it, even in a panic.
func (sc *screen) runRaw(ctx context.Context, in *os.File) error {
	before, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return fmt.Errorf("cannot read keys from the terminal: %w", err)
	}
	defer func() { _ = term.Restore(int(in.Fd()), before) }() // fails only if the terminal is gone
	if sc.redraws {
		fmt.Fprint(sc.out, enterScreen)
		defer fmt.Fprint(sc.out, leaveScreen)
	}
	sc.keys = readKeys(in)
	for !sc.game.Position().Solved() {
		sc.show()
		if k := sc.next(ctx); k.quits() || !sc.press(ctx, k) {
			break
		}
	}
	return nil
}

func (sc *screen) next(ctx context.Context) (k key) {
	if len(sc.ahead) > 0 && ctx.Err() == nil {
		k, sc.ahead = sc.ahead[0], sc.ahead[1:]
		return k
	}
	select {
	case k = <-sc.keys:
		return k
	case <-ctx.Done():
		return keyInterrupt
	}
}

// press handles one key and reports whether to play on. Sokoban acts on each
// key; the others wait for Enter, since a letter may be a car.
func (sc *screen) press(ctx context.Context, k key) bool {
	const longestLine = 200
	_, instant := sc.game.Start.(*sokoban.Level)
	_, cars := sc.game.Start.(*rushhour.Board)
	line := strings.TrimSpace(string(sc.typed))
	switch {
	case k.direction() != "" && instant:
		return sc.enter(ctx, k.direction())
	case k.direction() != "" && cars:
		sc.nudge(ctx, line, k.direction())
	case k == keyEnter && line == "" && len(sc.plan) > 0:
		plan := sc.plan
		sc.enter(ctx, string(plan[0]))
		sc.plan = plan[1:]
	case k == keyEnter && line != "":
		sc.typed = nil
		if word := shortcut(line); word != "" && !sc.game.LooksLikeMoves(line) {
			line = word
		}
		return sc.enter(ctx, line)
	case k == keyBackspace && len(sc.typed) > 0:
		sc.typed = sc.typed[:len(sc.typed)-1]
	case k == keyBackspace && instant:
		return sc.enter(ctx, undoWord)
	case instant && shortcut(string(k)) != "":
		return sc.enter(ctx, shortcut(string(k)))
	case !instant && k > 0 && unicode.IsPrint(rune(k)) && len(sc.typed) < longestLine:
		sc.typed = append(sc.typed, rune(k))
	}
	return true
}

func shortcut(letter string) string {
	return map[string]string{
		"d": undoWord, "u": undoWord, "h": hintWord, "?": hintWord, "s": solveWord, "r": restartWord, "q": quitWord,
	}[strings.ToLower(letter)]
}

// nudge moves the car just typed, or else the one picked, by a square, and keeps
// it picked for the next arrow.
func (sc *screen) nudge(ctx context.Context, car, direction string) {
	sc.typed = nil
	if car == "" {
		car = sc.game.Selected
	}
	sc.enter(ctx, strings.TrimSpace(car+" "+direction))
	if picked, err := sc.game.Type(car); err == nil && len(picked.Moves) == len(sc.game.Moves) {
		sc.game = picked
	}
}

// enter acts on moves or a command, and reports whether to play on.
func (sc *screen) enter(ctx context.Context, line string) bool {
	var err error
	sc.message = ""
	switch word := strings.ToLower(line); word {
	case quitWord:
		return false
	case hintWord, solveWord:
		err = sc.think(ctx, word == solveWord)
	default:
		// A picked car lingers for the arrows, and must not cost an undo.
		if _, cars := sc.game.Start.(*rushhour.Board); cars && word == undoWord {
			sc.game.Selected = ""
		}
		sc.plan, err = nil, sc.change(line)
	}
	if err != nil {
		runes := []rune(strings.TrimSuffix(err.Error(), "."))
		sc.message = string(unicode.ToUpper(runes[0])) + string(runes[1:]) + "."
	}
	return true
}

// think searches while it listens for a key that quits.
func (sc *screen) think(ctx context.Context, whole bool) error {
	sc.message = "Thinking..."
	sc.show()
	searching, cancel := context.WithCancel(ctx)
	listened := make(chan struct{})
	go func() {
		defer close(listened)
		for {
			select {
			case k := <-sc.keys:
				if sc.ahead = append(sc.ahead, k); k.quits() {
					cancel()
				}
			case <-searching.Done():
				return
			}
		}
	}()
	hint, res, err := sc.help(searching)
	cancel()
	<-listened
	sc.message = hint.Text
	if whole && len(res.Moves) > 0 {
		sc.message, sc.plan = "", res.Moves
	}
	return err
}

func (sc *screen) show() {
	const stepsShown = 6
	now := sc.game.Position()
	var page strings.Builder
	unit, manual, typing := manualFor(now)
	fmt.Fprintf(&page, "%s, %s: %d\n\n%s\n", printable(sc.title), unit, sc.game.Length(), sc.view.draw(now, sc.game.Selected))
	if len(sc.plan) > 0 {
		fmt.Fprintf(&page, "Solution, %d to go. Enter plays the next move.\n", len(sc.plan))
		steps := narrate.Steps(now, sc.plan)
		for i, step := range steps[:min(len(steps), stepsShown)] {
			fmt.Fprintf(&page, "  %d. %s\n", i+1, step.Text)
		}
	}
	fmt.Fprintf(&page, "%s\n%s\n", printable(sc.message), manual)
	if typing {
		fmt.Fprintf(&page, "> %s", string(sc.typed))
	}
	start := "\r\n"
	if sc.redraws {
		start = clearScreen
	}
	fmt.Fprint(sc.out, start+strings.ReplaceAll(page.String(), "\n", "\r\n"))
}

// manualFor says what the moves are called, how to make them, and whether they
// are typed as lines.
func manualFor(p solver.Puzzle) (unit, manual string, typing bool) {
	const words = "\nOr type undo, hint, solve or restart. Esc quits."
	switch p := p.(type) {
	case *sokoban.Level:
		return "pushes", "Arrows move, d or Backspace undoes, h hints, s solves, r restarts, Esc quits.", false
	case *rushhour.Board:
		target := p.Cars()[0].Name
		return "moves", fmt.Sprintf("Get %s out. Type a car, then use the arrows; or a move and Enter: %[1]s right 2.", target) + words, true
	}
	return "moves", "Type two tube numbers, from and to, and Enter: 1 2." + words, true
}
