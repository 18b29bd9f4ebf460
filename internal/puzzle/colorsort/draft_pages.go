package colorsort

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/colorsort/amend"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// The first word of each key's input, and what follows it. Tubes count from 0,
// and a span is the cells from one index to another, counted from a tube's top.
// A page of many keys takes its number last. They stand in old buttons, so they stay.
const (
	toTubes       = "e"
	toTube        = "t" // tube
	toColors      = "c" // tube, span
	toNewColors   = "n" // tube, span
	toSetCell     = "s" // tube, span, and the colour's index, or none to clear the span
	toObstacle    = "o" // tube, then see draft_obstacles.go
	toSize        = "z" // tube, and the size to set it
	toRemoveTube  = "d" // tube
	toAddTube     = "a"
	toRules       = "r" // the rule to turn on or off, if any
	toHeight      = "h" // the height to set it
	toRepair      = "p" // fingerprint
	toAnswerRules = "q" // the rules
)

// The limits of a board.
const (
	maxTubes = 64
	maxCells = 16
)

var key = puzzle.NewAction

func back(input ...any) puzzle.Action { return key(say.New("button.back"), input...) }

// numberKeys returns a key for each number from first to last, whose input ends
// with that number plus offset.
func numberKeys(first, last, offset int, input ...any) (keys []puzzle.Action) {
	for n := first; n <= last; n++ {
		keys = append(keys, key(say.Verbatim(strconv.Itoa(n)), append(slices.Clip(input), n+offset)...))
	}
	return keys
}

func ticked(label say.Text, on bool) say.Text {
	if on {
		return say.Join(" ", say.Verbatim("✓"), label)
	}
	return label
}

// A press is one key being followed: the board, and the page that comes of it.
type press struct {
	puzzle.Page
	subject puzzle.Subject
	draft   colorsort.Draft
	input   []string
	// tube is the one that the page is about, or -1, and ringed is its cell, if any.
	tube   int
	ringed []colorsort.Cell
}

func (p *press) number(i int) int { return puzzle.Number(p.input, i) }

// change notes that the draft has been changed.
func (p *press) change() {
	p.Changed = amended(p.subject, p.draft)
	p.subject, p.draft = *p.Changed, draftOf(*p.Changed)
}

func (drafter) Press(desk puzzle.Desk, s puzzle.Subject, input []string) (page puzzle.Page, err error) {
	if len(input) == 0 {
		input = []string{toTubes}
	}
	p := &press{subject: s, draft: draftOf(s), input: input, tube: -1}
	if err := p.follow(desk); err != nil {
		return page, err
	}
	if p.Final { // the person may have answered under another picture meanwhile
		if err := recallStackRules(desk, p.Changed, ""); err != nil {
			return page, err
		}
	}
	if p.ringed != nil {
		p.draft.Suspects = p.ringed
	}
	p.Sketch, err = Sketch(p.draft, p.subject.Position.Look)
	p.Sketch.Title, p.Sketch.Detail = say.Text{}, say.Text{} // the message's own text says more
	p.Sketch.Painter = lifting(p.Sketch.Painter, p.tube)
	return p.Page, err
}

func (p *press) follow(desk puzzle.Desk) error {
	switch p.input[0] {
	case toTubes:
		p.showTubes(p.number(1))
	case toAddTube:
		if len(p.draft.Tubes) >= maxTubes {
			return puzzle.Refuse(say.New("draft.most_tubes", "Limit", maxTubes))
		}
		p.draft.Tubes = append(p.draft.Tubes, colorsort.Tube{})
		p.change()
		p.showTubes(0)
	case toRules:
		return p.rules(desk)
	case toHeight:
		p.height()
	case toRepair:
		return p.repair()
	case toAnswerRules:
		rules := p.input[len(p.input)-1]
		if !slices.Contains(editor{}.Variants(), rules) {
			return puzzle.ErrExpired
		}
		p.Changed, p.Final = &p.subject, true
		return answerRules(desk, &p.subject, rules)
	default:
		return p.followTube()
	}
	return nil
}

func (p *press) followTube() error {
	if p.tube = p.number(1); p.tube < 0 || p.tube >= len(p.draft.Tubes) {
		return puzzle.ErrExpired
	}
	switch p.input[0] {
	case toTube:
		p.showTube(p.number(2))
	case toColors, toNewColors, toSetCell:
		return p.followSpan()
	case toObstacle:
		return p.obstacle()
	case toSize:
		p.size()
	case toRemoveTube:
		if len(p.draft.Tubes) == 1 {
			return puzzle.Refuse(say.New("draft.last_tube"))
		}
		p.subject.Position.Look = rowsWithout(p.subject.Position.Look, p.tube)
		p.draft = amend.WithoutTube(p.draft, p.tube)
		p.change()
		p.showTubes(0)
	default:
		return puzzle.ErrExpired
	}
	return nil
}

// rowsWithout takes a tube out of the row that it stands in.
func rowsWithout(look puzzle.Look, tube int) puzzle.Look {
	look.Rows = slices.Clone(look.Rows)
	for i := range look.Rows {
		if tube -= look.Rows[i]; tube < 0 {
			look.Rows[i]--
			break
		}
	}
	look.Rows = slices.DeleteFunc(look.Rows, func(tubes int) bool { return tubes == 0 })
	return look
}

func (p *press) showTubes(page int) {
	p.Prompt, p.Resting, p.tube = say.New("draft.pick_tube"), true, -1
	p.Keys = puzzle.Grid(numberKeys(1, len(p.draft.Tubes), -1, toTube), 4, 5, page, toTubes)
	p.Keys = append(p.Keys, []puzzle.Action{key(say.New("button.add_tubes", "Count", 1), toAddTube), key(say.New("button.rules"), toRules)})
}

