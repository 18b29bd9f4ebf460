package fess

import (
	"math/bits"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// maxHotspotCells bounds the floor for which hotspots, whose table grows with
// its square, are worth working out.
const maxHotspotCells = 400

// A course is a direction of search: pushing from the start to the goals, or
// pulling from the goals to the start.
type course struct {
	m       *maze.Maze
	other   *course
	pull    bool
	roots   []maze.Position
	targets maze.Set
	alive   *maze.Sides
	// many says that the targets are too many for a mask to tell them apart.
	many bool

	// These are by Maze.Index. number counts the targets mod 64, reaches has the
	// targets that a lone box can get to, and nearest how far the first one is.
	number  []uint8
	reaches []uint64
	nearest []uint16
	// blocks has a row for each cell, with an entry for each other cell:
	// blocksIt if a box here keeps a box there from some target, and
	// blockedByIt for the reverse. It is nil until findHotspots, and on large floors.
	blocks []uint8
}

const (
	blocksIt = 1 << iota
	blockedByIt
)

func newCourse(m *maze.Maze, pull bool, roots []maze.Position, targets maze.Set, alive *maze.Sides) *course {
	c := &course{
		m: m, pull: pull, roots: roots, targets: targets, alive: alive, many: targets.Len() > 64,
		number: make([]uint8, len(m.Cells)), reaches: make([]uint64, len(m.Cells)),
	}
	n := uint8(0)
	for t := range targets.All() {
		c.number[m.Index[t]] = n % 64
		n++
	}
	m.Graph.Targets(c.reaches, nil, targets, pull)
	c.nearest = byCell(m, m.Graph, m.Graph.Distances(nil, m.Graph.SlotsOf(targets), pull))
	return c
}

// byCell turns distances by slot into distances by Maze.Index.
func byCell(m *maze.Maze, g *maze.Graph, dist []uint16) []uint16 {
	least := make([]uint16, len(m.Cells))
	for i := range least {
		least[i] = maze.Far
	}
	for s := 1; s < len(dist); s++ {
		i := m.Index[g.Cell[s]]
		least[i] = min(least[i], dist[s])
	}
	return least
}

func (c *course) distance(at maze.Cell) int { return int(min(c.nearest[c.m.Index[at]], 255)) }

func (c *course) bit(target maze.Cell) uint64 { return 1 << c.number[c.m.Index[target]] }

func (c *course) mask(targets maze.Set) (mask uint64) {
	for t := range targets.All() {
		mask |= c.bit(t)
	}
	return mask
}

// finishes reports whether the pusher is where this course must leave it.
func (c *course) finishes(b *maze.Board) bool { return !c.pull || b.Reach.Has(c.m.Start.Pusher) }

// findHotspots fills in blocks, by walling off each cell in turn.
func (c *course) findHotspots(g *maze.Graph, meter *maze.Meter) {
	m, n := c.m, len(c.m.Cells)
	if c.blocks != nil || n > maxHotspotCells || c.many {
		return
	}
	c.blocks = make([]uint8, n*n)
	floor, reaches := m.Floor.Clone(), make([]uint64, n)
	var scratch []uint64
	for i, wall := range m.Cells {
		if c.reaches[i] == 0 || c.targets.Has(wall) || !meter.Spend(100*n) {
			continue
		}
		floor.Remove(wall)
		g.Build(floor)
		scratch = g.Targets(reaches, scratch, c.targets, c.pull)
		floor.Add(wall)
		for j, at := range m.Cells {
			if j != i && reaches[j] != c.reaches[j] && !c.targets.Has(at) {
				c.blocks[i*n+j] |= blocksIt
				c.blocks[j*n+i] |= blockedByIt
			}
		}
	}
}

// hotspots counts the boxes that stand in another's way, for a position and
// for each move from it.
type hotspots struct {
	way   *course
	boxes []uint16 // as Maze.Index
	// at has, for each cell looked at so far, masks of the boxes that a box there
	// would block, and be blocked by.
	at    []hotspot
	stamp uint32
	// hot has the boxes that block one that is not in hand.
	hot, inHand uint64
}

type hotspot struct {
	victims, blockers uint64
	stamp             uint32
}

// load returns the count for boxes.
func (h *hotspots) load(way *course, boxes []maze.Cell) int {
	h.way, h.boxes = way, h.boxes[:0]
	if way.blocks == nil {
		return 0
	}
	h.stamp++
	if h.at == nil {
		h.at = make([]hotspot, len(way.m.Cells))
	}
	for _, c := range boxes {
		h.boxes = append(h.boxes, way.m.Index[c])
	}
	h.lift(len(boxes))
	return bits.OnesCount64(h.hot)
}

func (h *hotspots) cell(i uint16) *hotspot {
	spot := &h.at[i]
	if spot.stamp != h.stamp {
		row := h.way.blocks[int(i)*len(h.at):]
		var victims, blockers uint64
		for n, box := range h.boxes {
			victims |= uint64(row[box]&blocksIt) << (n & 63)
			blockers |= uint64(row[box]/blockedByIt) << (n & 63)
		}
		*spot = hotspot{victims, blockers, h.stamp}
	}
	return spot
}

// lift takes box number n in hand.
func (h *hotspots) lift(n int) {
	h.hot, h.inHand = 0, 1<<n
	for i, box := range h.boxes {
		if i != n && h.cell(box).victims&^h.inHand != 0 {
			h.hot |= 1 << i
		}
	}
}

// after returns the count with the box in hand at c.
func (h *hotspots) after(c maze.Cell) int {
	if len(h.boxes) == 0 {
		return 0
	}
	spot := h.cell(h.way.m.Index[c])
	n := bits.OnesCount64(h.hot | spot.blockers&^h.inHand)
	if spot.victims&^h.inHand != 0 {
		n++
	}
	return n
}
