package draw

import (
	"fmt"
	"slices"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/encode"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

const (
	// maxSheets is how many pictures one chat message can carry.
	maxSheets = 10
	// maxSolutions is how many arrangements of a puzzle are worth a look.
	maxSolutions = 12
)

// Sheet draws the result of solving p as PNG files: the start, each step and
// the end, or for a result without moves the puzzle under its verdict. A long
// solution goes on over further sheets. There are never more than ten: past
// that, each position shows several steps, and if some must still be left out
// the sheets say which.
func Sheet(kit *puzzle.Kit, p solver.Puzzle, res solver.Result, opts Options) ([][]byte, error) {
	story, err := newStory(kit, p, res.Moves, opts)
	if err != nil {
		return nil, err
	}
	b, err := newBooklet(kit, story, res)
	if err != nil {
		return nil, err
	}
	return b.pngs()
}

// smallestOnPhone is the fewest points that a phone may give to each pixel of a
// painter's smallest size. A label in a cell is then about 7 points high.
const smallestOnPhone = 0.42

// Overview draws the one picture that answers a puzzle on a phone. That is the
// whole [Sheet] if its positions stay legible at a phone's width, and otherwise
// a frame with the first steps.
func Overview(kit *puzzle.Kit, p solver.Puzzle, res solver.Result, opts Options) (png []byte, whole bool, err error) {
	story, err := newStory(kit, p, res.Moves, opts)
	if err != nil {
		return nil, false, err
	}
	b, err := newBooklet(kit, story, res)
	if err != nil {
		return nil, false, err
	}
	if len(res.Moves) > 0 && !b.suitsPhone() {
		first := story.opening(kit.StepsAtOnce(), opts)
		png, err = first.png()
		return png, len(first.scene.Steps) == len(story.steps), err
	}
	sheets, err := b.pngs()
	if err != nil {
		return nil, false, err
	}
	return sheets[0], len(sheets) == 1, nil
}

// suitsPhone reports whether the panels are legible on one sheet that leaves its
// buttons in reach.
func (b *booklet) suitsPhone() bool {
	g := b.grid.arrange(len(b.panels))
	width, height := g.size()
	return len(b.panels) <= b.grid.capacity() && g.zoom*min(phoneWidth/width, 2*phoneHeight/height) >= smallestOnPhone
}

func newBooklet(kit *puzzle.Kit, s story, res solver.Result) (b *booklet, err error) {
	b = &booklet{artist: s.artist, heading: verdict(kit.Summary(s.start, res), res)}
	switch {
	case len(res.Solutions) > 0:
		err = b.addSolutions(s.start, res.Solutions)
	case len(res.Moves) > 0:
		b.addSteps(s, res.Status)
	default:
		b.panels = []panel{{scene: puzzle.Scene{Position: s.start}}}
	}
	return b, err
}

func verdict(summary puzzle.Summary, res solver.Result) heading {
	switch {
	case res.Status == solver.AlreadySolved:
		return heading{say.New("picture.already_solved"), say.New("picture.nothing_to_move"), theme.Good}
	case res.Status == solver.Unsolvable:
		return heading{say.New("picture.no_solution"), say.New("picture.proved_unsolvable"), theme.Bad}
	case res.Status == solver.GaveUp:
		return heading{say.New("picture.no_answer"), say.New("picture.gave_up"), theme.Accent}
	case res.Status == solver.Uncover && len(res.Moves) == 0:
		return heading{say.New("picture.which_on_top"), say.New("picture.depends_on_hidden"), theme.Text}
	case res.Status == solver.Uncover:
		h := heading{say.New("picture.uncover", "Length", summary.Length), say.New("picture.then_look"), theme.Text}
		if res.Gamble {
			h.detail = say.New("picture.gamble")
		}
		return h
	case len(res.Solutions) > 0 && res.Optimal:
		return heading{summary.Length, say.New("picture.no_others"), theme.Text}
	case len(res.Solutions) > 0:
		return heading{summary.Length, say.New("picture.maybe_others"), theme.Text}
	case len(res.Moves) == 0:
		return heading{}
	}
	h := heading{say.New("picture.solved_in", "Length", summary.Length), say.New("picture.unproved"), theme.Text}
	switch {
	case res.Optimal && !summary.Minimised.IsZero():
		h.detail = say.New("picture.shortest_at", "Length", summary.Minimised)
	case res.Optimal:
		h.detail = say.New("picture.shortest")
	case res.LowerBound > 0:
		h.detail = say.New("picture.unproved_bound", "Bound", res.LowerBound)
	}
	return h
}

// A panel is one position on a sheet, under its steps' captions or a title.
type panel struct {
	scene puzzle.Scene
	title heading
}

// A booklet is all the sheets of one result.
type booklet struct {
	artist
	heading heading
	panels  []panel
	grid    grid
}

func (b *booklet) addSteps(s story, status solver.Status) {
	// A panel marks as few steps as the number of sheets allows.
	short, marked := b.caption(s.first(1)[0]).short(), 1
	room := func() int {
		b.grid = newGrid(b.Painter, marked, short)
		return marked * (maxSheets*b.grid.capacity() - 2)
	}
	for marked < maxMarked && room() < len(s.steps) {
		marked++
	}
	steps := s.first(room())
	b.panels = []panel{{puzzle.Scene{Position: s.start}, heading{title: say.New("picture.start"), color: theme.Text}}}
	for run := range slices.Chunk(steps, marked) {
		for i := range run {
			run[i].Index = i
		}
		b.panels = append(b.panels, panel{scene: puzzle.Scene{Position: run[0].Before, Steps: run, Numbered: marked > 1}})
	}
	end := heading{title: say.New("picture.end"), color: theme.Text}
	switch {
	case s.end.Solved():
		end = heading{title: say.New("picture.solved"), color: theme.Good}
	case status == solver.Uncover:
		end = heading{title: say.New("picture.what_appears"), color: theme.Accent}
	default:
		b.heading = heading{title: say.New("picture.not_solved"), color: theme.Bad}
	}
	if left := len(s.steps) - len(steps); left > 0 {
		b.heading.detail = say.Join(" ", b.heading.detail, say.New("picture.only_steps", "Last", len(steps), "Total", len(s.steps)))
		end.title = say.New("picture.after_more", "Title", end.title, "Count", left)
	}
	b.panels = append(b.panels, panel{puzzle.Scene{Position: s.end}, end})
}

func (b *booklet) addSolutions(p solver.Puzzle, solutions []solver.Move) error {
	b.grid = newGrid(b.Painter, 0, false)
	shown := min(len(solutions), maxSolutions, b.grid.capacity())
	if shown < len(solutions) {
		b.heading.detail = say.Join(" ", b.heading.detail, say.New("picture.only_solutions", "Shown", shown))
	}
	for i, m := range solutions[:shown] {
		solved, err := p.Apply(m)
		if err != nil {
			return fmt.Errorf("cannot draw solution %d: %w", i+1, err)
		}
		title := heading{title: say.New("picture.solution", "Number", i+1), color: theme.Text}
		b.panels = append(b.panels, panel{puzzle.Scene{Position: solved}, title})
	}
	return nil
}

func (b *booklet) pngs() ([][]byte, error) {
	if len(b.panels) == 1 {
		only, err := frame{artist: b.artist, scene: b.panels[0].scene, header: b.heading}.png()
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
			top.title = say.Join("  ·  ", top.title, say.New("picture.sheet", "Number", i+1, "Total", len(pages)))
		}
		width, height := g.size()
		err := b.ask((len(pages) - i) * int(width*height))
		if err != nil {
			return nil, err
		}
		if sheets[i], err = b.png(g, top, panels); err != nil {
			return nil, err
		}
	}
	return sheets, nil
}

func (b *booklet) png(g grid, top heading, panels []panel) ([]byte, error) {
	g.rows = ceilDiv(len(panels), g.columns)
	width, height := g.size()
	c := canvas.New(int(max(width, height/maxAspect)), int(max(height, width/maxAspect)), theme.Page)
	defer c.Release()
	for i, p := range panels {
		box := g.panel(i)
		c.RoundRect(box, g.padding()*1.5, theme.Panel)
		b.Paint(c, g.board(box), p.scene)
		drawLine(c, g.title(box), b.Say(p.title.title), p.title.color)
		for i, s := range p.scene.Steps {
			drawCaption(c, g.caption(box, i), s.Number, b.caption(s))
		}
	}
	b.drawHeading(c, g.heading(), top)
	return encode.PNG(c.Image())
}
