package chat

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/narrate"
	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
)

func pageSizes() []int { return []int{1, 2, 4, 8} }

// The step viewer keeps its position in its buttons, so each copy of it has its
// own, and a press writes nothing.

func (t *turn) openViewer(e *entry) error {
	if e.Answer == nil {
		return errExpired
	}
	s, err := viewerScreen(e, 0, narrate.TermsFor(e.puzzle).StepsAtOnce)
	if err != nil {
		return err
	}
	return t.open(s)
}

func (t *turn) moveViewer(e *entry, at, size int) error {
	if at < 0 {
		return refusal("This is the first step.")
	}
	if !slices.Contains(pageSizes(), size) {
		return errExpired
	}
	s, err := viewerScreen(e, at, size)
	if err != nil {
		return err
	}
	return t.update(s)
}

// viewerScreen shows the position after at steps, and the next size steps.
func viewerScreen(e *entry, at, size int) (screen, error) {
	if e.Answer == nil || len(e.Answer.Moves) == 0 {
		return screen{}, errExpired
	}
	steps := narrate.Steps(e.puzzle, e.Answer.Moves)
	at = min(at, len(steps))
	end := min(at+size, len(steps))
	now, err := solver.Replay(e.puzzle, movesOf(steps[:at]))
	if err != nil {
		return screen{}, err
	}

	var s screen
	title := fmt.Sprintf("Steps %d–%d of %d", at+1, end, len(steps))
	switch {
	case at == end && now.Solved():
		title = "Solved! That was the last step."
	case at == end:
		title = "That was the last step."
	case at+1 == end:
		title = fmt.Sprintf("Step %d of %d", end, len(steps))
	}
	s.add(message.Bold, title)
	s.add(message.Plain, numbered(steps[at:end], at+1))
	opts := e.Position.Look.options()
	opts.FirstStep = at + 1
	png, err := render.Frame(now, movesOf(steps[at:end]), opts)
	if err != nil {
		return screen{}, err
	}
	s.picture("step", title, png)

	to := func(label string, at, size int, tag string) message.Button {
		return button(label, opViewerAt, e.code, strconv.Itoa(at), strconv.Itoa(size), tag)
	}
	back, next := to("Back", max(at-size, 0), size, "b"), to("Next", end, size, "n")
	if at == 0 {
		back = to("Back", -1, size, "b")
	}
	if at == end {
		next = to("Start over", 0, size, "n")
	}
	s.row(back.WithKeys("ArrowLeft"), next.WithKeys("ArrowRight"))
	var sizes []message.Button
	for _, n := range pageSizes() {
		label := fmt.Sprintf("%d/page", n)
		if n == size {
			label = "✓" + label
		}
		sizes = append(sizes, to(label, at, n, "p"))
	}
	s.row(sizes...)
	if _, ok := e.board(); ok {
		s.row(button("Mine looks different", opDifferent, e.code))
	}
	return s, nil
}

func movesOf(steps []narrate.Step) []solver.Move {
	var moves []solver.Move
	for _, step := range steps {
		moves = append(moves, step.Moves...)
	}
	return moves
}

func (t *turn) animate(e *entry) error {
	if e.Answer == nil || len(e.Answer.Moves) == 0 {
		return errExpired
	}
	gif, err := render.Animation(e.puzzle, e.Answer.Moves, e.Position.Look.options())
	if err != nil {
		return err
	}
	var s screen
	s.add(message.Plain, verdict(e))
	s.files = []message.File{{Type: message.Animation, Name: "solution.gif", Alt: "The solution, move by move", Data: gif}}
	return t.open(s)
}
