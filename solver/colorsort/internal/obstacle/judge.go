package obstacle

import "github.com/unstuck/unstuck/solver/colorsort/internal/search"

// A Judge decides whether boards can be solved, many in a row.
type Judge struct{ exact exact }

// NewJudge returns a judge that works on a meter.
func NewJudge(m *search.Meter) *Judge {
	j := &Judge{exact{meter: m}}
	j.exact.entered.Reuse(m)
	return j
}

// Solvable judges a board without hidden cells after a route, which may be nil. A
// no means nothing if the meter has halted.
func (j *Judge) Solvable(p *Problem, after *Route) bool {
	e := &j.exact
	e.begin(p)
	e.openGates() // a colouring may finish a tube
	if after == nil && e.hopeless() {
		return false
	}
	if after != nil {
		for _, ch := range after.pours {
			e.pour(int(ch.from), int(ch.to), int(ch.amount))
		}
	}
	solvable, proved := e.decide(oneMove)
	if !proved {
		e.meter.Halt()
	}
	return solvable
}
