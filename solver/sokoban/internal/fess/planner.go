package fess

import (
	"math/bits"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
	"github.com/unstuck/unstuck/solver/sokoban/internal/prune"
)

// A planner guides the search for a packing order. It starts with the targets
// full and unpacks them: a box that can be taken to a source, a square where
// some box starts, leaves the board and uses that source up. When none can,
// boxes are moved aside, which read backwards is parking.
type planner struct {
	*Search
	style
	// way is the direction of unpacking, so its targets are the sources.
	way     *course
	sources maze.Set
	options []option
	// shapes has the shape after each option that keeps its box on the board.
	shapes []shape
	panel  panel
}

func (p *planner) cell(r rank) rank { return r >> tailBits }

func (p *planner) rank(left, packed int, s shape, distance int, salt uint32) rank {
	return rank(left).then(int(s.areas), 6).then(packed, 8).then(int(s.loops), 6).tail(distance, salt)
}

// done also works out which sources are left at node id.
func (p *planner) done(t *tree, id int32, b *maze.Board) bool {
	copy(p.sources, p.way.targets)
	for n := t.nodes.At(id); n.parent != noNode; n = t.nodes.At(n.parent) {
		p.meter.Spend(3)
		if n.leaves {
			p.sources.Remove(n.to)
		}
	}
	return b.Boxes.Within(p.sources) && (b.Boxes.First() == maze.None || p.way.finishes(b))
}

func (p *planner) look(t *tree, id int32, b *maze.Board, advise bool) (rank, []option, bool) {
	if !advise {
		p.done(t, id, b)
	}
	if p.way.pull && p.detect.Pinned(b) {
		return 0, nil, false
	}
	v, home := p.mover, p.way.other
	v.load(b)
	left, packed, distance := len(v.boxes), 0, 1<<13
	for _, c := range v.boxes {
		packed += count(home.targets, c)
		distance -= home.distance(c)
	}
	open := p.way.mask(p.sources)
	p.options, p.shapes = p.options[:0], p.shapes[:0]
	leaving := false
	for _, c := range v.boxes {
		landings := v.movesOf(c, p.way.alive, p.way.pull)
		p.meter.Spend(15 * len(landings))
		if p.meter.Stopped() {
			break
		}
		rest := packed - count(home.targets, c)
		if exit, nearest, ok := p.exit(landings, open); ok {
			if !leaving {
				p.options, leaving = p.options[:0], true
			}
			r := p.rank(left-1, rest, v.lifted, p.order(c, nearest), p.salt(exit))
			p.options = append(p.options, option{rank: r, move: exit, leaves: true})
			if p.way.many {
				break // so many boxes leave no time to compare them all
			}
		}
		if leaving || len(p.options) >= maxOptions {
			continue
		}
		for _, l := range landings {
			far := distance + home.distance(c) - home.distance(l.to)
			r := p.rank(left, rest+count(home.targets, l.to), l.shape, far, p.salt(l.move))
			p.options, p.shapes = append(p.options, option{rank: r, move: l.move}), append(p.shapes, l.shape)
		}
	}
	if advise {
		p.advise(t, b, leaving)
	}
	return p.rank(left, packed, v.now, distance, 0), p.options, true
}

// order breaks ties between boxes that can leave.
func (p *planner) order(c maze.Cell, pushes int) int {
	return pushes + int(p.salt(move{from: c})%uint32(p.shuffle+1))
}

// exit chooses the source that a box leaves by, if its way is clear to enough
// of them, and says how near the nearest is.
func (p *planner) exit(landings []landing, open uint64) (exit move, nearest int, ok bool) {
	if p.quota == never && !p.way.many {
		return move{}, 0, false
	}
	var reached uint64
	for _, l := range landings {
		if l.to != l.from && p.sources.Has(l.to) {
			if reached == 0 {
				nearest = int(l.pushes)
			}
			reached |= p.way.bit(l.to)
		}
	}
	if reached == 0 {
		return move{}, 0, false
	}
	from := landings[0].from
	possible := p.way.reaches[p.m.Index[from]] & open
	if p.sources.Has(from) {
		possible &^= p.way.bit(from)
	}
	if !p.way.many && bits.OnesCount64(reached)*100 < bits.OnesCount64(possible)*p.quota {
		return move{}, 0, false
	}
	for i := len(landings) - 1; i >= 0; i-- {
		if l := landings[i]; l.to != from && p.sources.Has(l.to) && p.matches(from, open&^p.way.bit(l.to)) {
			return l.move, nearest, true
		}
	}
	return move{}, 0, false
}

// matches reports whether the boxes other than gone can share the open sources.
func (p *planner) matches(gone maze.Cell, open uint64) bool {
	if p.way.many {
		return true
	}
	p.meter.Spend(8 * len(p.mover.boxes))
	var match prune.Matcher
	for _, c := range p.mover.boxes {
		if c != gone && !match.Add(p.way.reaches[p.m.Index[c]]&open) {
			return false
		}
	}
	return true
}

func (p *planner) advise(t *tree, b *maze.Board, leaving bool) {
	now, home := p.mover.now, p.way.other
	p.panel.reset()
	for i, o := range p.options {
		if leaving {
			p.panel.nominate(packer, i, o.rank)
			continue
		}
		areas, loops := p.shapes[i].areas, p.shapes[i].loops
		switch {
		case areas < now.areas:
			p.panel.nominate(joiner, i, o.rank)
		case loops < now.loops && areas == now.areas:
			p.panel.nominate(looper, i, o.rank)
		case p.opensUp(b, o.move):
			p.panel.nominate(explorer, i, o.rank)
		}
		if areas <= now.areas && loops <= now.loops && home.targets.Has(o.from) && home.distance(o.to) > 0 {
			p.panel.nominate(packer, i, o.rank)
		}
	}
	p.panel.decide(p.options, func(o option) bool {
		t.play(p.trial, b, o.move, o.leaves)
		_, seen := t.find(p.trial)
		return p.meter.Spend(20*len(b.Boxes)) && !seen && (!p.way.pull || !p.detect.Pinned(p.trial))
	})
}
