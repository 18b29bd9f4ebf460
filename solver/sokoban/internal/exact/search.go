// Package exact finds the fewest pushes that solve a maze, or proves that none do.
// Package maze has the rules and the symbols.
//
// # The bound
//
// Each box must get to a goal of its own, and other boxes can only be in its way.
// So count the pushes that each box would need for each goal if it were alone, and
// take the cheapest way to pair boxes with goals. No solution is shorter.
//
//	#########
//	#       #    box 1 is 2 pushes from the left goal, and 5 from the right
//	#@$ .$ .#    box 2 is 1 push from the left goal, and 2 from the right
//	#       #
//	#########
//
// Both boxes are nearest to the left goal, but the pairings cost 2 + 2 and 5 + 1, so
// the bound is 4. A push moves one box one square, and leaves the pusher on the same
// side of all the others, so it lowers the bound by one at most.
//
// # The search
//
// It pushes from the start and pulls from the solved positions until the two sides
// meet (BAE*, also published as DIBBS). For a position that a side has reached in g
// moves, let ahead be the bound to the far end, and behind the bound back to the
// side's own end. Each side takes positions in order of
//
//	priority = (g + ahead) + (g - behind)
//
// The first part is A*'s. The second is by how much the bound has been wrong so far.
// A move adds one to g, takes at most one off ahead and adds at most one to behind.
// So priorities never fall along a path, and a position is taken at its least g.
//
// # The proof
//
// Take a solution of L pushes that has not been found yet, and any position on it.
// The two sides' g for that position add up to L, and one side's ahead is the other's
// behind, so its two priorities add up to 2L. The sides have not met on this solution,
// so each has one of its positions waiting, with a priority no higher. Hence the lowest
// priorities in the two queues add up to at most 2L. Half their sum is a length that
// no unfound solution can beat, and when it reaches the best one found, that is
// shortest. Above, both queues start at 4, so a solution of 4 pushes is proved at once.
//
// # What it leaves out
//
// Deadlock tests drop only positions that are on no solution. Fences drop solutions
// but keep a shortest one, and only the pushing side uses them, so both sides can
// still follow that one. Package prune has both. On a symmetric level, one node
// stands for a position and its mirror images, which have the same depths and bounds.
package exact

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
	"github.com/unstuck/unstuck/solver/sokoban/internal/prune"
)

// The two sides of the search.
const (
	forward = iota
	backward
)

const (
	unreached = math.MaxUint16
	noParent  = -1
	// Unbounded is the Best of a search that knows no solution.
	Unbounded = math.MaxInt32
)

// A node is what each side knows of a position.
type node struct {
	parent [2]int32
	depth  [2]uint16
	// moved is the box that the last push moved.
	moved maze.Cell
	// closed is set once either side has dealt with the position. If both have
	// reached it by then, no solution through it can beat the one recorded.
	closed bool
}

// An order weighs a position's depth and its bounds into a priority.
type order struct{ depth, ahead, behind int32 }

// proving returns the order that the package comment argues from.
func proving() order { return order{2, 1, -1} }

// A Search can be run a slice of work at a time.
type Search struct {
	m      *maze.Maze
	meter  *maze.Meter
	detect *prune.Detector
	memory int64
	order  order

	folder *maze.Folder
	nodes  maze.Table[node]
	queues [2]queue
	// ahead and behind measure each side's way to the far end, and back. A scout
	// has no behind.
	ahead, behind [2]*bound

	best, lower int32
	// meeting is where the best solution found here joins up, or noParent.
	meeting int32
	// full says that memory ran out, and blocked that more would not help: the
	// bounds did not fit, or a position is too deep to record.
	full, blocked bool

	board, child *maze.Board
	key          maze.Key
	slots        []maze.Slot
	boxNumber    []uint8 // by Maze.Index
	moves        []maze.Push
}

