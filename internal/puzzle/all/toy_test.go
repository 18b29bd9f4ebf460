package all_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// This file is a whole fifth puzzle, which the product knows nothing of. In
// "lamps: 0110", a move puts out one lamp that is lit.
type lamps string

const lampsPrefix = "lamps: "

func toyKit() *puzzle.Kit {
	return &puzzle.Kit{
		Kind: solver.Kind{
			Name: "lamps", Title: "Lamps", Example: lampsPrefix + "0110", Parse: parseLamps,
			Read: func(text string) ([]solver.Reading, error) {
				p, err := parseLamps(text)
				return []solver.Reading{{Puzzle: p}}, err
			},
			Score: func(text string) int {
				if strings.HasPrefix(text, lampsPrefix) {
					return 100
				}
				return 0
			},
			Generate: func(context.Context, uint64, solver.Difficulty) (solver.Puzzle, error) { return lamps("101"), nil },
		},
		Painter:  func(p solver.Puzzle, _ puzzle.Look) puzzle.Painter { return lampPainter(len(p.(lamps))) },
		Controls: func(p solver.Puzzle) puzzle.Controls { return switches(len(p.(lamps))) },
	}
}

func parseLamps(text string) (solver.Puzzle, error) {
	row, ok := strings.CutPrefix(strings.TrimSpace(text), lampsPrefix)
	if !ok || strings.Trim(row, "01") != "" {
		return nil, errors.New("a lamp is 0 or 1")
	}
	return lamps(row), nil
}

func (l lamps) Kind() string   { return "lamps" }
func (l lamps) String() string { return lampsPrefix + string(l) }
func (l lamps) Solved() bool   { return !strings.Contains(string(l), "1") }

func putOut(i int) solver.Move { return solver.Move(fmt.Sprint("off ", i+1)) }

func (l lamps) Apply(m solver.Move) (solver.Puzzle, error) {
	for i := range len(l) {
		if m == putOut(i) && l[i] == '1' {
			return l[:i] + "0" + l[i+1:], nil
		}
	}
	return nil, errors.New("that lamp is not lit")
}

func (l lamps) Search(context.Context, solver.Options) solver.Result {
	res := solver.Result{Status: solver.Solved, Optimal: true}
	for i := range len(l) {
		if l[i] == '1' {
			res.Moves = append(res.Moves, putOut(i))
		}
	}
	res.LowerBound = len(res.Moves)
	return res
}

type lampPainter int

func (n lampPainter) Size(int) (width, height float64) { return 40 * float64(n), 40 }

func (n lampPainter) Paint(c *canvas.Canvas, area canvas.Rect, s puzzle.Scene) {
	for i, lamp := range s.Position.(lamps) {
		if lamp == '1' {
			c.Circle(area.At((float64(i)+0.5)/float64(n), 0.5), area.H/3, theme.Accent)
		}
	}
}

type switches int

func (n switches) Keys(puzzle.State) (keys []puzzle.Key) {
	for i := range int(n) {
		keys = append(keys, puzzle.Key{Label: say.Verbatim(string(putOut(i))), Input: strconv.Itoa(i + 1)})
	}
	return keys
}

func (n switches) Press(at puzzle.State, input string) (puzzle.State, error) {
	return n.Enter(at, "off "+input)
}

func (switches) Split(text string) []string {
	return regexp.MustCompile(`off \d$`).FindStringSubmatch(text)
}

func (switches) Enter(at puzzle.State, move string) (puzzle.State, error) {
	return at.Apply(solver.Move(move))
}

func (switches) Prompt(puzzle.State) say.Text { return say.Verbatim("Put out every lamp.") }
func (switches) Cost(solver.Move) int         { return 1 }
