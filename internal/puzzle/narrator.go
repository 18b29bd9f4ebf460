package puzzle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// A Narrator has the words for one kind of puzzle. Each field stands behind the
// Kit method of its name, which has a default for it.
type Narrator struct {
	Label, NoSolution, Unit say.Text
	Illegal                 func(why say.Text) say.Text
	StepsAtOnce             int
	Length                  func(moves int) say.Text
	Steps                   func(p solver.Puzzle, moves []solver.Move) []Step
	Summary                 func(p solver.Puzzle, res solver.Result) Summary
	Arrangement             func(p solver.Puzzle, solution solver.Move) Arrangement
	// PicturedSteps replaces Steps in [Kit.As], and says where each piece is.
	PicturedSteps func(p solver.Puzzle, moves []solver.Move) []Step
}

// A Step is a run of moves that people think of as one.
type Step struct {
	Moves []solver.Move
	// Text is one short line, without the step's number.
	Text say.Text
}

// A Summary is what there is to say of a result besides its steps.
type Summary struct {
	// Length is such as "17 steps" or "8 pushes, 33 moves", and empty for a
	// result without moves.
	Length say.Text
	// Minimised is the part of Length that the search makes least, such as
	// "8 pushes". It is empty if that is all of it.
	Minimised say.Text
	// Legend explains the labels in the pictures. It may be empty.
	Legend say.Text
	// Copy is the solution in a form that other programs accept, if the kind
	// has one.
	Copy string
}

// An Arrangement tells one solution of a puzzle that is laid out in one move.
type Arrangement struct {
	Rows []say.Text
	// Hint gives away only where to start.
	Hint say.Text
}

// Label returns the kind's title in the reader's language.
func (k *Kit) Label() say.Text {
	if k.Narrator.Label.IsZero() {
		return say.Verbatim(k.Title)
	}
	return k.Narrator.Label
}

// NoSolution is the verdict on a puzzle that is proved to have none.
func (k *Kit) NoSolution() say.Text {
	if k.Narrator.NoSolution.IsZero() {
		return say.New("narrate.no_solution")
	}
	return k.Narrator.NoSolution
}

// Unit is the plural of what [Kit.Length] counts.
func (k *Kit) Unit() say.Text {
	if k.Narrator.Unit.IsZero() {
		return say.New("race.moves")
	}
	return k.Narrator.Unit
}

// Illegal makes a sentence of the error of an illegal move.
func (k *Kit) Illegal(err error) say.Text {
	if k.Narrator.Illegal == nil {
		return say.Cause(err).Sentence()
	}
	return k.Narrator.Illegal(say.Cause(err))
}

// StepsAtOnce is how many steps one picture marks and stays easy to follow.
// Four are about what people keep in mind while they switch to the game.
func (k *Kit) StepsAtOnce() int { return cmp.Or(k.Narrator.StepsAtOnce, 4) }

// Length counts in the unit that the kind's solver minimises: "1 move", "2 pushes".
func (k *Kit) Length(moves int) say.Text {
	if k.Narrator.Length == nil {
		return CountMoves(moves)
	}
	return k.Narrator.Length(moves)
}

// Steps groups the moves played from p into steps. Every move is in exactly
// one step, in order, even if it is illegal.
func (k *Kit) Steps(p solver.Puzzle, moves []solver.Move) []Step {
	if k.Narrator.Steps == nil {
		return PlainSteps(moves)
	}
	return k.Narrator.Steps(p, moves)
}

// Summary sums up the result of solving p.
func (k *Kit) Summary(p solver.Puzzle, res solver.Result) Summary {
	switch {
	case k.Narrator.Summary != nil:
		return k.Narrator.Summary(p, res)
	case len(res.Solutions) > 0:
		return Summary{Length: say.New("narrate.solutions", "Count", len(res.Solutions))}
	case len(res.Moves) > 0:
		return Summary{Length: CountSteps(len(res.Moves))}
	}
	return Summary{}
}

// Arrangement tells one of a result's Solutions.
func (k *Kit) Arrangement(p solver.Puzzle, solution solver.Move) Arrangement {
	if k.Narrator.Arrangement == nil {
		return Arrangement{}
	}
	return k.Narrator.Arrangement(p, solution)
}

// PlainSteps makes a step of each move, in the move's own notation.
func PlainSteps(moves []solver.Move) []Step {
	steps := make([]Step, len(moves))
	for i, m := range moves {
		steps[i] = Step{Moves: moves[i : i+1 : i+1], Text: say.Verbatim(shorten(string(m), longestMove))}
	}
	return steps
}

// CountMoves returns such as "1 move".
func CountMoves(n int) say.Text { return say.New("narrate.moves", "Count", n) }

// CountSteps returns such as "2 steps".
func CountSteps(n int) say.Text { return say.New("narrate.steps", "Count", n) }

// Legend explains those of the colours' labels that people would not guess.
func Legend(colors []string) say.Text {
	var entries []string
	for name, label := range ObscureLabels(colors) {
		entries = append(entries, label+" = "+Name(name))
	}
	slices.Sort(entries)
	return say.Verbatim(strings.Join(entries, ", "))
}

// Heading returns such as "left 2", for a direction's English name.
func Heading(way string, squares int) say.Text {
	switch way {
	case "left":
		return say.New("narrate.left", "Squares", squares)
	case "right":
		return say.New("narrate.right", "Squares", squares)
	case "up":
		return say.New("narrate.up", "Squares", squares)
	}
	return say.New("narrate.down", "Squares", squares)
}
