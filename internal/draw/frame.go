package draw

import (
	"math"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/encode"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

const (
	// mostMarked is how many steps one picture can mark and stay clear.
	mostMarked = 8

	// A frame is as wide as a phone's screen, unless the puzzle needs more.
	frameWidth   = 1080
	frameMargin  = 24
	framePadding = 28
	// boardHeight is the height to which a tall puzzle is enlarged.
	boardHeight = 1200
	mostZoom    = 5
	listLine    = 92
)

// Frame draws p as one large PNG, with the steps that the moves in next make
// marked and numbered in order. It shows the first eight of them, and next may
// be empty.
func Frame(kit *puzzle.Kit, p solver.Puzzle, next []solver.Move, opts Options) ([]byte, error) {
	story, err := newStory(kit, p, next, opts)
	if err != nil {
		return nil, err
	}
	steps := story.first(mostMarked)
	for i := range steps {
		steps[i].Number, steps[i].Order = max(opts.FirstStep, 1)+i, i
	}
	f := frame{artist: story.artist, scene: puzzle.Scene{Position: p, Steps: steps, Numbered: true, Selected: opts.Selected}}
	switch more := len(story.steps) - len(steps); {
	case more > 0:
		f.footer = heading{title: say.New("picture.more_steps", "Count", more), color: theme.Muted}
	case len(steps) == 0 && p.Solved():
		f.footer = heading{title: say.New("picture.solved"), color: theme.Good}
	}
	return f.png()
}

// Sketch draws s as one large PNG.
func Sketch(s puzzle.Sketch, language say.Language) ([]byte, error) {
	return frame{artist: artist{Painter: s.Painter, Language: language}, header: heading{s.Title, s.Detail, theme.Text}}.png()
}

// A frame is a picture of one position, above the list of the steps it marks.
type frame struct {
	artist
	scene          puzzle.Scene
	header, footer heading
}

func (f frame) png() ([]byte, error) {
	captions := make([]caption, len(f.scene.Steps))
	columns := min(2, max(len(captions), 1))
	for i, s := range f.scene.Steps {
		if captions[i] = f.caption(s); !captions[i].short() {
			columns = 1
		}
	}
	rows := (len(captions) + columns - 1) / columns
	above, below := 0.0, float64(rows)*listLine
	if !f.header.title.IsZero() {
		above = headingHeight
	}
	if !f.footer.title.IsZero() {
		below += listLine
	}

	const border = frameMargin + framePadding
	w, h := f.Size(len(f.scene.Steps))
	zoom := max(min((frameWidth-2*border)/w, boardHeight/h, mostZoom), 1)
	zoom = min(zoom, (longestSide-2*border)/w, (longestSide-2*border-above-below)/h)
	w, h = w*zoom, h*zoom
	width := math.Floor(max(frameWidth, w+2*border))
	// A strip of a picture gets cropped in a chat, so the panel keeps some height.
	panel := canvas.Rect{X: frameMargin, Y: frameMargin + above, W: width - 2*frameMargin, H: max(h+2*framePadding, width/3)}

	height := panel.Y + panel.H + below + frameMargin
	if err := f.ask(int(width * height)); err != nil {
		return nil, err
	}
	c := canvas.New(int(width), int(height), theme.Page)
	defer c.Release()
	c.RoundRect(panel, framePadding*1.2, theme.Panel)
	f.Paint(c, canvas.Around(panel.Center(), w, h), f.scene)
	if above > 0 {
		f.drawHeading(c, canvas.Rect{X: border, Y: frameMargin, W: width - 2*border, H: above}, f.header)
	}
	line := func(column, row int) canvas.Rect {
		w := (width - 2*border) / float64(columns)
		return canvas.Rect{X: border + float64(column)*w, Y: panel.Y + panel.H + float64(row)*listLine + frameMargin, W: w, H: listLine - frameMargin}
	}
	for i, s := range f.scene.Steps {
		drawCaption(c, line(i/rows, i%rows), s.Number, captions[i])
	}
	if last := line(0, rows); !f.footer.title.IsZero() {
		c.Label(f.Say(f.footer.title), canvas.Pt(width/2, last.Center().Y), lineText*last.H, f.footer.color)
	}
	return encode.PNG(c.Image())
}
