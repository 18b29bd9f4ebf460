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
	// maxMarked is how many steps one picture can mark and stay clear.
	maxMarked = 8

	// A frame is as wide as a phone's screen, unless the puzzle needs more.
	frameWidth   = 1080
	frameMargin  = 24
	framePadding = 28
	// boardHeight is the height to which a tall puzzle is enlarged.
	boardHeight = 1200
	maxZoom     = 5
	listLine    = 92
	// longestCaption is the most room that a caption gets, in heights of its
	// line. A longer one shrinks.
	longestCaption = 14

	// What a small phone has left for a picture above its buttons, in points.
	phoneWidth, phoneHeight = 335, 250
)

// Frame draws p as one large PNG, with the steps that the moves in next make
// marked and numbered in order. It shows the first eight of them, and next may
// be empty.
func Frame(kit *puzzle.Kit, p solver.Puzzle, next []solver.Move, opts Options) ([]byte, error) {
	story, err := newStory(kit, p, next, opts)
	if err != nil {
		return nil, err
	}
	return story.opening(maxMarked, opts).png()
}

// opening returns the frame that marks up to n steps from the start.
func (s story) opening(n int, opts Options) frame {
	steps := s.first(n)
	for i := range steps {
		steps[i].Number, steps[i].Index = max(opts.FirstStep, 1)+i, i
	}
	f := frame{artist: s.artist, scene: puzzle.Scene{Position: s.start, Steps: steps, Numbered: true, Selected: opts.Selected}}
	switch more := len(s.steps) - len(steps); {
	case more > 0:
		f.footer = heading{title: say.New("picture.more_steps", "Count", more), color: theme.Muted}
	case len(steps) == 0 && s.start.Solved():
		f.footer = heading{title: say.New("picture.solved"), color: theme.Good}
	}
	return f
}

// Sketch draws s as one large PNG.
func Sketch(s puzzle.Sketch, language say.Language) ([]byte, error) {
	by := artist{Painter: puzzle.Translated(s.Painter, language), Language: language}
	return frame{artist: by, header: heading{s.Title, s.Detail, theme.Text}}.png()
}

// A frame is a picture of one position, with the list of the steps it marks.
type frame struct {
	artist
	scene          puzzle.Scene
	header, footer heading
}

// A plan says where the parts of a frame lie.
type plan struct {
	width, height float64
	panel, board  canvas.Rect
	// list holds the captions, column by column, and then the footer.
	list          canvas.Rect
	columns, rows int
}

const frameBorder = frameMargin + framePadding

// onPhone returns how many points wide the board comes out on a small phone.
func (p plan) onPhone() float64 { return p.board.W * min(phoneWidth/p.width, phoneHeight/p.height) }

// line returns where one line of the list lies.
func (p plan) line(column, row int) canvas.Rect {
	w := p.list.W / float64(p.columns)
	return canvas.Rect{X: p.list.X + float64(column)*w, Y: p.list.Y + float64(row)*listLine, W: w - frameMargin/2, H: listLine - frameMargin}
}

// plan puts the list below the board or beside it, whichever leaves the board
// larger on a phone, where height is scarce.
func (f frame) plan() plan {
	widest := 0.0
	for _, s := range f.scene.Steps {
		widest = max(widest, min(f.caption(s).width(s.Number), longestCaption)*(listLine-frameMargin))
	}
	columns := 1
	if 2*widest <= frameWidth-2*frameBorder {
		columns = min(2, max(len(f.scene.Steps), 1))
	}
	below := f.planWith(columns, 0)
	if beside := f.planWith(1, widest+frameMargin); widest > 0 && beside.onPhone() > below.onPhone() {
		return beside
	}
	return below
}

// planWith lays the frame out with a list that is so wide beside the board, or
// else in some columns below it.
func (f frame) planWith(columns int, beside float64) plan {
	p := plan{columns: columns, rows: ceilDiv(len(f.scene.Steps), columns)}
	p.list.H = float64(p.rows) * listLine
	if !f.footer.title.IsZero() {
		p.list.H += listLine
	}
	above, below, tallest := 0.0, p.list.H, float64(boardHeight)
	if !f.header.title.IsZero() {
		above = headingHeight
	}
	if beside > 0 {
		// The lower the board, the larger the words are next to it.
		below, tallest = 0, boardHeight*3/4
	}
	w, h := f.Size(len(f.scene.Steps))
	zoom := max(min((frameWidth-2*frameBorder)/w, tallest/h, maxZoom), 1)
	zoom = min(zoom, (longestSide-2*frameBorder-beside)/w, (longestSide-2*frameBorder-above-below)/h)
	w, h = w*zoom, h*zoom
	p.width = math.Floor(max(frameWidth, w+2*frameBorder+beside))
	// A strip of a picture gets cropped in a chat, so the panel keeps some height.
	p.panel = canvas.Rect{X: frameMargin, Y: frameMargin + above, W: p.width - 2*frameMargin - beside, H: max(h+2*framePadding, p.width/3)}
	if beside > 0 {
		p.panel.H = max(p.panel.H, p.list.H)
		p.list.X, p.list.Y, p.list.W = p.width-beside, p.panel.Center().Y-(p.list.H-frameMargin)/2, beside
	} else {
		p.list.X, p.list.Y, p.list.W = frameBorder, p.panel.Y+p.panel.H+frameMargin, p.width-2*frameBorder
	}
	p.board, p.height = canvas.Around(p.panel.Center(), w, h), p.panel.Y+p.panel.H+below+frameMargin
	return p
}

func (f frame) png() ([]byte, error) {
	p := f.plan()
	if err := f.ask(int(p.width * p.height)); err != nil {
		return nil, err
	}
	c := canvas.New(int(p.width), int(p.height), theme.Page)
	defer c.Release()
	c.RoundRect(p.panel, framePadding*1.2, theme.Panel)
	f.Paint(c, p.board, f.scene)
	f.drawHeading(c, canvas.Rect{X: frameBorder, Y: frameMargin, W: p.width - 2*frameBorder, H: headingHeight}, f.header)
	for i, s := range f.scene.Steps {
		drawCaption(c, p.line(i/p.rows, i%p.rows), s.Number, f.caption(s))
	}
	footer, last := f.Say(f.footer.title), p.line(0, p.rows)
	c.Label(footer, canvas.Pt(p.list.Center().X, last.Center().Y), c.Fit(footer, lineText*last.H, p.list.W-frameMargin), f.footer.color)
	return encode.PNG(c.Image())
}
