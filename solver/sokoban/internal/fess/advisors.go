package fess

import "github.com/unstuck/unstuck/solver/sokoban/internal/maze"

// An advisor picks the one move of a position that best serves its aim. Its
// pick adds no weight, so a line of advised moves is followed at once.
type advisor int

const (
	packer    advisor = iota // advance the plan
	joiner                   // join areas of floor
	looper                   // unblock a way round a wall
	unblocker                // get a box out of other boxes' way
	rescuer                  // get a box out of where the plan would strand it
	clearer                  // make room around the next target
	explorer                 // get to floor that is out of reach
	improver                 // improve the rank in any way
	advisors
)

// shortlist is how many moves an advisor has ready, in case its favourites are
// dead or known.
const shortlist = 3

type nominee struct {
	option int
	merit  rank
}

// A panel collects the advisors' shortlists.
type panel struct {
	lists [advisors][shortlist]nominee
}

func (p *panel) reset() {
	for a := range p.lists {
		for i := range p.lists[a] {
			p.lists[a][i] = nominee{-1, 1<<64 - 1}
		}
	}
}

func (p *panel) has(a advisor) bool { return p.lists[a][0].option >= 0 }

func (p *panel) dismiss(a advisor) { p.lists[a][0].option = -1 }

// nominate puts an option on a's shortlist if its merit is low enough.
func (p *panel) nominate(a advisor, option int, merit rank) {
	list := &p.lists[a]
	if merit >= list[shortlist-1].merit {
		return
	}
	i := shortlist - 1
	for ; i > 0 && list[i-1].merit > merit; i-- {
		list[i] = list[i-1]
	}
	list[i] = nominee{option, merit}
}

// decide marks each advisor's first viable nominee as advised.
func (p *panel) decide(options []option, viable func(option) bool) {
	for a := range p.lists {
		for _, n := range p.lists[a] {
			if n.option < 0 || options[n.option].advised {
				break
			}
			if options[n.option].advised = viable(options[n.option]); options[n.option].advised {
				break
			}
		}
	}
}

// opensUp reports whether m leaves the pusher on floor that was out of reach.
func (s *Search) opensUp(b *maze.Board, m move) bool {
	if at := m.pusher(); at != m.from {
		return !b.Reach.Has(at)
	}
	for d := range maze.Dirs {
		if near := m.from + d.Step(); near != m.to && b.Free.Has(near) && !b.Reach.Has(near) {
			return true
		}
	}
	return false
}

func count(s maze.Set, c maze.Cell) int { return int(s[c>>6] >> (c & 63) & 1) }
