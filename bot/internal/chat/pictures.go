package chat

import (
	"strconv"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/draw"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// A picture is how to draw a puzzle onto a screen. All drawing passes through
// its methods, and so keeps to the engine's budget.
type picture struct {
	draw.Options
	drawing *drawing
	on      *screen
	// name is the file's, without its extension, and alt describes it.
	name string
	alt  say.Text
}

func newPicture(x *exchange, on *screen, look puzzle.Look, name string, alt say.Text) picture {
	d := &drawing{x: x}
	return picture{Options: draw.Options{Look: look, Language: on.language, Proceed: d.proceed}, drawing: d, on: on, name: name, alt: alt}
}

// frame draws one position, with the next moves marked.
func (p picture) frame(position solver.Puzzle, next []solver.Move) error {
	defer p.drawing.end()
	png, err := draw.Frame(all.Of(position), position, next, p.Options)
	p.on.attach(message.Picture, p.name+".png", p.alt, png)
	return err
}

// overview draws the one picture of a result, and reports whether that has every step.
func (p picture) overview(start solver.Puzzle, res solver.Result) (whole bool, err error) {
	defer p.drawing.end()
	png, whole, err := draw.Overview(all.Of(start), start, res, p.Options)
	p.on.attach(message.Picture, p.name+".png", p.alt, png)
	return whole, err
}

// sheets draws every step of a result.
func (p picture) sheets(start solver.Puzzle, res solver.Result) error {
	defer p.drawing.end()
	sheets, err := draw.Sheet(all.Of(start), start, res, p.Options)
	for i, png := range sheets {
		name := p.name
		if len(sheets) > 1 {
			name += "-" + strconv.Itoa(i+1)
		}
		p.on.attach(message.Picture, name+".png", p.alt, png)
	}
	return err
}

func (p picture) animation(start solver.Puzzle, moves []solver.Move) error {
	defer p.drawing.end()
	gif, err := draw.Animation(all.Of(start), start, moves, p.Options)
	p.on.attach(message.Animation, p.name+".gif", p.alt, gif)
	return err
}

// sketch draws a board that need not be valid. It is one frame, and always cheap.
func (p picture) sketch(board puzzle.Sketch) error {
	png, err := draw.Sketch(board, p.Language)
	p.on.attach(message.Picture, p.name+".png", p.alt, png)
	return err
}
