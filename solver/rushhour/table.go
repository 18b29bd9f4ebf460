package rushhour

import "math/bits"

// A node is a state and the best way to it so far.
type node struct {
	state   state
	parent  int32
	moves   uint16
	squares uint16
}

const (
	firstNodes = 1 << 10
	// nodeBytes covers a node, its two slots, and the outgrown copies of both
	// that wait for the garbage collector.
	nodeBytes = 2 * (16 + 2*4)
)

// A table holds the states seen, in the order they were added.
type table struct {
	nodes []node
	slots []int32 // open addressing; an index into nodes plus one, or zero
	shift int
	limit int // on len(nodes)
}

func newTable(limit int) *table {
	t := &table{limit: min(limit, 1<<29)}
	t.resize(firstNodes)
	return t
}

// reset empties the table and keeps its memory.
func (t *table) reset() {
	t.nodes = t.nodes[:0]
	clear(t.slots)
}

func (t *table) home(s state) int { return int(uint64(s) * 0x9e3779b97f4a7c15 >> (t.shift & 63)) }

// find returns the index of s, or -1 and the slot to pass to add.
func (t *table) find(s state) (index int32, slot int) {
	for slot = t.home(s); ; slot = (slot + 1) & (len(t.slots) - 1) {
		index = t.slots[slot] - 1
		if index < 0 || t.nodes[index].state == s {
			return index, slot
		}
	}
}

// add needs room, which reserve makes.
func (t *table) add(slot int, n node) {
	t.nodes = append(t.nodes, n)
	t.slots[slot] = int32(len(t.nodes))
}

// maxSlides bounds the slides from one state: at most 6 in each of 16 lanes.
const maxSlides = 2 * maxSize * (maxSize - minCar)

// reserve makes room for one state's neighbours, if the limit allows.
func (t *table) reserve() bool {
	need := len(t.nodes) + maxSlides
	if need > cap(t.nodes) && 2*cap(t.nodes) <= t.limit {
		t.resize(2 * cap(t.nodes))
	}
	return need <= cap(t.nodes)
}

func (t *table) resize(nodes int) {
	t.nodes = append(make([]node, 0, nodes), t.nodes...)
	t.slots = make([]int32, 2*nodes)
	t.shift = 64 - bits.TrailingZeros(uint(len(t.slots)))
	for i, n := range t.nodes {
		slot := t.home(n.state)
		for t.slots[slot] != 0 {
			slot = (slot + 1) & (len(t.slots) - 1)
		}
		t.slots[slot] = int32(i + 1)
	}
}

// path returns the states from the first node to the given one.
func (t *table) path(index int32) []state {
	var back []state
	for ; index > 0; index = t.nodes[index].parent {
		back = append(back, t.nodes[index].state)
	}
	back = append(back, t.nodes[0].state)
	for i, j := 0, len(back)-1; i < j; i, j = i+1, j-1 {
		back[i], back[j] = back[j], back[i]
	}
	return back
}
