package render

import (
	"errors"
	"fmt"
	"image/color"
	"strings"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/narrate"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/edgematch"
	"github.com/unstuck/unstuck/solver/rushhour"
	"github.com/unstuck/unstuck/solver/sokoban"
)

// newPainter lists the kinds that can be drawn.
func newPainter(p solver.Puzzle, opts Options) (painter, error) {
	switch p := p.(type) {
	case *colorsort.Board:
		return newColorSortPainter(p.Draft(), opts), nil
	case *rushhour.Board:
		return newRushHourPainter(p), nil
	case *edgematch.Set:
		return newEdgeMatchPainter(p), nil
	case *sokoban.Level:
		return newSokobanPainter(p), nil
	case nil:
		return nil, errors.New("there is no puzzle to draw")
	default:
		return nil, fmt.Errorf("puzzles of kind %q cannot be drawn", p.Kind())
	}
}

// A painter draws the positions of one puzzle. It is made for one picture, from
// the first position, and is used by one goroutine.
type painter interface {
	// size returns the fewest pixels in which a position stays legible, with
	// room to mark that many steps.
	size(steps int) (width, height float64)
	// paint draws s into area, which has the proportions of size and is filled
	// with theme.Panel.
	paint(c *canvas.Canvas, area canvas.Rect, s scene)
}

// A captioner is a painter with its own words for a step, in place of the
// step's text.
type captioner interface {
	caption(s step) caption
}

// A pacer is a painter whose steps take unequal times in an animation.
type pacer interface {
	// frames returns how many frames of motion s deserves.
	frames(s step) int
}

// A scene is what one call of paint shows.
type scene struct {
	position solver.Puzzle
	// steps are to be marked, in order: from none to mostMarked. The first
	// starts at position.
	steps []step
	// numbered asks for each step's number beside its mark.
	numbered bool
	// film is set in every frame of an animation.
	film bool
	// progress is how far steps[0] has got in an animation, above 0 and below
	// 1. It is 0 in a still picture.
	progress float64
	// selected is Options.Selected in a frame, and otherwise empty.
	selected string
}

// A step is a legal run of moves that people think of as one.
type step struct {
	narrate.Step
	number int
	// order counts from 0 among the steps of one scene; see theme.Series.
	order         int
	before, after solver.Puzzle
}

// A caption names a step beside its number.
type caption struct {
	text string
	// With a label, color fills a chip before the text. Without one it tints
	// the step's number, unless it is zero.
	label string
	color color.RGBA
}

// short reports whether the caption fits half of a frame's width.
func (c caption) short() bool { return utf8.RuneCountInString(c.text) <= 13 }

func captionOf(p painter, s step) caption {
	if own, ok := p.(captioner); ok {
		return own.caption(s)
	}
	return plainCaption(s)
}

func plainCaption(s step) caption { return caption{text: strings.ReplaceAll(s.Text, "->", "→")} }

// A story is a puzzle and moves that are known to be legal.
type story struct {
	painter
	start, end solver.Puzzle
	steps      []narrate.Step
}

func newStory(p solver.Puzzle, moves []solver.Move, opts Options) (story, error) {
	painter, err := newPainter(p, opts)
	if err != nil {
		return story{}, err
	}
	end, err := solver.Replay(p, moves)
	if err != nil {
		return story{}, fmt.Errorf("cannot draw %w", err)
	}
	return story{painter: painter, start: p, end: end, steps: narrate.Steps(p, moves)}, nil
}

// play yields the steps in order, numbered from 1. It holds no position longer
// than its step, however long the story is.
func (s story) play(yield func(step) bool) {
	before := s.start
	for i, narrated := range s.steps {
		after, _ := solver.Replay(before, narrated.Moves) // newStory has checked the moves
		if !yield(step{Step: narrated, number: i + 1, before: before, after: after}) {
			return
		}
		before = after
	}
}

// first returns up to n steps from the start.
func (s story) first(n int) []step {
	steps := make([]step, 0, min(n, len(s.steps)))
	for st := range s.play {
		if len(steps) == n {
			break
		}
		steps = append(steps, st)
	}
	return steps
}
