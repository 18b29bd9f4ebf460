package fess

import (
	"cmp"
	"slices"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// A rank holds a position's features, most important in the highest bits.
// Lower is better. The top weightBits are zero.
type rank uint64

const (
	weightBits  = 10
	weightShift = 64 - weightBits
	maxWeight   = 1<<weightBits - 1
	noNode      = -1
	// firstBatch is how many moves that no advisor chose are queued at first.
	firstBatch = 4
)

// then appends a feature of the given width to r.
func (r rank) then(feature, width int) rank { return r<<width | rank(min(max(feature, 0), 1<<width-1)) }

// tailBits is the width of the tail of a rank.
const tailBits = 20

// tail ends r with what only breaks ties: a distance, and then chance.
func (r rank) tail(distance int, salt uint32) rank { return r.then(distance, 14).then(int(salt&63), 6) }

// An option is a move with the rank that it leads to.
type option struct {
	rank rank
	move
	// leaves says that the box is taken off the board where it lands.
	leaves  bool
	advised bool
}

// A guide gives a tree its moves and its sense of progress. For each new node,
// done is called first, and then look.
type guide interface {
	// look returns the rank of node id, which is on b, and its options. The
	// options must be the same each time, but only advise needs them advised.
	look(t *tree, id int32, b *maze.Board, advise bool) (own rank, options []option, alive bool)
	// cell returns the features by which the tree shares out its time.
	cell(r rank) rank
	done(t *tree, id int32, b *maze.Board) bool
}

type node struct {
	// past is the best rank on the way here, which decides the node's cell, so
	// that a step back gets the time of the progress that it came from.
	past   rank
	own    rank
	parent int32
	move
	leaves bool
	// dead is set once the position is known to have no solution.
	dead   bool
	weight uint16
	// queued counts the unadvised options that have been offered.
	queued uint16
}

// A tree is one feature-space search.
type tree struct {
	m     *maze.Maze
	meter *maze.Meter
	guide guide

	nodes     maze.Table[node]
	cells     []cell
	cellIndex map[rank]int
	offers    int
	rotation  int // the cell that is next in rotation
	steps     int
	// draws is how many cells take part in a draw for a turn.
	draws int
	// heaviest is the most weight that a node keeps.
	heaviest uint16
	// best is the node with the best rank, and goal the one that is done.
	best, goal int32
	// latest is the last node that had moves.
	latest   int32
	bestCell int

	board, parent *maze.Board
	key           maze.Key
	batch         []option
}

func newTree(m *maze.Maze, meter *maze.Meter) *tree {
	return &tree{m: m, meter: meter, cellIndex: map[rank]int{}, board: m.NewBoard(), parent: m.NewBoard(), key: m.NewKey()}
}

// plant starts the search afresh.
func (t *tree) plant(g guide, roots []maze.Position, draws, heaviest int) {
	clear(t.cells)
	t.draws, t.heaviest = draws, uint16(heaviest)
	t.nodes.Reset()
	clear(t.cellIndex)
	t.guide, t.cells, t.offers, t.rotation, t.steps, t.best, t.goal = g, t.cells[:0], 0, 0, 0, noNode, noNode
	for _, root := range roots {
		t.board.Load(root)
		if t.goal == noNode && t.meter.Spend(20*len(root.Boxes)) {
			t.visit(node{past: 1<<weightShift - 1, parent: noNode})
		}
	}
}

func (t *tree) bytes() int64 { return t.nodes.Bytes() + int64(t.offers)*48 }

// exhausted reports that every move has been tried, or leads from a dead node.
func (t *tree) exhausted() bool {
	return t.goal == noNode && (t.offers == 0 || t.best == noNode) && !t.meter.Stopped()
}

// grow searches until the goal is found, no move is left, or it has done the
// given work. It reports whether it could go on.
func (t *tree) grow(work maze.Work, memory int64) bool {
	for end := t.meter.Spent() + work; t.meter.Spent() < end; {
		if t.goal != noNode || t.exhausted() || t.bytes() > memory || !t.meter.Spend(100) {
			return false
		}
		o := t.take()
		if t.nodes.At(o.parent).dead {
			continue
		}
		t.meter.Spend(100 + 30*len(t.board.Boxes))
		t.m.Decode(t.parent, t.nodes.Key(o.parent))
		if o.from == maze.None {
			_, options, _ := t.guide.look(t, o.parent, t.parent, false)
			t.offerBatch(o.parent, options)
			continue
		}
		t.play(t.board, t.parent, o.move, o.leaves)
		t.visit(node{
			past: t.nodes.At(o.parent).past, parent: o.parent, move: o.move, leaves: o.leaves,
			weight: min(uint16(o.priority>>weightShift), t.heaviest),
		})
	}
	return t.goal == noNode
}

func (t *tree) play(after, before *maze.Board, m move, leaves bool) {
	if leaves {
		after.LoadMove(before.Boxes, m.from, maze.None, m.to)
	} else {
		after.LoadMove(before.Boxes, m.from, m.to, m.pusher())
	}
}

// take returns the best offer of the cell whose turn it is. Every other turn
// goes to the best cell, most of the rest to the best of a few cells drawn by
// lot, and what is left to each cell in rotation.
func (t *tree) take() offer {
	t.offers--
	if t.steps++; t.steps%2 == 0 && len(t.cells[t.bestCell].offers) > 0 {
		return t.cells[t.bestCell].pop()
	}
	var winner *cell
	for i := 0; i < t.draws && t.steps%16 != 1; i++ {
		lot := uint64(t.steps*t.draws+i) * 0x9E3779B97F4A7C15 >> 32
		if c := &t.cells[lot*uint64(len(t.cells))>>32]; len(c.offers) > 0 && (winner == nil || c.key < winner.key) {
			winner = c
		}
	}
	for ; winner == nil || len(winner.offers) == 0; t.rotation++ {
		t.rotation %= len(t.cells)
		winner = &t.cells[t.rotation]
	}
	return winner.pop()
}

func (t *tree) find(b *maze.Board) (int32, bool) {
	return t.nodes.Find(t.m.Encode(t.key, b.Boxes, b.Reach.First()))
}

// visit adds the position on the board, if it is new, and offers its moves.
func (t *tree) visit(n node) {
	id, added := t.nodes.Insert(t.m.Encode(t.key, t.board.Boxes, t.board.Reach.First()), n)
	if !added {
		return
	}
	if t.guide.done(t, id, t.board) {
		t.goal, t.best = id, id
		return
	}
	own, options, alive := t.guide.look(t, id, t.board, true)
	if !alive || len(options) == 0 {
		t.nodes.At(id).dead = true
		return
	}
	t.nodes.At(id).past, t.nodes.At(id).own, t.latest = min(n.past, own), own, id
	cell := t.cellOf(id)
	if t.best == noNode || own < t.nodes.At(t.best).own {
		t.best, t.bestCell = id, cell
	}
	before := t.offers
	for _, o := range options {
		if o.advised {
			t.offer(cell, id, n.weight, o)
		}
	}
	if t.offers-before < len(options) {
		t.offerBatch(id, options)
	}
}

func (t *tree) cellOf(id int32) int {
	key := t.guide.cell(t.nodes.At(id).past)
	i, ok := t.cellIndex[key]
	if !ok {
		i, t.rotation = len(t.cells), len(t.cells)
		t.cellIndex[key] = i
		t.cells = append(t.cells, cell{key: key})
	}
	return i
}

// offerBatch offers the next best few of a node's options, at a weight of one
// more than its own. Most nodes never need the rest, which saves their memory.
func (t *tree) offerBatch(id int32, options []option) {
	n, cell := t.nodes.At(id), t.cellOf(id)
	first := int(n.queued)
	end := min(4*first+firstBatch, 1<<16-1)
	best := t.lowest(options, end+1)
	for i := first; i < len(best); i++ {
		if i == end {
			best[i].from = maze.None
		}
		if !best[i].advised || i == end {
			t.offer(cell, id, n.weight+1, best[i])
		}
	}
	n.queued = uint16(end)
}

// lowest returns the n options of lowest rank, in order.
func (t *tree) lowest(options []option, n int) []option {
	best := t.batch[:0]
	if n > 8*firstBatch {
		best = append(best, options...)
		slices.SortStableFunc(best, func(a, b option) int { return cmp.Compare(a.rank, b.rank) })
		t.meter.Spend(100 * len(options))
		t.batch = best
		return best[:min(n, len(best))]
	}
	for _, o := range options {
		if len(best) < n {
			best = append(best, o)
		} else if o.rank >= best[n-1].rank {
			continue
		}
		i := len(best) - 1
		for ; i > 0 && best[i-1].rank > o.rank; i-- {
			best[i] = best[i-1]
		}
		best[i] = o
	}
	t.batch = best
	return best
}

func (t *tree) offer(cell int, parent int32, weight uint16, o option) {
	t.cells[cell].push(offer{uint64(min(weight, maxWeight))<<weightShift | uint64(o.rank), parent, o.move, o.leaves})
	t.offers++
}

// bury gives up every node that holds all the boxes of pattern with the pusher
// in the same area, and all that follows from those.
func (t *tree) bury(pattern *maze.Board) {
	t.meter.Spend(10 * t.nodes.Len())
	boxes := t.m.Encode(t.key, pattern.Boxes, maze.None)
	t.best = noNode
	for id := range int32(t.nodes.Len()) {
		n, key := t.nodes.At(id), t.nodes.Key(id)
		n.dead = n.dead || n.parent != noNode && t.nodes.At(n.parent).dead || key.Holds(boxes) && pattern.Reach.Has(key.Area())
		if !n.dead && (t.best == noNode || n.own < t.nodes.At(t.best).own) {
			t.best = id
		}
	}
	if t.best != noNode {
		t.bestCell = t.cellOf(t.best)
	}
}

// path returns the nodes from id back to its root, leaving the root out.
func (t *tree) path(id int32) []node {
	var path []node
	for n := t.nodes.At(id); n.parent != noNode; n = t.nodes.At(n.parent) {
		path = append(path, *n)
	}
	return path
}
