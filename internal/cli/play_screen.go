package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"unicode"

	"golang.org/x/term"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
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
	view  puzzle.Screen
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
		fmt.Fprintf(con.out, "%s\n%s\n", sc.draw(end, ""), s.won())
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

// press handles one key and reports whether to play on. Where moves are typed, a
// command waits for Enter, since its letter may name a piece.
func (sc *screen) press(ctx context.Context, k key) bool {
	const longestLine = 200
	arrows := sc.game.Kit.Terminal.Arrows
	instant := arrows == puzzle.ArrowsMove
	line := strings.TrimSpace(string(sc.typed))
	switch {
	case k.direction() != "" && instant:
		return sc.enter(ctx, k.direction())
	case k.direction() != "" && arrows == puzzle.ArrowsNudge:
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

// nudge moves the piece just typed, or else the one picked, by a square, and keeps
// it picked for the next arrow.
func (sc *screen) nudge(ctx context.Context, piece, direction string) {
	sc.typed = nil
	if piece == "" {
		piece = sc.game.Selected
	}
	sc.enter(ctx, strings.TrimSpace(piece+" "+direction))
	if picked, err := sc.game.Type(piece); err == nil && len(picked.Moves) == len(sc.game.Moves) {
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
		// A picked piece lingers for the arrows, and must not cost an undo.
		if sc.game.Kit.Terminal.Arrows == puzzle.ArrowsNudge && word == undoWord {
			sc.game.Selected = ""
		}
		sc.plan, err = nil, sc.change(line)
	}
	if err != nil {
		sc.message = say.Cause(err).Sentence().String()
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
				sc.ahead = append(sc.ahead, k)
				if k.quits() {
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
	sc.message = hint.Text.String()
	if whole && len(res.Moves) > 0 {
		sc.message, sc.plan = "", res.Moves
	}
	return err
}

func (sc *screen) show() {
	const stepsShown = 6
	now := sc.game.Position()
	var page strings.Builder
	terminal := sc.game.Kit.Terminal
	fmt.Fprintf(&page, "%s, %s: %d\n\n%s\n", printable(sc.title), cmp.Or(terminal.Unit, "moves"), sc.game.Length(), sc.draw(now, sc.game.Selected))
	if len(sc.plan) > 0 {
		fmt.Fprintf(&page, "Solution, %d to go. Enter plays the next move.\n", len(sc.plan))
		steps := sc.game.Kit.Steps(now, sc.plan)
		for i, step := range steps[:min(len(steps), stepsShown)] {
			fmt.Fprintf(&page, "  %d. %s\n", i+1, step.Text)
		}
	}
	fmt.Fprintf(&page, "%s\n%s\n", printable(sc.message), sc.manual())
	if terminal.Arrows != puzzle.ArrowsMove {
		fmt.Fprintf(&page, "> %s", string(sc.typed))
	}
	start := "\r\n"
	if sc.redraws {
		start = clearScreen
	}
	fmt.Fprint(sc.out, start+strings.ReplaceAll(page.String(), "\n", "\r\n"))
}

// manual says how to move, and what else the keys do.
func (sc *screen) manual() string {
	terminal, how := sc.game.Kit.Terminal, sc.game.Prompt().String()
	if terminal.Arrows == puzzle.ArrowsMove {
		return "Arrows move, d or Backspace undoes, h hints, s solves, r restarts, Esc quits."
	} else if terminal.Manual != nil {
		how = terminal.Manual(sc.game.Start)
	}
	return how + "\nOr type undo, hint, solve or restart. Esc quits."
}

func (sc *screen) draw(p solver.Puzzle, picked string) string {
	if own := sc.game.Kit.Terminal.Draw; own != nil {
		return own(sc.view, p, picked)
	}
	return p.String() + "\n"
}

func newView(out *os.File, look puzzle.Look) puzzle.Screen {
	v := puzzle.Screen{
		Columns:   80,
		Colored:   takesEscapes(out) && os.Getenv("NO_COLOR") == "",
		TrueColor: slices.Contains([]string{"truecolor", "24bit"}, os.Getenv("COLORTERM")),
		Look:      look,
	}
	if columns, _, err := term.GetSize(int(out.Fd())); err == nil && columns > 0 {
		v.Columns = columns
	}
	return v
}
