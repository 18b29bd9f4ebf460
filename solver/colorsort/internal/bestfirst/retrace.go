package bestfirst

import "slices"

// A Pour moves some balls from one tube to another.
type Pour struct{ From, To, Balls int }

// A tracer plays positions out on real tubes.
type tracer struct {
	*layout
	at    unpacked
	tubes [][]byte
	pours []Pour
}

// Solution returns the pours of a search that is Solved, given the board's tubes again.
// A node holds only its position, so each step is found anew among its parent's.
func (s *Search) Solution(tubes [][]byte) []Pour {
	path := make([]*node, 0, s.colors*s.height)
	for number := s.goal; number != noNode; number = path[len(path)-1].parent {
		path = append(path, s.seen.at(int(number)))
	}
	slices.Reverse(path)
	t := tracer{layout: &s.layout, tubes: make([][]byte, len(tubes)), pours: make([]Pour, 0, 2*cap(path))}
	balls := make([]byte, len(tubes)*s.height)
	for i, tube := range tubes {
		t.tubes[i] = append(balls[i*s.height:][:0], tube...)
	}
	s.unpack(&t.at, s.start)
	s.dropTowards(t.at, path[0].position, t.play)
	st := &s.steppers[0].stepper
	st.bare = true
	for i, next := range path[1:] {
		st.expand(node{position: path[i].position, waste: path[i].waste})
		var u unpacked
		for _, step := range st.found {
			s.unpack(&u, step.position)
			if step.waste <= next.waste && s.dropTowards(u, next.position, func(*unpacked) {}) {
				t.play(&u)
				s.dropTowards(u, next.position, t.play)
				break
			}
		}
		st.found = st.found[:0]
	}
	return t.pours
}

// dropTowards makes the drops that a later position has made, shows each result to
// visit, and reports whether they lead to that position.
func (l *layout) dropTowards(u unpacked, later position, visit func(*unpacked)) bool {
	for declined := row(0); ; {
		slot, debt := l.nextDrop(&u, ^declined)
		switch {
		case debt == 0:
			return u.position == later
		case u.bases.at(slot) == later.bases.at(slot) && later.runs.at(slot) > 0:
			declined |= u.colorAt(slot)
		default:
			l.drop(&u, slot)
			visit(&u)
		}
	}
}

// play makes the pours of the one step that leads to a position.
func (t *tracer) play(after *unpacked) {
	before := &t.at
	cleared := (before.bases ^ after.bases).nonzero() | before.runs.nonzero()&^after.runs.nonzero()
	grown := (before.runs ^ after.runs).nonzero() &^ cleared
	var from, balls int
	if slot := cleared.first(); cleared == 0 {
		color := fieldOf(before.tops.at(grown.first()))
		balls = before.main.at(color)
		from = t.pure(color.index(), balls, -1)
	} else if from, balls = t.tube[slot.index()], before.runs.at(slot); before.bases.at(slot) == 0 {
		from = t.pure(before.tops.at(slot), balls, -1)
	}
	color := int(t.tubes[from][len(t.tubes[from])-1])
	for ; grown != 0; grown = grown.rest() {
		slot := grown.first()
		n := after.runs.at(slot) - before.runs.at(slot)
		t.pour(from, t.tube[slot.index()], n)
		balls -= n
	}
	if balls > 0 {
		t.pour(from, t.pure(color, before.main.at(fieldOf(color)), from), balls)
	}
	t.at = *after
}

// pure returns a tube, other than the given one, that holds just n balls of a colour.
func (t *tracer) pure(color, n, except int) int {
	for i, balls := range t.tubes {
		if i != except && len(balls) == n && (n == 0 || int(balls[0]) == color && runStart(balls) == 0) {
			return i
		}
	}
	panic("bestfirst: a position does not match its board")
}

func (t *tracer) pour(from, to, n int) {
	rest := len(t.tubes[from]) - n
	t.tubes[from], t.tubes[to] = t.tubes[from][:rest], append(t.tubes[to], t.tubes[from][rest:]...)
	t.pours = append(t.pours, Pour{from, to, n})
}
