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
// own, and a press writes nothing.

func pageSizes() []int { return []int{1, 2, 4, 8} }

func openViewer(x *exchange, e *entry) error {
	s, err := viewerScreen(x, e, 0, e.kit.StepsAtOnce())
	if err != nil {
		return err
	}
	return x.replies.open(s)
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
	return x.replies.update(s)
}

func (e *entry) hasMoves() bool { return e.Answer != nil && len(e.Answer.Moves) > 0 }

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
		s.row(newButton(say.New("button.different"), opDifferent, e.Code))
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

func animate(x *exchange, e *entry) error {
	if !e.hasMoves() {
		return puzzle.ErrExpired
	}
	s := x.replies.newScreen().add(message.Plain, verdict(e))
	if err := newPicture(x, s, e.Position.Look, "solution", say.New("solution.animation")).animation(e.Puzzle, e.Answer.Moves); err != nil {
		return err
	}
	return x.replies.open(s)
}
