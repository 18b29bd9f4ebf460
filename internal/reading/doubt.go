package reading

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// A Doubt is a reason to think that the writer meant another puzzle. It is what
// [solver.Reading.Doubts] holds.
type Doubt struct {
	// Text says in whole sentences what was left unexplained or assumed.
	Text say.Text
	// Documented says that the text is in the clean format or a documented form,
	// whose meaning scripts rely on: the command line warns, and goes on.
	Documented bool
	// Assumes is the answer that this reading takes for granted, if the person's
	// answer can be remembered and settles the doubt.
	Assumes Preference
	// Instead are the readings that the writer may have meant.
	Instead []solver.Reading
}

func (d *Doubt) Error() string { return d.Text.String() }

// Unwrap lets [say.Cause] find the text.
func (d *Doubt) Unwrap() error { return d.Text.Err() }

// A Preference is an answer that holds for a person's later messages too. Both
// of its words are stored, so they never change.
type Preference struct {
	Topic, Answer string
}

// The answers to which end of a tube a level file lists first.
var (
	TopFirst    = Preference{"file-order", "top-first"}
	BottomFirst = Preference{"file-order", "bottom-first"}
)

// The answers to how much a move carries, in a game whose name speaks of balls.
var (
	PoursRuns = Preference{"ball-game", "water"}
	MovesOne  = Preference{"ball-game", "ball"}
)

// LeftOut is the doubt about a part of the text that a reading does not explain.
// It is documented if that may well be a title or talk.
func LeftOut(part string, documented bool) Doubt {
	const longest = 60
	if runes := []rune(strings.TrimSpace(part)); len(runes) > longest {
		part = string(runes[:longest]) + "…"
	}
	return Doubt{Text: say.New("text.doubt_left_out", "Line", strconv.Quote(strings.TrimSpace(part))), Documented: documented}
}

// Stands reports whether r may be answered with no more than a warning: all of
// its doubts, if it has any, are documented.
func Stands(r solver.Reading) bool {
	return !slices.ContainsFunc(Doubts(r), func(d Doubt) bool { return !d.Documented })
}

// Doubted returns r with more doubts.
func Doubted(r solver.Reading, doubts ...Doubt) solver.Reading {
	for _, d := range doubts {
		r.Doubts = append(slices.Clip(r.Doubts), &d)
	}
	return r
}

// Doubts returns r's doubts. Any other error among them is a plain doubt.
func Doubts(r solver.Reading) []Doubt {
	var doubts []Doubt
	for _, err := range r.Doubts {
		d, ok := errors.AsType[*Doubt](err)
		if !ok {
			d = &Doubt{Text: say.Cause(err)}
		}
		doubts = append(doubts, *d)
	}
	return doubts
}

// WithoutAlternatives returns r with its doubts, but nothing offered instead.
func WithoutAlternatives(r solver.Reading) solver.Reading {
	doubts := Doubts(r)
	for i := range doubts {
		doubts[i].Instead = nil
	}
	r.Doubts = nil
	return Doubted(r, doubts...)
}
