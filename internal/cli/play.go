package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/solver"
)

type playCmd struct {
	File   string        `arg:"" help:"A puzzle, a level collection or a screenshot."`
	Budget time.Duration `default:"5s" help:"Time for each hint or solution."`
	memoryFlag
	inputFlags
}

func (c *playCmd) Validate() error {
	if c.File == stdinName {
		return errors.New("standard input carries the moves, so the puzzle must be a file")
	}
	return errors.Join(checkBudget(c.Budget), c.check())
}

func (c *playCmd) Run(ctx context.Context, con *console) error {
	sources := c.sources(con, c.File)
	t, err := c.read(ctx, sources[0])
	kit := all.Of(t.puzzle).As(t.look)
	if err == nil && !kit.Playable(t.puzzle) {
		err = fmt.Errorf("only %s can be played: use 'unstuck solve'", all.Playable())
	}
	if err != nil {
		con.fail(sources[0].name, err)
		return exitInvalid
	}
	if len(sources) > 1 {
		t.notes = append(t.notes, fmt.Sprintf("This is the first of %d levels: pick another with --level.", len(sources)))
	}
	s := &session{game: puzzle.Game{Kit: kit, Start: t.puzzle}, opts: c.options(c.Budget)}
	if isTerminal(con.in) && !t.puzzle.Solved() {
		return playOnScreen(ctx, con, s, t, sources[0].name)
	}
	for _, note := range t.notes {
		con.say("%s", note)
	}
	return playLines(ctx, con, s)
}

// The words that work in place of a move.
const (
	undoWord    = "undo"
	restartWord = "restart"
	hintWord    = "hint"
	solveWord   = "solve"
	quitWord    = "quit"
)

// A session is a game and the solver that helps with it.
type session struct {
	game puzzle.Game
	opts solver.Options
}

// change plays moves, or undoes some.
func (s *session) change(line string) (err error) {
	switch strings.ToLower(line) {
	case undoWord:
		if len(s.game.Moves) == 0 && s.game.Selected == "" {
			return errors.New("there is nothing to undo")
		}
		s.game = s.game.Undo()
	case restartWord:
		s.game = s.game.Restart()
	default:
		s.game, err = s.game.Type(line)
	}
	return err
}

// help returns a hint, and the solution that it is the start of, if any.
func (s *session) help(ctx context.Context) (hint puzzle.Hint, first solver.Result, err error) {
	hint, err = s.game.Hint(func(p solver.Puzzle) (solver.Result, error) {
		res, err := solver.Solve(ctx, p, s.opts)
		if first.Status == "" {
			first = res
		}
		return res, err
	})
	return hint, first, err
}

// won keeps the plural for one move, as solve does, since scripts parse it.
func (s *session) won() string { return fmt.Sprintf("Solved in %d moves", s.game.Length()) }

// playLines reads a move a line until the game is won or the input ends. An
// illegal move is explained and skipped.
func playLines(ctx context.Context, con *console, s *session) error {
	status := exitOK
	lines := bufio.NewScanner(con.in)
	for number := 1; !s.game.Position().Solved() && lines.Scan(); number++ {
		line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff"))
		switch word := strings.ToLower(line); {
		case line == "" || strings.HasPrefix(line, "Found solution in "):
		case word == quitWord:
			return status
		case word == hintWord || word == solveWord:
			hint, res, err := s.help(ctx)
			if err != nil {
				return err
			}
			if word == solveWord {
				writeVerdict(con.out, s.game.Position(), res)
			} else {
				fmt.Fprintln(con.out, hint.Text)
			}
		default:
			if err := s.change(line); err != nil {
				con.fail(fmt.Sprint("line ", number), err)
				status = exitInvalid
			}
		}
	}
	if s.game.Position().Solved() {
		_, err := fmt.Fprintln(con.out, s.won())
		return err
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a line of moves is longer than the limit of %d KiB", bufio.MaxScanTokenSize>>10)
	}
	con.say("The input ended after %d moves, before a win.", s.game.Length())
	if err := lines.Err(); err != nil {
		return err
	}
	return status
}
