package fess

import (
	"math/bits"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// A move takes one box any distance while the others stand still.
type move struct {
	from, to maze.Cell
	// side is where the pusher ends, seen from the box.
	side maze.Dir
}

func (m move) pusher() maze.Cell { return m.to + m.side.Step() }

// A shape says how boxes divide the floor.
type shape struct {
	// areas counts the separate areas of free floor, and loops the ways round
	// a wall that boxes block.
	areas, loops int16
}

// A landing is a move with what it leads to.
type landing struct {
	move
	shape
	pushes int16
}

// A ring describes the eight squares around a box. Going round it, runs of
// free squares (arcs) alternate with runs of obstacles (gaps).
type ring struct {
	gaps uint8
	// arc[i] has the sides of the box in the arc that follows gap i.
	arc [4]uint8
	// gap[i] leads from the box to a square of gap i.
	gap [4]int8
}

// newRings describes each 3 by 3 pattern of free squares, read row by row.
func newRings() *[512]ring {
	var rings [512]ring
	// The squares clockwise from the left one: sides are even, corners odd.
	bit := [8]int{3, 0, 1, 2, 5, 8, 7, 6}
	for pattern := range rings {
		free := func(i int) bool { return pattern>>bit[i%8]&1 != 0 }
		// A corner between two blocked sides is no way through.
		open := func(i int) bool { return free(i) && (i%2 == 0 || free(i+7) && free(i+1)) }
		r := &rings[pattern]
		for i := 0; i < 8; i += 2 {
			if !free(i) || open(i+7) {
				continue
			}
			before := (i + 7) % 8
			if !free(i + 6) {
				before = (i + 6) % 8
			}
			r.gap[r.gaps] = int8((bit[before]/3-1)*maze.Stride + bit[before]%3 - 1)
			for j := i; j == i || open(j+7); j += 2 {
				r.arc[r.gaps] |= 1 << (j % 8 / 2)
			}
			r.gaps++
		}
	}
	return &rings
}

// A mover lists moves. It never floods the floor to see which sides of a box
// are connected: in the plane, two sides are cut off from each other exactly
// when the box joins up one clump of obstacles that passes between them.
type mover struct {
	m     *maze.Maze
	meter *maze.Meter
	rings *[512]ring
	// label numbers each wall's island, then each box.
	label   []uint16
	islands int
	// links join the labels of touching obstacles, and clump gives each label
	// the lowest one that it is joined to.
	links [][2]uint16
	clump []uint16
	// whole is clump with no box left out.
	whole []uint16

	board *maze.Board
	boxes []maze.Cell
	// now is the board's shape, and lifted its shape without the box in hand.
	now, lifted shape
	free        maze.Set
	// seen has the sides on which the pusher has had the box at each cell.
	seen     []uint8
	landings []landing
	sides    []uint8
}

func newMover(m *maze.Maze, meter *maze.Meter) *mover {
	size := len(m.Floor) * maze.Stride
	v := &mover{m: m, meter: meter, rings: newRings(), label: make([]uint16, size), seen: make([]uint8, size), free: m.NewSet()}
	walls, island := m.NewSet(), m.NewSet()
	for y, row := range m.Floor {
		walls[y] = ^row
	}
	for c := maze.None; v.islands == 0 || c != maze.None; c = walls.First() {
		for c := range clumpAt(island, walls, c).All() {
			v.label[c] = uint16(v.islands)
		}
		walls.Minus(walls, island)
		v.islands++
	}
	return v
}

// clumpAt makes s the part of all that holds c, counting corners as touching.
func clumpAt(s, all maze.Set, c maze.Cell) maze.Set {
	clear(s)
	s.Add(c)
	for y := int(c / maze.Stride); y < len(s); y++ {
		row := s[y] | s[max(y-1, 0)] | s[min(y+1, len(s)-1)]
		if row = (row | row<<1 | row>>1) & all[y]; row != s[y] {
			s[y] = row
			y = max(y-2, -1)
		}
	}
	return s
}

// load prepares to list the moves on b.
func (v *mover) load(b *maze.Board) {
	v.board, v.boxes, v.links = b, v.boxes[:0], v.links[:0]
	copy(v.free, b.Free)
	for c := range b.Boxes.All() {
		v.label[c] = uint16(v.islands + len(v.boxes))
		v.boxes = append(v.boxes, c)
		last := v.label[c]
		for _, step := range [8]maze.Cell{-65, -64, -63, -1, 1, 63, 64, 65} {
			if near := c + step; !v.m.Floor.Has(near) && v.label[near] != last || step < 0 && b.Boxes.Has(near) {
				last = v.label[near]
				v.links = append(v.links, [2]uint16{v.label[c], last})
			}
		}
	}
	v.join(0)
	v.whole = append(v.whole[:0], v.clump...)
	// By Euler's formula, areas - holes = squares - edges + 2 by 2 blocks, and
	// every clump of obstacles but the outer one is a hole.
	areas, loops := -1, 0
	for label, clump := range v.clump {
		if int(clump) == label {
			areas++
		} else if label < v.islands {
			loops++
		}
	}
	for y := 1; y < len(v.free); y++ {
		row, both := v.free[y], v.free[y]&v.free[y-1]
		areas += bits.OnesCount64(row&^(row<<1)) - bits.OnesCount64(both&^(both<<1))
	}
	v.now = shape{int16(areas), int16(loops)}
	v.meter.Spend(45*len(v.boxes) + 2*v.islands)
}

// join works the clumps out, leaving out the box with label without, if not 0.
func (v *mover) join(without uint16) {
	clump := v.clump[:0]
	for label := range v.islands + len(v.boxes) {
		clump = append(clump, uint16(label))
	}
	for _, link := range v.links {
		a, b := link[0], link[1]
		if without != 0 && (a == without || b == without) {
			continue
		}
		for ; clump[a] != a; a = clump[a] {
			clump[a] = clump[clump[a]]
		}
		for ; clump[b] != b; b = clump[b] {
			clump[b] = clump[clump[b]]
		}
		clump[max(a, b)] = min(a, b)
	}
	for label, up := range clump {
		clump[label] = clump[up]
	}
	v.clump = clump
	v.meter.Spend(4*len(clump) + 10*len(v.links))
}

func (v *mover) ring(c maze.Cell) *ring {
	y, x := c>>6, (c-1)&63
	return &v.rings[v.free[y-1]>>x&7|v.free[y]>>x&7<<3|v.free[y+1]>>x&7<<6]
}

// setDown returns the sides that the pusher can walk to from side when the box in
// hand is at c, and what the box adds to the shape there.
func (v *mover) setDown(c maze.Cell, side maze.Dir) (sides uint8, added shape) {
	r := v.ring(c)
	if r.gaps == 0 {
		return 15, shape{}
	}
	if r.gaps == 1 {
		return r.arc[0], shape{}
	}
	var clumps [4]uint16
	// Arcs with the same mark lie on the same side of every closed barrier.
	var marks [4]uint8
	walls := int16(0)
	for i := range r.gaps {
		clumps[i] = v.clump[v.label[c+maze.Cell(r.gap[i])]]
		first := uint8(0)
		for clumps[first] != clumps[i] {
			first++
		}
		if first < i {
			for j := first; j < i; j++ {
				marks[j] |= 1 << i
			}
			added.areas++
		} else if int(clumps[i]) < v.islands {
			walls++
		}
	}
	added.loops = max(walls-1, 0)
	mine := 0
	for r.arc[mine]>>side&1 == 0 {
		mine++
	}
	for i := range r.gaps {
		if marks[i] == marks[mine] {
			sides |= r.arc[i]
		}
	}
	return sides, added
}

// movesOf lists where the box at from can be pushed, or pulled, over alive,
// nearest first. The list is valid until the next call.
func (v *mover) movesOf(from maze.Cell, alive *maze.Sides, pull bool) []landing {
	side, movable := maze.Dir(0), false
	for d := range maze.Dirs {
		if v.board.Reach.Has(from + d.Step()) {
			side = d
			_, ok := v.step(from, d, alive, pull)
			movable = movable || ok
		}
	}
	if !movable {
		return nil
	}
	// Taking a box out can split its clump only if it touches two gaps.
	v.free.Add(from)
	if v.ring(from).gaps > 1 {
		v.join(v.label[from])
	} else {
		copy(v.clump, v.whole)
	}
	sides, added := v.setDown(from, side)
	v.lifted = shape{v.now.areas - added.areas, v.now.loops - added.loops}
	v.seen[from] = sides
	found, open := append(v.landings[:0], landing{move: move{from, from, side}}), append(v.sides[:0], sides)
	for i := 0; i < len(found); i++ {
		for sides := open[i]; sides != 0; sides &= sides - 1 {
			side := maze.Dir(bits.TrailingZeros8(sides))
			to, ok := v.step(found[i].to, side, alive, pull)
			if !ok || v.seen[to]>>side&1 != 0 {
				continue
			}
			reached, added := v.setDown(to, side)
			v.seen[to] |= reached
			after := shape{v.lifted.areas + added.areas, v.lifted.loops + added.loops}
			found, open = append(found, landing{move{from, to, side}, after, found[i].pushes + 1}), append(open, reached)
		}
	}
	for _, l := range found {
		v.seen[l.to] = 0
	}
	v.free.Remove(from)
	v.landings, v.sides = found, open
	v.meter.Spend(100 + 35*len(found))
	return found[1:]
}

// step returns where one push or pull from the given side takes the box at c.
func (v *mover) step(c maze.Cell, side maze.Dir, alive *maze.Sides, pull bool) (maze.Cell, bool) {
	step := side.Step()
	if pull {
		return c + step, v.free.Has(c+2*step) && alive[side&3].Has(c+step)
	}
	return c - step, v.free.Has(c-step) && alive[side&3].Has(c-step)
}
