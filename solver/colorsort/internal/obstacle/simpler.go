package obstacle

import (
	"slices"

	"github.com/unstuck/unstuck/solver/colorsort/internal/search"
)

// askClassic gets help from the classic search on a board whose only obstacle is
// covered cells. Those make a pour take several moves, and change nothing else, so
// the board without them has the same verdict.
func (r *race) askClassic() {
	p, ok := r.Classic()
	if !ok {
		return
	}
	out := search.Solve(r.ctx, p, search.Options{Fast: true, Memory: r.beamMemory})
	if out.Unsolvable {
		r.Outcome = out
	} else if out.Moves != nil {
		r.beamSolved = true
		r.follow(out.Moves)
		r.record()
	}
}

// askWater runs a beam under water rules, whose every pour is a few moves of balls.
// Its waste is on a smaller scale, so it gets through tall boards more often.
func (r *race) askWater(turn int64) {
	p := *r.Problem
	p.Ball, p.Tubes = false, slices.Clone(p.Tubes)
	for t := range p.Tubes {
		p.Tubes[t].Covered = 0
	}
	water := newRace(r.ctx, &p, search.Options{Memory: r.beamMemory})
	defer water.retire()
	water.shorten(turn)
	if water.Moves != nil {
		r.beamSolved = true
		r.follow(water.Moves)
		r.record()
	}
	r.beamMemory -= r.beamMemory/beamShare - water.beamMemory
}

// follow makes each move of a simpler game, in as many pours as it takes.
func (p *position) follow(moves []search.Move) {
	for _, m := range moves {
		from, to := int(m.From), int(m.To)
		for c := p.tubes[from].color(); p.byOutlet[c].has(from) && !p.full.has(to); {
			p.pour(from, to, p.amount(from, to, wholeRun))
		}
	}
}

// Classic returns the board for the classic search under water rules, without
// its covered cells, if it has no other obstacle.
func (p *Problem) Classic() (*search.Problem, bool) {
	classic := &search.Problem{Height: p.Tubes[0].Size, Tubes: make([][]byte, len(p.Tubes))}
	cells := 0
	for t, tube := range p.Tubes {
		if tube.Size != classic.Height || tube.Barrier.Kind != None {
			return nil, false
		}
		classic.Tubes[t], cells = tube.Cells, cells+len(tube.Cells)
		classic.EndFull |= uint64(onlyIf(t, tube.EndFull))
		classic.EndEmpty |= uint64(onlyIf(t, tube.EndEmpty))
	}
	classic.Colors = cells / classic.Height
	return classic, !p.Drain && !p.Repeats
}
