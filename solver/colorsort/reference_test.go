package colorsort

import (
	"container/heap"
	"fmt"
	"slices"
	"strings"
)

// This file states the rules of obstacles a second time, plainly and from the
// manual alone. It shares no code with Apply or the searches. It is the game that
// the simulations play, the exhaustive search of the property tests and, with a
// bound, the textbook A* of the benchmark.

// A rulebook is what no move changes. Colours are letters from 'A' on.
type rulebook struct {
	Draft
	names   []string
	portion [maxTubes]int
	homes   [maxTubes]int
	// finishedAtStart is what counters count from.
	finishedAtStart int
	// along makes a covered cell pour along with its like above it, as in some games.
	along  bool
	marked bool
	// patience, if set, is the most positions that a search stores.
	patience int
	// role is the same for tubes that are interchangeable.
	role []string
}

// coveredBit is set in the letter of a covered cell.
const coveredBit = 0x80

// A scene is a position: each tube's letters, bottom first, and the barriers that stand.
type scene struct {
	tubes []string
	up    uint64
}

func colorOf(cell byte) int { return int(cell&^coveredBit) - 'A' }

// newRulebook takes a draft without hidden cells.
func newRulebook(d Draft) (*rulebook, scene) {
	r, s := &rulebook{Draft: d}, scene{}
	watched := map[int]bool{}
	for t, tube := range d.Tubes {
		var cells []byte
		for i, name := range slices.Backward(tube.Colors) {
			if !slices.Contains(r.names, name) {
				r.names = append(r.names, name)
			}
			cell := byte('A' + slices.Index(r.names, name))
			if r.portion[colorOf(cell)]++; i < len(tube.Covered) && tube.Covered[i] {
				cell |= coveredBit
			}
			cells = append(cells, cell)
		}
		s.tubes, r.marked = append(s.tubes, string(cells)), r.marked || tube.Mark != Unmarked
		if tube.Barrier.Kind != "" {
			s.up |= 1 << t
		}
		for _, other := range tube.Barrier.Until.Tubes {
			watched[other] = true
		}
		if key := tube.Barrier.Until.Key; key != nil {
			watched[key.Tube] = true
		}
	}
	for c := range r.names {
		if r.homes[c] = 1; d.Repeats {
			r.homes[c], r.portion[c] = r.portion[c]/d.Height, d.Height
		}
	}
	for t, tube := range d.Tubes {
		role := fmt.Sprint(string(rune('a'+r.sizeOf(t))), tube.Mark)
		if watched[t] {
			role += fmt.Sprint(t)
		}
		r.role = append(r.role, role)
	}
	r.finishedAtStart = r.countFinished(s)
	return r, r.settled(s)
}

func (r *rulebook) sizeOf(t int) int {
	if r.Tubes[t].Size != 0 {
		return r.Tubes[t].Size
	}
	return r.Height
}

func (r *rulebook) has(s scene, t int, kind BarrierKind) bool {
	return s.up>>t&1 != 0 && r.Tubes[t].Barrier.Kind == kind
}

func (r *rulebook) finished(s scene, t int) bool {
	tube := s.tubes[t]
	if len(tube) != r.sizeOf(t) || r.portion[colorOf(tube[0])] != len(tube) || r.has(s, t, Closed) {
		return false
	}
	for i := range len(tube) {
		if colorOf(tube[i]) != colorOf(tube[0]) {
			return false
		}
	}
	return true
}

func (r *rulebook) countFinished(s scene) (n int) {
	for t := range s.tubes {
		if r.finished(s, t) {
			n++
		}
	}
	return n
}

func (r *rulebook) solved(s scene) bool {
	for t, tube := range s.tubes {
		mark := r.Tubes[t].Mark
		if tube == "" && mark == EndFull || tube != "" && (mark == EndEmpty || !r.finished(s, t)) {
			return false
		}
	}
	return true
}

func (r *rulebook) met(s scene, c Condition) bool {
	if c.Key != nil {
		return !r.has(s, c.Key.Tube, Closed) && len(s.tubes[c.Key.Tube]) <= c.Key.Level+1
	}
	if c.More > 0 {
		return r.countFinished(s) >= r.finishedAtStart+c.More
	}
	for t, tube := range s.tubes {
		if r.finished(s, t) && (slices.Contains(c.Tubes, t) || r.names[colorOf(tube[0])] == c.Color) {
			return true
		}
	}
	return false
}

