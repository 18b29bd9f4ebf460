package search

// What the planner for hidden cells asks of the border search (see border.go).

// MarksFit reports whether some sorted board meets the marks.
func (p *Problem) MarksFit() bool { return p.marksFit() }

// A Judge decides whether boards can be solved, many in a row.
type Judge struct {
	layout layout
	border borderSearch
}

// NewJudge returns a judge that works on a meter.
func NewJudge(m *Meter) *Judge {
	return &Judge{border: borderSearch{meter: &m.m, known: newTable(&m.m)}}
}

// Solvable takes a board without hidden cells, and ignores its marks. A no means
// nothing if the meter has halted.
func (j *Judge) Solvable(p *Problem) bool {
	j.layout.read(p)
	j.border.restart(&j.layout)
	j.border.known.reset()
	return j.border.solvable()
}

// Reach returns moves that leave a hidden cell on top, or nil, on a board with a
// tube to spare. Unless the meter has halted, nil means that no colouring can be
// solved: a solution leaves an empty tube, with which any tube can be cleared, so a
// solvable board has a way to a hidden cell.
func Reach(m *Meter, p *Problem) []Move {
	var known layout
	known.read(p)
	border := borderSearch{meter: &m.m, known: newTable(&m.m), blindGoal: true, tracing: true}
	border.restart(&known)
	if !border.solvable() {
		return nil
	}
	board := newPosition(&known)
	board.follow(border.cleared)
	return board.moves()
}
