package render

import (
	"fmt"
	"math"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/encode"
	"github.com/unstuck/unstuck/internal/draw/theme"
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
func Frame(p solver.Puzzle, next []solver.Move, opts Options) ([]byte, error) {
	story, err := newStory(p, next, opts)
	if err != nil {
		return nil, err
	}
	steps := story.first(mostMarked)
	for i := range steps {
		steps[i].number, steps[i].order = max(opts.FirstStep, 1)+i, i
	}
	f := frame{painter: story.painter, scene: scene{position: p, steps: steps, numbered: true, selected: opts.Selected}}
	switch more := len(story.steps) - len(steps); {
	case more > 0:
		f.footer = heading{title: fmt.Sprintf("and %d more", more), color: theme.Muted}
	case len(steps) == 0 && p.Solved():
		f.footer = heading{title: "Solved", color: theme.Good}
	}
	return f.png()
}

// A frame is a picture of one position, above the list of the steps it marks.
type frame struct {
	painter        painter
	scene          scene
	header, footer heading
}

func (f frame) png() ([]byte, error) {
	captions := make([]caption, len(f.scene.steps))
	columns := min(2, max(len(captions), 1))
	for i, s := range f.scene.steps {
		if captions[i] = captionOf(f.painter, s); !captions[i].short() {
			columns = 1
		}
	}
	rows := (len(captions) + columns - 1) / columns
	above, below := 0.0, float64(rows)*listLine
	if f.header.title != "" {
		above = headingHeight
	}
	if f.footer.title != "" {
		below += listLine
	}

	const border = frameMargin + framePadding
	w, h := f.painter.size(len(f.scene.steps))
	zoom := max(min((frameWidth-2*border)/w, boardHeight/h, mostZoom), 1)
	zoom = min(zoom, (longestSide-2*border)/w, (longestSide-2*border-above-below)/h)
	w, h = w*zoom, h*zoom
	width := math.Floor(max(frameWidth, w+2*border))
	// A strip of a picture gets cropped in a chat, so the panel keeps some height.
	panel := canvas.Rect{X: frameMargin, Y: frameMargin + above, W: width - 2*frameMargin, H: max(h+2*framePadding, width/3)}

	c := canvas.New(int(width), int(panel.Y+panel.H+below+frameMargin), theme.Page)
	defer c.Release()
	c.RoundRect(panel, framePadding*1.2, theme.Panel)
	f.painter.paint(c, canvas.Around(panel.Center(), w, h), f.scene)
	if above > 0 {
		drawHeading(c, canvas.Rect{X: border, Y: frameMargin, W: width - 2*border, H: above}, f.header)
	}
	line := func(column, row int) canvas.Rect {
		w := (width - 2*border) / float64(columns)
		return canvas.Rect{X: border + float64(column)*w, Y: panel.Y + panel.H + float64(row)*listLine + frameMargin, W: w, H: listLine - frameMargin}
	}
	for i, s := range f.scene.steps {
		drawCaption(c, line(i/rows, i%rows), s.number, captions[i])
	}
	if last := line(0, rows); f.footer.title != "" {
		c.Label(f.footer.title, canvas.Pt(width/2, last.Center().Y), lineText*last.H, f.footer.color)
	}
	return encode.PNG(c.Image())
}