// settled removes barriers and uncovers cells. It may change s's tubes.
func (r *rulebook) settled(s scene) scene {
	for before := ^s.up; before != s.up; {
		before = s.up
		for t := range s.tubes {
			if s.up>>t&1 != 0 && r.met(s, r.Tubes[t].Barrier.Until) {
				s.up &^= 1 << t
			}
		}
	}
	for t, tube := range s.tubes {
		if tube == "" || r.has(s, t, Closed) {
			continue
		}
		shownFrom := len(tube) - 1
		if r.finished(s, t) {
			shownFrom = 0
		}
		for i := shownFrom; i < len(tube); i++ {
			if tube[i]&coveredBit != 0 {
				s.tubes[t] = s.tubes[t][:i] + string(rune(tube[i]&^coveredBit)) + tube[i+1:]
			}
		}
	}
	return s
}

func (r *rulebook) move(s scene, from, to int) (scene, bool) {
	source, target := s.tubes[from], s.tubes[to]
	if from == to || source == "" || len(target) == r.sizeOf(to) {
		return s, false
	}
	at := func(n int) byte { // the nth cell to leave
		if r.Drain {
			return source[n]
		}
		return source[len(source)-1-n]
	}
	cell := at(0)
	if target != "" && target[len(target)-1] != cell ||
		r.has(s, from, Closed) || r.has(s, to, Closed) || r.has(s, from, FillOnly) ||
		r.has(s, to, Only) && r.Tubes[to].Barrier.Color != r.names[colorOf(cell)] || !r.marked && r.finished(s, from) {
		return s, false
	}
	n := 1
	for r.Rules != Ball && n < len(source) && len(target)+n < r.sizeOf(to) && (at(n) == cell || r.along && at(n) == cell|coveredBit) {
		n++
	}
	s.tubes = slices.Clone(s.tubes)
	s.tubes[from], s.tubes[to] = source[:len(source)-n], target+strings.Repeat(string(rune(cell)), n)
	if r.Drain {
		s.tubes[from] = source[n:]
	}
	return r.settled(s), true
}

// key is the same for scenes that differ only in the order of interchangeable tubes.
func (r *rulebook) key(s scene) string {
	tubes := make([]string, len(s.tubes))
	for t, tube := range s.tubes {
		if s.up>>t&1 != 0 {
			tubes[t] = string(rune('0'+t)) + "!" + tube
		} else {
			tubes[t] = r.role[t] + tube
		}
	}
	slices.Sort(tubes)
	return strings.Join(tubes, "\x00")
}

// textbookBound counts the runs, or the balls, less those at the bottom that can stay.
func (r *rulebook) textbookBound(s scene) int {
	var staying, bottoms [maxTubes]uint8
	bound := 0
	for t, tube := range s.tubes {
		if tube == "" {
			continue
		}
		end, stay := colorOf(tube[0]), uint8(0)
		if r.Drain {
			end = colorOf(tube[len(tube)-1])
		}
		for i := range len(tube) {
			if r.Rules == Ball || i == 0 || colorOf(tube[i]) != colorOf(tube[i-1]) {
				bound++
			}
			if colorOf(tube[i]) == end && (r.Rules == Ball || stay == 0) {
				stay++
			}
		}
		if r.sizeOf(t) != r.portion[end] {
			continue
		}
		if bottoms[end]++; r.homes[end] > 1 && (r.Rules == Ball || int(bottoms[end]) <= r.homes[end]) {
			bound -= int(stay)
		} else if r.homes[end] == 1 && stay > staying[end] {
			bound -= int(stay - staying[end])
			staying[end] = stay
		}
	}
	return bound
}

const outOfPatience = -2

// shortest returns the length of a shortest solution, or -1. It is A* with a
// binary heap and a map of string keys, and with a bound of zero it is exhaustive.
func (r *rulebook) shortest(start scene, bound func(scene) int) int {
	first := &textbookNode{tubes: start.tubes, key: r.key(start), bound: bound(start), up: start.up}
	open, best := textbookQueue{first}, map[string]int{first.key: 0}
	for len(open) > 0 {
		if r.patience > 0 && len(best) > r.patience {
			return outOfPatience
		}
		n := heap.Pop(&open).(*textbookNode)
		s := scene{n.tubes, n.up}
		if n.bound == 0 && r.solved(s) {
			return n.moves
		}
		if n.moves > best[n.key] {
			continue
		}
		for from := range s.tubes {
			for to := range s.tubes {
				next, legal := r.move(s, from, to)
				if !legal {
					continue
				}
				key := r.key(next)
				if moves, seen := best[key]; !seen || n.moves+1 < moves {
					best[key] = n.moves + 1
					heap.Push(&open, &textbookNode{next.tubes, key, n.moves + 1, bound(next), n, next.up})
				}
			}
		}
	}
	return -1
}
