package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/encode"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/narrate"
	"github.com/unstuck/unstuck/solver"
)

const (
	// mostSheets is how many pictures one chat message can carry.
	mostSheets = 10
	// mostSolutions is how many arrangements of a puzzle are worth a look.
	mostSolutions = 12
)

// Sheet draws the result of solving p as PNG files: the start, each step and
// the end, or for a result without moves the puzzle under its verdict. A long
// solution goes on over further sheets. There are never more than ten: past
// that, each position shows several steps, and if some must still be left out
// the sheets say which.
func Sheet(p solver.Puzzle, res solver.Result, opts Options) ([][]byte, error) {
	story, err := newStory(p, res.Moves, opts)
	if err != nil {
		return nil, err
	}
	b := booklet{painter: story.painter, heading: verdict(p, res)}
	switch {
	case len(res.Solutions) > 0:
		err = b.addSolutions(p, res.Solutions)
	case len(res.Moves) > 0:
		b.addSteps(story, res.Status)
	default:
		b.panels = []panel{{scene: scene{position: p}}}
	}
	if err != nil {
		return nil, err
	}
	return b.pngs()
}

func verdict(p solver.Puzzle, res solver.Result) heading {
	length := narrate.Describe(p, res).Length
	switch res.Status {
	case solver.AlreadySolved:
		return heading{"Already solved", "There is nothing left to move.", theme.Good}
	case solver.Unsolvable:
		return heading{"No solution", "Proved: this puzzle cannot be solved from here.", theme.Bad}
	case solver.GaveUp:
		return heading{"No answer found", "The search ran out of time or memory. There may still be a solution.", theme.Accent}
	case solver.Uncover:
		h := heading{"Uncover a cell in " + length, "Then see which colour appears.", theme.Text}
		if len(res.Moves) == 0 {
			h.title, h.detail = "Which colour is on top?", "The answer depends on a hidden cell."
		} else if res.Gamble {
			h.detail = "A gamble: what is hidden may make this a dead end."
		}
		return h
	}
	switch {
	case len(res.Solutions) > 0 && res.Optimal:
		return heading{length, "Proved: there are no others.", theme.Text}
	case len(res.Solutions) > 0:
		return heading{length, "There may be others.", theme.Text}
	case len(res.Moves) == 0:
		return heading{}
	}
	h := heading{"Solved in " + length, "Not proved shortest.", theme.Text}
	// Of "8 pushes, 33 moves", only the first is what the search minimises.
	switch measure, _, several := strings.Cut(length, ", "); {
	case res.Optimal && several:
		h.detail = "Proved shortest at " + measure + "."
	case res.Optimal:
		h.detail = "Proved shortest."
	case res.LowerBound > 0:
		h.detail = fmt.Sprintf("Not proved shortest: it takes at least %d.", res.LowerBound)
	}
	return h
}

// A panel is one position on a sheet, under its steps' captions or a title.
type panel struct {
	scene scene
	title heading
}

// A booklet is all the sheets of one result.
type booklet struct {
	painter painter
	heading heading
	panels  []panel
	grid    grid
}

func (b *booklet) addSteps(s story, status solver.Status) {
	// A panel marks as few steps as the number of sheets allows.
	short, marked := captionOf(b.painter, s.first(1)[0]).short(), 1
	room := func() int {
		b.grid = newGrid(b.painter, marked, short)
		return marked * (mostSheets*b.grid.capacity() - 2)
	}
	for marked < mostMarked && room() < len(s.steps) {
		marked++
	}
	steps := s.first(room())
	b.panels = []panel{{scene{position: s.start}, heading{title: "Start", color: theme.Text}}}
	for run := range slices.Chunk(steps, marked) {
		for i := range run {
			run[i].order = i
		}
		b.panels = append(b.panels, panel{scene: scene{position: run[0].before, steps: run, numbered: marked > 1}})
	}
	end := heading{title: "End", color: theme.Text}
	switch {
	case s.end.Solved():
		end = heading{title: "Solved", color: theme.Good}
	case status == solver.Uncover:
		end = heading{title: "What appears?", color: theme.Accent}
	default:
		b.heading = heading{"These moves do not solve the puzzle", "", theme.Bad}
	}
	if left := len(s.steps) - len(steps); left > 0 {
		b.heading.detail += fmt.Sprintf(" Only steps 1 to %d of %d are drawn.", len(steps), len(s.steps))
		end.title += fmt.Sprintf(" after %d more, not drawn", left)
	}
	b.panels = append(b.panels, panel{scene{position: s.end}, end})
}

func (b *booklet) addSolutions(p solver.Puzzle, solutions []solver.Move) error {
	b.grid = newGrid(b.painter, 0, false)
	shown := min(len(solutions), mostSolutions, b.grid.capacity())
	if shown < len(solutions) {
		b.heading.detail += fmt.Sprintf(" Only the first %d are drawn.", shown)
	}
	for i, m := range solutions[:shown] {
		solved, err := p.Apply(m)
		if err != nil {
			return fmt.Errorf("cannot draw solution %d: %w", i+1, err)
		}
		title := heading{title: fmt.Sprintf("Solution %d", i+1), color: theme.Text}
		b.panels = append(b.panels, panel{scene{position: solved}, title})
	}
	return nil
}

func (b *booklet) pngs() ([][]byte, error) {
	if len(b.panels) == 1 {
		only, err := frame{painter: b.painter, scene: b.panels[0].scene, header: b.heading}.png()
		if err != nil {
			return nil, err
		}
		return [][]byte{only}, nil
	}
	count := ceilDiv(len(b.panels), b.grid.capacity())
	g := b.grid.arrange(ceilDiv(len(b.panels), count))
	pages := slices.Collect(slices.Chunk(b.panels, g.columns*g.rows))
	sheets := make([][]byte, len(pages))
	for i, panels := range pages {
		top := b.heading
		if len(pages) > 1 {
			top.title += fmt.Sprintf("  ·  sheet %d of %d", i+1, len(pages))
		}
		var err error
		if sheets[i], err = b.png(g, top, panels); err != nil {
			return nil, err
		}
	}
	return sheets, nil
}

func (b *booklet) png(g grid, top heading, panels []panel) ([]byte, error) {
	g.rows = ceilDiv(len(panels), g.columns)
	width, height := g.size()
	c := canvas.New(int(max(width, height/mostAspect)), int(max(height, width/mostAspect)), theme.Page)
	defer c.Release()
	for i, p := range panels {
		card := g.card(i)
		c.RoundRect(card, g.padding()*1.5, theme.Panel)
		b.painter.paint(c, g.board(card), p.scene)
		drawLine(c, g.title(card), p.title.title, p.title.color)
		for i, s := range p.scene.steps {
			drawCaption(c, g.caption(card, i), s.number, captionOf(b.painter, s))
		}
	}
	drawHeading(c, g.heading(), top)
	return encode.PNG(c.Image())
}
