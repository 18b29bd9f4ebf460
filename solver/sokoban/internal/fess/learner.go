package fess

import "github.com/unstuck/unstuck/solver/sokoban/internal/maze"

// A learner explains why a search is stuck. It takes a few neighbouring boxes,
// alone on the floor, and searches all their moves, taking each box off as soon
// as it can get to a goal. Fewer boxes are never harder to solve, so if that
// search runs out of moves, every position with those boxes is dead.
type learner struct {
	*Search
	prover *tree
	// tried counts how often each group of boxes has come up, or is solvable.
	tried               maze.Table[uint16]
	core, group, tested *maze.Board
	frozen, left        maze.Set
	queue               []maze.Cell
	options             []option
}

const (
	solvable = 1<<16 - 1
	// proofWork is the work for a first try at a group. It doubles as the group
	// keeps coming up.
	proofWork = maze.Millisecond / 4
	// maxLessons is the most positions of a failed search that are learnt.
	maxLessons = 48
	// maxGroup is the most boxes in a group, apart from frozen ones.
	maxGroup = 10
)

func newLearner(s *Search) *learner {
	m := s.m
	return &learner{
		Search: s, prover: newTree(m, s.meter), frozen: m.NewSet(), left: m.NewSet(),
		core: m.NewBoard(), group: m.NewBoard(), tested: m.NewBoard(),
	}
}

// explain returns some of b's boxes that make it dead, or nil if it finds none.
func (l *learner) explain(b *maze.Board) *maze.Board {
	l.core.Load(b.Position)
	l.deliver(l.core)
	copy(l.frozen, l.detect.Frozen(l.core.Boxes))
	for size := 4; size <= maxGroup; size += 3 {
		for seed := range l.core.Boxes.All() {
			if l.m.Goals.Has(seed) {
				continue
			}
			if !l.meter.Spend(10 * len(l.m.Cells)) {
				return nil
			}
			l.gather(seed, size)
			if work := l.worthTrying(); work > 0 && l.hopeless(l.group, work) {
				l.learn(2 * work)
				return l.group
			}
		}
	}
	return nil
}

// deliver takes off the board every box that can get to a goal, in turn.
func (l *learner) deliver(b *maze.Board) {
	for again := true; again; {
		again = false
		l.mover.load(b)
		for _, c := range l.mover.boxes {
			if !l.meter.Stopped() && l.delivery(l.mover.movesOf(c, l.push.alive, false)) {
				b.Boxes.Remove(c)
				again = true
			}
		}
		b.Update()
	}
}

func (l *learner) delivery(landings []landing) bool {
	for _, to := range landings {
		if to.to != to.from && l.m.Goals.Has(to.to) {
			return true
		}
	}
	return false
}

// gather makes group the frozen boxes and the size others nearest to seed.
func (l *learner) gather(seed maze.Cell, size int) {
	copy(l.group.Boxes, l.frozen)
	copy(l.left, l.m.Floor)
	l.left.Remove(seed)
	l.queue = append(l.queue[:0], seed)
	for i := 0; i < len(l.queue) && size > 0; i++ {
		c := l.queue[i]
		if l.core.Boxes.Has(c) && !l.frozen.Has(c) {
			l.group.Boxes.Add(c)
			size--
		}
		for d := range maze.Dirs {
			if near := c + d.Step(); l.left.Has(near) {
				l.left.Remove(near)
				l.queue = append(l.queue, near)
			}
		}
	}
	l.group.Pusher = l.core.Pusher
	l.group.Update()
}

// worthTrying returns the work that the group deserves now, which may be none.
func (l *learner) worthTrying() maze.Work {
	if l.tried.Bytes() > l.memory/16 {
		l.tried.Reset()
	}
	id, _ := l.tried.Insert(l.m.Encode(l.prover.key, l.group.Boxes, l.group.Reach.First()), 0)
	times := l.tried.At(id)
	if *times >= solvable-1 {
		return 0
	}
	// Try on the 1st, 4th, 8th, 16th ... 512th time.
	if *times++; *times&(*times-1) != 0 || *times == 2 || *times > 512 {
		return 0
	}
	return proofWork * maze.Work(max(*times/2, 1))
}

// hopeless reports a proof that b's boxes cannot all get to goals.
func (l *learner) hopeless(b *maze.Board, work maze.Work) bool {
	t := l.prover
	t.plant(l, []maze.Position{b.Position}, 0, maxWeight)
	t.grow(work, l.memory/16)
	if t.goal != noNode {
		id, _ := l.tried.Insert(t.nodes.Key(0), 0)
		*l.tried.At(id) = solvable
	}
	return t.exhausted()
}

// learn takes boxes out of a hopeless group for as long as it stays hopeless. It then
// teaches the detector that the rest is dead, as are the positions that follow from
// it.
func (l *learner) learn(work maze.Work) {
	without := func(boxes maze.Set) {
		l.tested.Load(maze.Position{Boxes: l.tested.Boxes.Minus(l.group.Boxes, boxes), Pusher: l.group.Pusher})
		if l.hopeless(l.tested, work) {
			l.group.Load(l.tested.Position)
		}
	}
	if l.frozen.First() != maze.None {
		without(l.frozen)
	}
	for c := range l.group.Boxes.Clone().Minus(l.group.Boxes, l.frozen).All() {
		clear(l.left)
		l.left.Add(c)
		without(l.left)
	}
	if t := l.prover; l.hopeless(l.group, 2*work) {
		for id := int32(1); int(id) < min(t.nodes.Len(), maxLessons); id++ {
			if !t.nodes.At(id).dead {
				l.m.Decode(l.tested, t.nodes.Key(id))
				l.detect.Learn(l.tested)
			}
		}
	}
	l.detect.Learn(l.group)
}

func (l *learner) cell(rank) rank { return 0 }

func (l *learner) done(_ *tree, _ int32, b *maze.Board) bool { return b.Boxes.Within(l.m.Goals) }

// look offers every move, all advised, which makes the search greedy.
func (l *learner) look(t *tree, id int32, b *maze.Board, _ bool) (rank, []option, bool) {
	n := t.nodes.At(id)
	moved := n.to
	if n.leaves {
		moved = maze.None
	}
	alive, dead := l.detect.Dead(b, moved)
	if dead {
		return 0, nil, false
	}
	urgent, v := l.detect.Urgent(b, alive), l.mover
	v.load(b)
	l.options = l.options[:0]
	for _, c := range v.boxes {
		landings := v.movesOf(c, alive, false)
		if l.delivery(landings) {
			// The box vanishes where it stands, which leaves the pusher on its square.
			l.options = append(l.options[:0], option{move: move{from: c, to: c}, leaves: true, advised: true})
			break
		}
		if !urgent.Has(c) {
			continue
		}
		for _, to := range landings {
			r := rank(len(v.boxes)).then(int(to.areas), 6).then(int(to.loops), 6).then(255-int(to.pushes), 8)
			l.options = append(l.options, option{rank: r, move: to.move, advised: true})
		}
	}
	l.meter.Spend(30 * len(l.options))
	return 0, l.options, true
}
