package uncover

import (
	"github.com/unstuck/unstuck/solver/colorsort/internal/obstacle"
	"github.com/unstuck/unstuck/solver/colorsort/internal/search"
)

// Two routes that uncover as many cells can differ in how well the later rounds go.
// A rehearsal plays those out on one colouring, greedily and seeing only what a player
// would, until the level is known or stuck. It is a guess, so it only ranks routes.
//
// It is for classic tubes, where a position comes down to each tube's top run, as in
// the border search of package search. A colour needs a tube to itself when its top
// runs overflow the room on the mixed tubes that have it on top.
//
//	r r b .
//	? ? ? .
//	1 2 3 4     (part of a board, in tubes of 2)
//
// Clearing tube 1 makes red need the spare tube, and then clearing tube 2 is free. So
// a rehearsed round uncovers two cells here, and the next begins by looking at them.

// What a rehearsal charges, in cells uncovered. Tuned on levels of 12 colours.
const (
	roundCost   = 1.2
	deadEndCost = 1
)

// A sketch is a rehearsal's position.
type sketch struct {
	// under counts the cells beneath each tube's top run, or all of them in a blind tube.
	under [search.MaxTubes]int8
	top   [search.MaxTubes]byte
	// overflow is, by colour, the cells of its top runs less the room for them.
	overflow [search.MaxTubes]int16
	// blind has a bit for each tube that shows a hidden cell, and uncovered counts those.
	blind     uint64
	uncovered int
	// spare is the tubes without a border less the colours that need one.
	spare int
}

type rehearsal struct {
	tubes, height int
	cells         [search.MaxTubes][search.MaxHeight]byte
	hidden        [search.MaxTubes]uint16 // a bit a level
}

// play returns the cells that the rounds after a route uncover, less their cost.
func (r *rehearsal) play(end [][]byte, colors []byte) (worth float64) {
	var s sketch
	left := len(colors)
	for t, cells := range end {
		r.hidden[t] = 0
		for level, c := range cells {
			if c == obstacle.Unknown {
				c, colors = colors[0], colors[1:]
				r.hidden[t] |= 1 << level
			}
			r.cells[t][level] = c
		}
		if len(cells) == 0 {
			s.spare++
		} else {
			r.expose(&s, t, len(cells))
		}
	}
	// The counts force the last cell.
	for left -= s.uncovered; left > 1; left -= s.uncovered {
		for t := range r.tubes {
			if s.blind>>t&1 != 0 {
				r.show(&s, t, int(s.under[t]))
			}
		}
		s.blind, s.uncovered = 0, 0
		r.round(&s)
		if s.uncovered == 0 {
			return worth - deadEndCost
		}
		worth += float64(s.uncovered) - roundCost
	}
	return worth
}

// round clears what is free, and spends each spare tube on the run that promises most.
func (r *rehearsal) round(s *sketch) {
	// A tube that comes back is worth more than a cell, and a low run a little.
	const cellPoints, sparePoints = 4, 6
	for r.clearFree(s); s.spare > 0; {
		best, bestScore := *s, -search.MaxHeight
		for t := range r.tubes {
			if !s.clearable(t) {
				continue
			}
			trial := *s
			r.clear(&trial, t)
			r.clearFree(&trial)
			if score := cellPoints*trial.uncovered + sparePoints*trial.spare - int(s.under[t]); score > bestScore {
				best, bestScore = trial, score
			}
		}
		if best == *s || s.uncovered > 0 && best.uncovered == s.uncovered && best.spare < s.spare {
			return
		}
		*s = best
	}
}

func (s *sketch) clearable(t int) bool { return s.under[t] > 0 && s.blind>>t&1 == 0 }

// clearFree clears runs for as long as that makes no colour need a tube.
func (r *rehearsal) clearFree(s *sketch) {
	for again := true; again; {
		again = false
		for t := range r.tubes {
			overflow := int(s.overflow[s.top[t]])
			if s.clearable(t) && (overflow > 0 || overflow+r.height-int(s.under[t]) <= 0) {
				r.clear(s, t)
				again = true
			}
		}
	}
}

func (r *rehearsal) clear(s *sketch, t int) {
	s.spill(s.top[t], r.height-int(s.under[t]))
	r.expose(s, t, int(s.under[t]))
}

// expose brings the top of a tube that holds that many cells into view.
func (r *rehearsal) expose(s *sketch, t, fill int) {
	if r.hidden[t]>>(fill-1)&1 == 0 {
		r.show(s, t, fill)
		return
	}
	s.under[t], s.blind = int8(fill), s.blind|1<<t
	s.uncovered++
}

// show counts in a top run whose colour is known.
func (r *rehearsal) show(s *sketch, t, fill int) {
	color, under := r.cells[t][fill-1], fill-1
	for under > 0 && r.cells[t][under-1] == color && r.hidden[t]>>(under-1)&1 == 0 {
		under--
	}
	s.under[t], s.top[t] = int8(under), color
	if under == 0 {
		s.spare++
		s.spill(color, fill)
	} else {
		s.spill(color, fill-r.height)
	}
}

func (s *sketch) spill(color byte, cells int) {
	if s.overflow[color] > 0 {
		s.spare++
	}
	if s.overflow[color] += int16(cells); s.overflow[color] > 0 {
		s.spare--
	}
}
