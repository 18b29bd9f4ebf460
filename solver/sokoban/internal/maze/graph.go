package maze

// A Slot is a lone box's cell together with the part of the floor, as the box
// divides it, that the pusher is in. Slot 0 stands for none.
type Slot uint16

// Far is the distance between slots that no pushes connect.
const Far = 1<<16 - 1

// Sides holds, for each side of a box, the cells where the box may stand with
// the pusher on that side.
type Sides [Dirs]Set

// A Graph holds the pushes of a box that is alone on the floor. Other boxes
// only ever forbid pushes, so its distances are lower bounds.
type Graph struct {
	m     *Maze
	floor Set
	nodes []graphNode // by Maze.Index
	clock uint16
	// Cell gives each slot's cell.
	Cell []Cell
	// next and prev give the slots after and before a push in each direction.
	next, prev [][Dirs]Slot
	queue      []Slot
}

// A graphNode is a floor cell in a depth-first tree of the floor.
type graphNode struct {
	// enter and leave bound the enter times of the cell's subtree.
	enter, leave uint16
	// cut marks the children whose subtrees a box here cuts off.
	cut  uint8
	side [Dirs]Slot
	// rest is the slot for a pusher in none of those subtrees.
	rest Slot
}

// NewGraph returns a graph that is ready to Build.
func (m *Maze) NewGraph() *Graph {
	return &Graph{m: m, nodes: make([]graphNode, len(m.Cells)), Cell: make([]Cell, 0, 2*len(m.Cells))}
}

// Build makes g the graph of floor, which is any part of the maze's floor.
func (g *Graph) Build(floor Set) {
	g.floor, g.clock = floor, 0
	clear(g.nodes)
	g.Cell = append(g.Cell[:0], None)
	for c := range floor.All() {
		if g.node(c).enter == 0 {
			g.explore(c)
		}
	}
	g.next = append(g.next[:0], make([][Dirs]Slot, len(g.Cell))...)
	g.prev = append(g.prev[:0], make([][Dirs]Slot, len(g.Cell))...)
	for c := range floor.All() {
		for d := range Dirs {
			if from, to := g.node(c).side[d.Back()], c+d.Step(); from != 0 && floor.Has(to) {
				after := g.node(to).side[d.Back()]
				g.next[from][d], g.prev[after][d] = after, from
			}
		}
	}
}

func (g *Graph) node(c Cell) *graphNode { return &g.nodes[g.m.Index[c]] }

// explore finds the cut points below c as Tarjan does, and returns the earliest
// enter time that c's subtree has an edge to.
func (g *Graph) explore(c Cell) uint16 {
	n := g.node(c)
	g.clock++
	n.enter = g.clock
	low := n.enter
	for d := range Dirs {
		to := c + d.Step()
		if !g.floor.Has(to) {
			continue
		}
		if seen := g.node(to).enter; seen != 0 {
			low = min(low, seen)
			continue
		}
		childLow := g.explore(to)
		low = min(low, childLow)
		if childLow >= n.enter {
			n.cut |= 1 << d
			n.side[d] = g.newSlot(c)
		}
	}
	n.leave = g.clock
	for d := range Dirs {
		if to := c + d.Step(); n.side[d] == 0 && g.floor.Has(to) {
			if n.side[d] = g.Slot(c, to); n.side[d] == 0 {
				n.rest = g.newSlot(c)
				n.side[d] = n.rest
			}
		}
	}
	if n.side == [Dirs]Slot{} {
		n.rest = g.newSlot(c)
	}
	return low
}

func (g *Graph) newSlot(c Cell) Slot {
	g.Cell = append(g.Cell, c)
	return Slot(len(g.Cell) - 1)
}

// Slot returns the slot of a box and a pusher that are on connected floor.
func (g *Graph) Slot(box, pusher Cell) Slot {
	n := g.node(box)
	if n.cut != 0 {
		at := g.node(pusher).enter
		for d := range Dirs {
			if child := g.node(box + d.Step()); n.cut>>d&1 != 0 && child.enter <= at && at <= child.leave {
				return n.side[d]
			}
		}
	}
	return n.rest
}

// Side returns the slot of a box with the pusher next to it, if that is floor.
func (g *Graph) Side(box Cell, side Dir) Slot { return g.node(box).side[side&3] }

// AppendSlots appends every slot of c.
func (g *Graph) AppendSlots(slots []Slot, c Cell) []Slot {
	n := g.node(c)
	for d := range Dirs {
		if n.cut>>d&1 != 0 {
			slots = append(slots, n.side[d])
		}
	}
	if n.rest != 0 {
		slots = append(slots, n.rest)
	}
	return slots
}

// SlotsOf returns every slot of the given cells.
func (g *Graph) SlotsOf(cells Set) []Slot {
	var slots []Slot
	for c := range cells.All() {
		slots = g.AppendSlots(slots, c)
	}
	return slots
}

// toward returns the edges that lead back from a target.
func (g *Graph) toward(pull bool) [][Dirs]Slot {
	if pull {
		return g.next
	}
	return g.prev
}

// Distances returns, in dist's storage, how many pushes, or pulls, take a box
// from each slot to the nearest of targets.
func (g *Graph) Distances(dist []uint16, targets []Slot, pull bool) []uint16 {
	dist = append(dist[:0], make([]uint16, len(g.Cell))...)
	for i := range dist {
		dist[i] = Far
	}
	dist[0] = 0 // so that missing edges look visited
	for _, s := range targets {
		dist[s] = 0
	}
	edges, queue := g.toward(pull), append(g.queue[:0], targets...)
	for i := 0; i < len(queue); i++ {
		for _, s := range edges[queue[i]] {
			if dist[s] == Far {
				dist[s] = dist[queue[i]] + 1
				queue = append(queue, s)
			}
		}
	}
	dist[0], g.queue = Far, queue
	return dist
}

// Targets fills masks, which has an entry for each floor cell, with the targets
// that a box there can be pushed, or pulled, to. Target i is bit i mod 64.
// It returns scratch for the next call.
func (g *Graph) Targets(masks, scratch []uint64, targets Set, pull bool) []uint64 {
	bySlot := append(scratch[:0], make([]uint64, len(g.Cell))...)
	queue, i := g.queue[:0], 0
	for c := range targets.All() {
		first := len(queue)
		queue = g.AppendSlots(queue, c)
		for _, s := range queue[first:] {
			bySlot[s] = 1 << (i & 63)
		}
		i++
	}
	bySlot[0] = 1<<64 - 1
	edges := g.toward(pull)
	for i := 0; i < len(queue); i++ {
		mask := bySlot[queue[i]]
		for _, s := range edges[queue[i]] {
			if mask&^bySlot[s] != 0 {
				bySlot[s] |= mask
				queue = append(queue, s)
			}
		}
	}
	g.queue = queue
	clear(masks)
	for s := 1; s < len(bySlot); s++ {
		masks[g.m.Index[g.Cell[s]]] |= bySlot[s]
	}
	return bySlot
}

// Alive returns where a box can stand and still be at a finite distance.
func (g *Graph) Alive(dist []uint16) *Sides {
	var alive Sides
	rows := len(g.floor)
	all := make(Set, int(Dirs)*rows)
	for d := range alive {
		alive[d] = all[d*rows : (d+1)*rows]
	}
	for c := range g.floor.All() {
		for d, s := range g.node(c).side {
			if dist[s] != Far {
				alive[d].Add(c)
			}
		}
	}
	return &alive
}
