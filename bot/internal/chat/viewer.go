package chat

import (
	"slices"
	"strconv"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// The step viewer keeps its position in its buttons, so each copy of it has its
// own, and turning a page writes nothing.

func pageSizes() []int { return []int{1, 2, 4, 8} }

func openViewer(x *exchange, e *entry) error {
	s, err := viewerScreen(x, e, 0, e.kit.StepsAtOnce())
	if err != nil {
		return err
	}
	if x.ev.Origin.Group {
		return x.replies.open(s)
	}
	at := x.replies.newSite()
	x.replies.post(at, s)
	return x.records.remember(func(p *profile) { p.Viewer, p.Viewed = at, e.Code })
}

// A successor is the entry that now stands at a site, where another stood first.
type successor struct {
	Code string `json:"code"`
}

// outdateViewers deals with the step viewers of a board that e has replaced, so that
// nobody follows old steps unawares. The person's latest viewer is edited at once, and
// any other shows a warning at its next tap.
func outdateViewers(x *exchange, e *entry) error {
	if x.replies.answers(e.Site) && !x.ev.Edited {
		return nil
	}
	key := successors + e.Site.Slot
	if last, err := load[successor](x.records, key); err != nil || last != nil && last.Code == e.Code {
		return err
	}
	if err := x.records.saveFor(e.Site.Owner, key, successor{e.Code}); err != nil {
		return err
	}
	known, err := x.records.profile()
	if err != nil || !x.replies.owns(known.Viewer) {
		return err
	}
	viewed, err := x.records.findEntry(known.Viewed)
	if viewed == nil || err != nil || viewed.Site.Slot != e.Site.Slot || viewed.Position.Text == e.Position.Text && viewed.hasMoves() {
		return err
	}
	s := x.replies.newScreen().add(message.Plain, say.New("viewer.old"))
	if e.viewable() {
		if s, err = viewerScreen(x, e, 0, e.kit.StepsAtOnce()); err != nil {
			return err
		}
		s.add(message.Bold, say.New("viewer.follows"))
	}
	edit := s.reply(x.ev.Origin, message.Post)
	edit.Slot, edit.OnlyReplace = known.Viewer.Slot, true
	x.replies.add(edit)
	return x.records.remember(func(p *profile) { p.Viewed = e.Code })
}

// viewable reports whether e has steps that its reply gives away.
func (e *entry) viewable() bool { return e.Intent == toSolve && e.hasMoves() }

// warnIfOld tells a viewer's reader if its reply has come to show another board.
func warnIfOld(x *exchange, s *screen, e *entry) error {
	next, err := load[successor](x.records, successors+e.Site.Slot)
	if next == nil || err != nil {
		return err
	}
	now, err := x.records.findEntry(next.Code)
	if now == nil || err != nil || now.Position.Text == e.Position.Text {
		return err
	}
	s.add(message.Bold, say.New("viewer.old"))
	if now.viewable() {
		s.row(newButton(say.New("button.new_steps"), opViewerAt, now.Code, "0", strconv.Itoa(now.kit.StepsAtOnce())))
	}
	return nil
}

func moveViewer(x *exchange, e *entry, at, size int) error {
	if at < 0 {
		return puzzle.Refuse(say.New("viewer.at_first"))
	}
	if !slices.Contains(pageSizes(), size) {
		return puzzle.ErrExpired
	}
	s, err := viewerScreen(x, e, at, size)
	if err != nil {
		return err
	}
	if err := warnIfOld(x, s, e); err != nil {
		return err
	}
	return x.replies.update(s)
}

// viewerScreen shows the position after at steps, and the next size steps.
func viewerScreen(x *exchange, e *entry, at, size int) (*screen, error) {
	if !e.hasMoves() {
		return nil, puzzle.ErrExpired
	}
	steps := e.kit.Steps(e.Puzzle, e.Answer.Moves)
	at = min(at, len(steps))
	end := min(at+size, len(steps))
	now, err := solver.Replay(e.Puzzle, movesOf(steps[:at]))
	if err != nil {
		return nil, err
	}
	title := say.New("viewer.steps", "First", at+1, "Last", end, "Total", len(steps))
	switch {
	case at == end && now.Solved():
		title = say.New("viewer.solved")
	case at == end:
		title = say.New("viewer.ended")
	case at+1 == end:
		title = say.New("viewer.step", "Number", end, "Total", len(steps))
	}
	s := x.replies.newScreen().add(message.Bold, title).add(message.Plain, numbered(steps[at:end], at+1))
	if end == len(steps) && e.Answer.Status == solver.Uncover {
		s.add(message.Bold, e.offer().Question).add(message.Plain, say.New("viewer.answer"))
	}

	to := func(label say.Text, at, size int, tag string) button {
		return newButton(label, opViewerAt, e.Code, strconv.Itoa(at), strconv.Itoa(size), tag)
	}
	back, next := to(say.New("button.back"), max(at-size, 0), size, "b"), to(say.New("button.next"), end, size, "n")
	if at == 0 {
		back = to(back.label, -1, size, "b")
	}
	if at == end {
		next = to(say.New("button.start_over"), 0, size, "n")
	}
	s.row(back.withKeys("ArrowLeft"), next.withKeys("ArrowRight").asMain())
	var sizes []button
	for _, n := range pageSizes() {
		label := say.New("button.per_page", "Steps", n)
		if n == size {
			label = say.Join("", say.Verbatim("✓"), label)
		}
		sizes = append(sizes, to(label, at, n, "p"))
	}
	s.row(sizes...)
	if e.kit.ReadPicture != nil {
		different := newButton(say.New("button.different"), opDifferent, e.Code)
		if x.ev.Origin.Group { // In private, the screenshot can just be sent.
			different = different.withForm(message.PuzzleForm)
		}
		s.row(different)
	}
	pic := newPicture(x, s, e.Position.Look, "step", title)
	pic.FirstStep = at + 1
	return s, pic.frame(now, movesOf(steps[at:end]))
}

func movesOf(steps []puzzle.Step) []solver.Move {
	var moves []solver.Move
	for _, step := range steps {
		moves = append(moves, step.Moves...)
	}
	return moves
}
