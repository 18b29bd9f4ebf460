package puzzle

import (
	"image/color"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// A Painter draws the positions of one puzzle. It is made for one picture, from
// the first position, and is used by one goroutine.
type Painter interface {
	// Size returns the fewest pixels in which a position stays legible, with
	// room to mark that many steps.
	Size(steps int) (width, height float64)
	// Paint draws s into area, which has the proportions of Size and is filled
	// with theme.Panel.
	Paint(c *canvas.Canvas, area canvas.Rect, s Scene)
}

// A Captioner is a Painter with its own words for a step, in place of the
// step's text.
type Captioner interface {
	Caption(s MarkedStep) Caption
}

// A Translator is a Painter that has words in its pictures.
type Translator interface {
	// Translate is called before all else, with the reader's language.
	Translate(language say.Language)
}

// Translated returns p, ready to paint for a reader of language.
func Translated(p Painter, language say.Language) Painter {
	if t, ok := p.(Translator); ok {
		t.Translate(language)
	}
	return p
}

// A Pacer is a Painter whose steps take unequal times in an animation.
type Pacer interface {
	// Frames returns how many frames of motion s deserves.
	Frames(s MarkedStep) int
}

// UsualFrames is how many frames of motion a step gets without a Pacer.
const UsualFrames = 8

// A Scene is what one call of Paint shows.
type Scene struct {
	Position solver.Puzzle
	// Steps are to be marked, in order: from none to eight. The first starts at
	// Position.
	Steps []MarkedStep
	// Numbered asks for each step's number beside its mark.
	Numbered bool
	// Film is set in every frame of an animation.
	Film bool
	// Progress is how far Steps[0] has got in an animation, above 0 and below
	// 1. It is 0 in a still picture.
	Progress float64
	// Selected is what a player has picked up, if anything.
	Selected string
}

// A MarkedStep is a legal step in a picture.
type MarkedStep struct {
	Step
	Number int
	// Index counts from 0 among the steps of one scene; see theme.Series.
	Index         int
	Before, After solver.Puzzle
}

// A Caption names a step beside its number.
type Caption struct {
	Text say.Text
	// With a Label, Color fills a chip before the text. Without one it tints
	// the step's number, unless it is zero.
	Label string
	Color color.RGBA
}

// A Sketch is a picture of a board that need not be valid. Its Painter is given
// a Scene without a Position.
type Sketch struct {
	Painter       Painter
	Title, Detail say.Text
}
