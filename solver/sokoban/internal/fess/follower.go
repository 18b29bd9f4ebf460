package fess

import (
	"slices"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// maxOptions is where the listing of a position's moves stops, on huge levels.
const maxOptions = 1 << 11

// features are what a follower knows of a position.
type features struct {
	shape
	done, stranded, hot, distance int
}

// A follower guides a search that carries a plan out. Its features are the
// plan's steps done, the shape of the floor, the boxes that the next steps would
// strand, and the boxes that stand in others' way.
type follower struct {
	*Search
	style
	way     *course
	plan    *plan
	boxes   maze.Set
	gains   []gain
	numbers []int
	// own is the rank of the position in hand.
	own     rank
	options []option
	panel   panel
	// skipped says that some position had too many moves to list.
	skipped bool
}

func (f *follower) rank(x *features, salt uint32) rank {
	r, undone := rank(0), 511-x.done
	switch f.first {
	case packing:
		r = r.then(undone, 9).then(int(x.areas), 6).then(x.stranded, 6)
	case rescuing:
		r = r.then(x.stranded, 6).then(undone, 9).then(int(x.areas), 6)
	case joining:
		r = r.then(int(x.areas), 6).then(undone, 9).then(x.stranded, 6)
	}
	return r.then(int(x.loops), 6).then(x.hot, 6).tail(1<<13-f.spread*x.distance, salt)
}

// cell keeps the first three features, or all five.
func (f *follower) cell(r rank) rank {
	if f.fineCells {
		return r >> tailBits
	}
	return r >> (tailBits + 12)
}

func (f *follower) done(_ *tree, _ int32, b *maze.Board) bool {
	return b.Boxes.Within(f.way.targets) && f.way.finishes(b)
}

// examine returns where boxes may go on b, unless it is dead.
func (s *Search) examine(way *course, b *maze.Board, moved maze.Cell) (alive *maze.Sides, dead bool) {
	if way.pull {
		return way.alive, s.detect.Stuck(b)
	}
	return s.detect.Dead(b, moved)
}

func (f *follower) look(t *tree, id int32, b *maze.Board, advise bool) (rank, []option, bool) {
	alive, dead := f.examine(f.way, b, t.nodes.At(id).to)
	if dead {
		return 0, nil, false
	}
	urgent := b.Boxes
	if !f.way.pull {
		urgent = f.detect.Urgent(b, alive)
	}
	v := f.mover
	v.load(b)
	copy(f.boxes, b.Boxes)
	now := features{shape: v.now, hot: f.hotspots.load(f.way, v.boxes)}
	now.done, f.gains = f.plan.progress(b.Boxes, f.gains[:0])
	now.stranded = common(f.stage(now.done).stranded, b.Boxes)
	for _, c := range v.boxes {
		now.distance += f.way.distance(c)
	}
	f.own = f.rank(&now, 0)
	f.options = f.options[:0]
	f.panel.reset()
	for _, n := range f.boxOrder(now.done) {
		c := v.boxes[n]
		if len(f.options) >= maxOptions && f.panel.has(packer) {
			break
		}
		if !urgent.Has(c) {
			continue
		}
		if landings := v.movesOf(c, alive, f.way.pull); len(landings) > 0 {
			f.hotspots.lift(n)
			f.weigh(b, &now, landings, alive)
		}
		if f.meter.Stopped() {
			return 0, nil, false
		}
	}
	f.skipped = f.skipped || len(f.options) >= maxOptions
	if advise {
		if f.panel.has(packer) {
			f.panel.dismiss(clearer)
		}
		if len(f.options) > 0 && len(f.options) <= 2 {
			f.options[0].advised = true
		}
		f.panel.decide(f.options, func(o option) bool {
			t.play(f.trial, b, o.move, false)
			if _, seen := t.find(f.trial); seen || !f.meter.Spend(20*len(b.Boxes)) {
				return false
			}
			_, dead := f.examine(f.way, f.trial, o.to)
			return !dead
		})
	}
	return f.own, f.options, true
}

// boxOrder returns the order in which to look at the boxes. Where there may be too
// many moves to list, loose boxes near the next target come first.
func (f *follower) boxOrder(done int) []int {
	boxes := f.mover.boxes
	f.numbers = f.numbers[:0]
	for n := range boxes {
		f.numbers = append(f.numbers, n)
	}
	if len(boxes)*len(f.m.Cells) > 4*maxOptions {
		approach := f.stage(done).approach
		key := func(n int) int { return count(f.way.targets, boxes[n])<<16 | int(approach[f.m.Index[boxes[n]]]) }
		slices.SortStableFunc(f.numbers, func(a, b int) int { return key(a) - key(b) })
		f.meter.Spend(100 * len(boxes))
	}
	return f.numbers
}

// weigh turns the landings of one box into options, and shows them to the advisors.
func (f *follower) weigh(b *maze.Board, now *features, landings []landing, alive *maze.Sides) {
	from := landings[0].from
	f.meter.Spend(5*len(f.plan.steps) + 40*len(landings))
	f.boxes.Remove(from)
	var done int
	done, f.gains = f.plan.progress(f.boxes, f.gains[:0])
	stranded := f.stage(done).stranded
	others, distance := common(stranded, f.boxes), now.distance-f.way.distance(from)
	for _, l := range landings {
		x := features{l.shape, done, others + count(stranded, l.to), f.hotspots.after(l.to), distance + f.way.distance(l.to)}
		for _, g := range f.gains {
			if g.cell == l.to {
				x.done = g.done
				x.stranded = common(f.stage(g.done).stranded, f.boxes)
			}
		}
		if len(f.options) >= maxOptions && x.done <= now.done || !f.way.pull && f.freezes(l.to, alive) {
			continue
		}
		r := f.rank(&x, f.salt(l.move))
		if x.done >= now.done {
			f.consult(b, now, &x, l.move, r)
		}
		f.options = append(f.options, option{rank: r, move: l.move})
	}
	f.boxes.Add(from)
}

// freezes reports whether putting the box in hand at c makes a freeze deadlock.
func (f *follower) freezes(c maze.Cell, alive *maze.Sides) bool {
	y, x := c>>6, (c-1)&63
	across, along := f.boxes[y]>>x&5, (f.boxes[y-1]|f.boxes[y+1])>>x&2
	if across|along == 0 {
		return false
	}
	floor := f.m.Floor
	if across|^floor[y]>>x&5 == 0 || along|^(floor[y-1]&floor[y+1])>>x&2 == 0 {
		return false
	}
	f.meter.Spend(5 * len(floor))
	f.boxes.Add(c)
	frozen := f.detect.Freezes(f.boxes, alive)
	f.boxes.Remove(c)
	return frozen
}

// consult shows the advisors the next option, which changes now to x.
func (f *follower) consult(b *maze.Board, now, x *features, m move, r rank) {
	i, from, to := len(f.options), f.m.Index[m.from], f.m.Index[m.to]
	if x.done > now.done {
		f.panel.nominate(packer, i, r)
	}
	if x.areas < now.areas {
		f.panel.nominate(joiner, i, r)
	}
	if x.loops < now.loops {
		f.panel.nominate(looper, i, r)
	}
	if x.hot < now.hot {
		f.panel.nominate(unblocker, i, r)
	}
	if f.greedy && r < f.own {
		f.panel.nominate(improver, i, r)
	}
	if now.areas > 1 && f.opensUp(b, m) {
		f.panel.nominate(explorer, i, r)
	}
	if x.areas > now.areas || x.loops > now.loops || x.hot > now.hot {
		return
	}
	st := f.plan.stages[now.done]
	if now.stranded > 0 && x.stranded <= now.stranded && st.escape[to] > st.escape[from] && st.escape[to] != maze.Far {
		f.panel.nominate(rescuer, i, rank(st.escape[from])<<16|rank(^st.escape[to]))
	}
	if st.approach[to] > st.approach[from] {
		f.panel.nominate(clearer, i, rank(st.approach[from])<<16|rank(^st.approach[to]))
	}
}