// New prepares a search whose tables stay within memory bytes.
func New(m *maze.Maze, meter *maze.Meter, detect *prune.Detector, memory int64) *Search {
	s := newSearch(m, meter, detect, proving())
	var goals, starts [][]maze.Slot
	for c := range m.Goals.All() {
		goals = append(goals, m.Graph.AppendSlots(nil, c))
	}
	for c := range m.Start.Boxes.All() {
		starts = append(starts, []maze.Slot{m.Graph.Slot(c, m.Start.Pusher)})
	}
	s.memory = memory - int64(2*4*len(goals)*len(m.Graph.Cell))
	if s.blocked = s.memory < 0; s.blocked {
		return s
	}
	s.ahead = [2]*bound{newBound(m.Graph, meter, goals, false), newBound(m.Graph, meter, starts, true)}
	if !meter.Stopped() {
		s.behind = [2]*bound{s.ahead[backward].fork(meter), s.ahead[forward].fork(meter)}
		s.addRoots()
	}
	return s
}

func newSearch(m *maze.Maze, meter *maze.Meter, detect *prune.Detector, o order) *Search {
	return &Search{
		m: m, meter: meter, detect: detect, order: o, folder: m.NewFolder(), best: Unbounded, meeting: noParent,
		board: m.NewBoard(), child: m.NewBoard(), key: m.NewKey(), boxNumber: make([]uint8, len(m.Cells)),
	}
}

func (s *Search) addRoots() {
	s.board.Load(s.m.Start)
	s.number()
	least := s.ahead[forward].solve(s.slots)
	if least >= impossible {
		s.lower = Unbounded
		return
	}
	s.lower = least
	if s.order == proving() {
		// No solved position is nearer to the start than the start's bound says.
		s.queues[forward].base, s.queues[backward].base = least, least
	}
	s.addRoot(forward, least)
	for _, end := range s.m.Ends() {
		s.board.Load(end)
		s.number()
		if ahead := s.ahead[backward].solve(s.slots); ahead < impossible && !s.meter.Stopped() {
			s.addRoot(backward, ahead)
		}
	}
}

func (s *Search) addRoot(side int, ahead int32) {
	id, _ := s.nodes.Insert(s.folder.Key(s.key, s.board), node{depth: [2]uint16{unreached, unreached}})
	s.reach(side, id, noParent, 0)
	s.queues[side].push(s.order.ahead*ahead, id)
}

// Best returns the length of the shortest solution known, or Unbounded.
func (s *Search) Best() int { return int(s.best) }

// LowerBound returns a length that no solution can beat. It is Unbounded once
// the maze is proved to have none.
func (s *Search) LowerBound() int { return int(min(s.lower, s.best)) }

// Proved reports whether Best is the last word.
func (s *Search) Proved() bool { return s.lower >= s.best }

// Finished reports whether more work would be of no use.
func (s *Search) Finished() bool { return s.Proved() || s.full || s.blocked || s.meter.Stopped() }

// Beat tells the search of a solution found elsewhere, so that it looks only
// for shorter ones.
func (s *Search) Beat(length int) {
	if int32(length) < s.best {
		s.best, s.meeting = int32(length), noParent
	}
}

// Grant raises the memory limit.
func (s *Search) Grant(memory int64) {
	s.memory += memory
	s.full = false
}

// Run searches until it is Finished or has done the given work.
func (s *Search) Run(work maze.Work) {
	for end := s.meter.Spent() + work; !s.Finished() && s.meter.Spent() < end; {
		if s.queues[forward].n == 0 || s.queues[backward].n == 0 {
			s.lower = Unbounded
			return
		}
		// A push changes the colour of one box's square on a chessboard, so the
		// lengths of all solutions are odd, or all even.
		if least := (s.queues[forward].lowest() + s.queues[backward].lowest() + 1) / 2; least > s.lower && s.order == proving() {
			s.lower = least + (least-s.lower)%2
			continue
		}
		// One expansion adds at most four positions a box.
		perNode := s.nodes.Bytes()/int64(s.nodes.Len()) + 6
		if s.full = perNode*int64(s.nodes.Len()+4*len(s.slots)) > s.memory; s.full {
			return
		}
		side := forward
		if s.queues[backward].n < s.queues[forward].n {
			side = backward
		}
		s.expand(side, s.queues[side].pop())
	}
}

