package amend

import (
	"cmp"
	"errors"
	"slices"

	"github.com/unstuck/unstuck/solver/colorsort"
)

// clone returns a draft whose tubes may be changed. It has no suspects, since a
// change answers them.
func clone(d colorsort.Draft) colorsort.Draft {
	d.Tubes, d.Suspects = slices.Clone(d.Tubes), nil
	for t := range d.Tubes {
		tube := &d.Tubes[t]
		tube.Colors, tube.Covered = slices.Clone(tube.Colors), slices.Clone(tube.Covered)
	}
	return d
}

func size(d colorsort.Draft, t int) int { return cmp.Or(d.Tubes[t].Size, d.Height) }

// Splice replaces cells i to j of a tube with colours that are in view.
func Splice(tube *colorsort.Tube, i, j int, colors ...string) {
	tube.Colors = slices.Replace(tube.Colors, i, j, colors...)
	if i < len(tube.Covered) {
		tube.Covered = slices.Replace(tube.Covered, i, min(j, len(tube.Covered)), make([]bool, len(colors))...)
	}
}

// WithoutTube removes tube t and renumbers the conditions that name later ones.
// A barrier that waited for t alone goes with it.
func WithoutTube(d colorsort.Draft, t int) colorsort.Draft {
	d = clone(d)
	d.Tubes = slices.Delete(d.Tubes, t, t+1)
	renumbered := func(n int) int {
		if n > t {
			return n - 1
		}
		return n
	}
	for i := range d.Tubes {
		barrier := &d.Tubes[i].Barrier
		old := barrier.Until
		barrier.Until.Tubes = nil
		for _, n := range old.Tubes {
			if n != t {
				barrier.Until.Tubes = append(barrier.Until.Tubes, renumbered(n))
			}
		}
		if old.Key != nil {
			barrier.Until.Key = &colorsort.Cell{Tube: renumbered(old.Key.Tube), Level: old.Key.Level}
		}
		if old.Key != nil && old.Key.Tube == t || len(old.Tubes) > 0 && barrier.Until.Tubes == nil {
			*barrier = colorsort.Barrier{}
		}
	}
	return d
}

// parseTube reads one line of the clean format, whether or not it adds up.
func parseTube(line string) (colorsort.Tube, bool) {
	// The second tube gives the draft a height, and keeps it from being valid.
	_, err := colorsort.Parse(line + "\nx y y")
	invalid, ok := errors.AsType[*colorsort.BoardError](err)
	if !ok || len(invalid.Draft.Tubes) != 2 {
		return colorsort.Tube{}, false
	}
	return invalid.Draft.Tubes[0], true
}