func (p *press) showTube(page int) {
	t, colors, label := p.tube, p.draft.Tubes[p.tube].Colors, colorKeyLabels(p.draft, p.subject.Position.Look)
	var cells []puzzle.Action
	if len(colors) < cmp.Or(p.draft.Tubes[t].Size, p.draft.Height) {
		cells = append(cells, key(say.New("button.add_on_top"), toColors, t, 0, 0))
	}
	for i, color := range colors {
		cells = append(cells, key(say.Join(". ", say.Verbatim(strconv.Itoa(i+1)), label(color)), toColors, t, i, i+1))
	}
	p.Prompt = say.New("draft.pick_cell", "Tube", t+1)
	p.Keys = append(puzzle.Grid(cells, 3, 3, page, toTube, t),
		[]puzzle.Action{key(say.New("button.obstacle"), toObstacle, t), key(say.New("button.size"), toSize, t)},
		[]puzzle.Action{key(say.New("button.remove_tube"), toRemoveTube, t), back(toTubes)})
}

func (p *press) followSpan() error {
	tube, from, to := &p.draft.Tubes[p.tube], p.number(2), p.number(3)
	colors, own := offeredColors(p.draft, p.subject.Position.Look)
	switch choice := p.number(4); {
	case from < 0 || to < from || to > len(tube.Colors) || p.input[0] == toSetCell && choice >= len(colors):
		return puzzle.ErrExpired
	case p.input[0] != toSetCell:
		p.showColors(from, to, colors, own)
		return nil
	case choice < 0:
		amend.Splice(tube, from, to)
	case from == to && len(tube.Colors) >= maxCells:
		return puzzle.Refuse(say.New("draft.most_cells", "Limit", maxCells))
	default:
		amend.Splice(tube, from, to, colors[choice])
	}
	p.change()
	p.Final = p.subject.Puzzle != nil // the colours add up, so that was the slip
	p.showTubes(0)
	return nil
}

// showColors asks what belongs in a span: one of the first own colours, or on a
// second page one of the rest.
func (p *press) showColors(from, to int, colors []string, own int) {
	t, cells, label := p.tube, len(p.draft.Tubes[p.tube].Colors), colorKeyLabels(p.draft, p.subject.Position.Look)
	var keys, last []puzzle.Action
	for i, color := range colors {
		keys = append(keys, key(label(color), toSetCell, t, from, to, i))
	}
	p.Prompt = say.New("draft.pick_new_color", "Tube", t+1)
	if from < to {
		p.Prompt = say.New("draft.pick_color", "Tube", t+1, "Cell", from+1)
		p.ringed = []colorsort.Cell{{Tube: t, Level: cells - to}}
		last = append(last, key(say.New("button.remove_cell"), toSetCell, t, from, to), key(say.New("button.add_below"), toColors, t, to, to))
	}
	if p.input[0] == toNewColors {
		keys = keys[own:]
	} else if keys = keys[:own]; own < len(colors) {
		keys = append(keys, key(say.New("button.new_color"), toNewColors, t, from, to))
	}
	p.Keys = append(puzzle.Grid(keys, 4, 4, p.number(4), p.input[0], t, from, to), append(last, back(toTube, t)))
}

func (p *press) size() {
	tube := &p.draft.Tubes[p.tube]
	if size := p.number(2); 1 <= size && size <= maxCells {
		tube.Size = size
		if size == p.draft.Height {
			tube.Size = 0
		}
		p.change()
		p.showTubes(0)
		return
	}
	p.Prompt = say.New("draft.pick_size", "Tube", p.tube+1)
	p.Keys = append(puzzle.Grid(numberKeys(1, maxCells, 0, toSize, p.tube), 4, 4, 0), []puzzle.Action{back(toTube, p.tube)})
}

func (p *press) height() {
	if height := p.number(1); 2 <= height && height <= maxCells {
		p.draft.Height = height
		p.change()
		p.showTubes(0)
		return
	}
	p.Prompt = say.New("draft.pick_height")
	p.Keys = append(puzzle.Grid(numberKeys(2, maxCells, 0, toHeight), 4, 5, 0), []puzzle.Action{back(toRules)})
}

func (p *press) rules(desk puzzle.Desk) error {
	switch rule := p.input[len(p.input)-1]; rule {
	case string(colorsort.Water), string(colorsort.Ball):
		p.draft.Rules = colorsort.Rules(rule)
		p.change()
		if err := chooseRules(desk, p.Changed, rule); err != nil {
			return err
		}
	case "repeats":
		p.draft.Repeats = !p.draft.Repeats
		p.change()
	case "drain":
		p.draft.Drain = !p.draft.Drain
		p.change()
	}
	d := p.draft
	p.Prompt = say.New("draft.pick_rules")
	p.Keys = [][]puzzle.Action{
		{
			key(ticked(say.New("button.water_rules"), d.Rules != colorsort.Ball), toRules, colorsort.Water),
			key(ticked(say.New("button.ball_rules"), d.Rules == colorsort.Ball), toRules, colorsort.Ball),
		},
		{key(ticked(say.New("button.repeats"), d.Repeats), toRules, "repeats")},
		{key(ticked(say.New("button.drain"), d.Drain), toRules, "drain")},
		{key(say.New("button.height", "Height", d.Height), toHeight), back(toTubes)},
	}
	return nil
}

func (p *press) repair() error {
	before := p.draft
	for _, r := range amend.Repairs(before) {
		if fingerprint(r) == p.input[len(p.input)-1] {
			p.draft = r.Draft
			p.change()
			p.Changed.Notes, p.Final = append(p.Changed.Notes, changes(before, r.Draft)...), true
			return nil
		}
	}
	return puzzle.ErrExpired
}