// number lists the slots of the board's boxes.
func (s *Search) number() {
	s.slots = s.slots[:0]
	for c := range s.board.Boxes.All() {
		s.boxNumber[s.m.Index[c]] = uint8(len(s.slots))
		s.slots = append(s.slots, s.m.Graph.Slot(c, s.board.Pusher))
	}
}

// listMoves fills moves with those worth making on the board.
func (s *Search) listMoves(side int, moved maze.Cell) {
	s.moves = s.moves[:0]
	if side == backward {
		if !s.detect.Stuck(s.board) {
			s.moves = s.board.Pulls(s.moves, s.detect.Backward)
		}
	} else if alive, dead := s.detect.Dead(s.board, moved); !dead {
		urgent := s.detect.Urgent(s.board, alive)
		s.moves = slices.DeleteFunc(s.board.Pushes(s.moves, alive), func(p maze.Push) bool { return !urgent.Has(p.From) })
	}
}

func (s *Search) expand(side int, id int32) {
	n := s.nodes.At(id)
	s.meter.Spend(40)
	if n.closed {
		return
	}
	n.closed = true
	depth := int32(n.depth[side]) + 1
	if depth == unreached {
		s.blocked = true
		return
	}
	s.m.Decode(s.board, s.nodes.Key(id))
	s.listMoves(side, n.moved)
	s.folder.Load(s.nodes.Key(id), s.board.Boxes)
	ahead, behind, solved := s.ahead[side], s.behind[side], false
	for _, move := range s.moves {
		if !s.meter.Spend(100 + 12*len(s.board.Boxes) + 20*s.folder.Symmetries()) {
			return
		}
		moved := s.play(side, move)
		child, known := s.nodes.Find(s.key)
		if known && int32(s.nodes.At(child).depth[side]) <= depth {
			continue
		}
		if !known && side == forward && s.detect.Freezes(s.child.Boxes, s.detect.Forward) {
			continue
		}
		if !solved {
			s.number()
			ahead.solve(s.slots)
			if behind != nil {
				behind.solve(s.slots)
			}
			if s.meter.Stopped() {
				return
			}
			solved = true
		}
		box, slot := int(s.boxNumber[s.m.Index[move.From]]), s.m.Graph.Side(move.To(), pusherSide(side, move))
		left := ahead.after(box, slot)
		if left >= impossible || depth+left >= s.best {
			continue
		}
		if !known {
			child, _ = s.nodes.Insert(s.key, node{depth: [2]uint16{unreached, unreached}})
		}
		s.reach(side, child, id, depth)
		if side == forward {
			s.nodes.At(child).moved = moved
		}
		priority := s.order.depth*depth + s.order.ahead*left
		if behind != nil {
			priority += s.order.behind * behind.after(box, slot)
		}
		s.queues[side].push(priority, child)
	}
}

// pusherSide returns the side of its box on which a push or pull leaves the pusher.
func pusherSide(side int, move maze.Push) maze.Dir {
	if side == forward {
		return move.Dir.Back()
	}
	return move.Dir
}

// play fills child and key with the position after a move on the board, which
// the folder has loaded. It returns where the key has the box that moved.
func (s *Search) play(side int, move maze.Push) maze.Cell {
	s.child.LoadStep(s.board, move, move.To()+pusherSide(side, move).Step())
	return s.folder.After(s.key, move.From, move.To(), s.child.Reach)
}

// reach records a shorter way to a position, and any solution that it completes.
func (s *Search) reach(side int, id, parent, depth int32) {
	n := s.nodes.At(id)
	n.parent[side], n.depth[side] = parent, uint16(depth)
	if rest := n.depth[1-side]; rest != unreached && depth+int32(rest) < s.best {
		s.best, s.meeting = depth+int32(rest), id
	}
}
