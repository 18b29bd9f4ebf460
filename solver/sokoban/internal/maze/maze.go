package maze

import "math/bits"

// A Position is where the boxes and the pusher stand.
type Position struct {
	Boxes  Set
	Pusher Cell
}

// Clone returns a copy that shares nothing with p.
func (p Position) Clone() Position { return Position{p.Boxes.Clone(), p.Pusher} }

// A Push moves the box at From one square.
type Push struct {
	From Cell
	Dir  Dir
}

// To returns where the box ends up.
func (p Push) To() Cell { return p.From + p.Dir.Step() }

// Stand returns where the pusher must stand.
func (p Push) Stand() Cell { return p.From - p.Dir.Step() }

// Play makes a push without checking it.
func (p *Position) Play(push Push) {
	p.Boxes.Move(push.From, push.To())
	p.Pusher = push.From
}

// A Maze is a problem to solve. It does not change once it is made.
type Maze struct {
	// Floor is connected, and holds the goals and everything in Start.
	Floor, Goals Set
	Start        Position
	// End, unless None, is a square that the pusher must be able to walk to at
	// the end.
	End Cell
	// Cells lists the floor, and Index gives each floor cell's place in it.
	Cells []Cell
	Index []uint16
	// Graph holds the moves of a box that is alone on the floor.
	Graph *Graph
}

// New makes a maze of the part of floor that the pusher is in. It returns nil
// if what lies elsewhere rules a solution out.
func New(floor, goals Set, start Position, end Cell) *Maze {
	m := &Maze{End: end, Index: make([]uint16, len(floor)*Stride)}
	m.Floor = make(Set, len(floor)).Flood(floor, start.Pusher)
	m.Goals, m.Start = goals.Clone(), start.Clone()
	for y, row := range m.Floor {
		if (goals[y]^start.Boxes[y])&^row != 0 {
			return nil
		}
		m.Goals[y] &= row
		m.Start.Boxes[y] &= row
	}
	m.Cells = make([]Cell, 0, m.Floor.Len())
	for c := range m.Floor.All() {
		m.Index[c] = uint16(len(m.Cells))
		m.Cells = append(m.Cells, c)
	}
	m.Graph = m.NewGraph()
	m.Graph.Build(m.Floor)
	return m
}

// Fork returns the same maze for another thread, with scratch space of its own.
func (m *Maze) Fork() *Maze {
	fork, graph := *m, *m.Graph
	fork.Graph, graph.queue = &graph, nil
	return &fork
}

// Small reports whether the floor is so cramped that features say little, and
// searching backwards or exhaustively does about as well as following them.
func (m *Maze) Small() bool { return len(m.Cells) <= 80 }

// NewSet returns an empty set of the maze's size.
func (m *Maze) NewSet() Set { return make(Set, len(m.Floor)) }

// Ends returns the solved positions, one for each area the pusher may end in.
func (m *Maze) Ends() []Position {
	if m.End != None {
		return []Position{{m.Goals, m.End}}
	}
	var ends []Position
	free, area := m.NewSet().Minus(m.Floor, m.Goals), m.NewSet()
	for c := free.First(); c != None; c = free.First() {
		ends = append(ends, Position{m.Goals, c})
		free.Minus(free, area.Flood(free, c))
	}
	return ends
}

// A Board is a position with the squares that the pusher can walk to.
type Board struct {
	Position
	// Free is the floor without boxes, and Reach the pusher's part of it.
	Free, Reach Set
	floor       Set
}

// NewBoard returns an empty board.
func (m *Maze) NewBoard() *Board {
	return &Board{Position: Position{Boxes: m.NewSet()}, Free: m.NewSet(), Reach: m.NewSet(), floor: m.Floor}
}

// Load copies p to the board.
func (b *Board) Load(p Position) {
	copy(b.Boxes, p.Boxes)
	b.Pusher = p.Pusher
	b.Update()
}

// LoadMove loads the position in which one of boxes has moved. If to is None,
// that box is gone.
func (b *Board) LoadMove(boxes Set, from, to, pusher Cell) {
	copy(b.Boxes, boxes)
	b.Boxes.Remove(from)
	if to != None {
		b.Boxes.Add(to)
	}
	b.Pusher = pusher
	b.Update()
}

// LoadStep loads the position after one push or pull on before. It seldom needs
// a whole flood, as most steps do not cut the pusher's area.
func (b *Board) LoadStep(before *Board, step Push, pusher Cell) {
	from, to := step.From, step.To()
	for y := range b.Boxes {
		b.Boxes[y], b.Free[y], b.Reach[y] = before.Boxes[y], before.Free[y], before.Reach[y]
	}
	b.Boxes.Move(from, to)
	b.Free.Move(to, from)
	b.Pusher = pusher
	if b.Reach.Has(to) && b.Reach.hingesOn(to) {
		b.Reach.Flood(b.Free, pusher)
		return
	}
	b.Reach.Remove(to)
	b.Reach.Spread(b.Free, 1<<(from>>6))
}

// Update works Free and Reach out from the position.
func (b *Board) Update() { b.Reach.Flood(b.Free.Minus(b.floor, b.Boxes), b.Pusher) }

// Pushes appends the pushes that can be made at once and that end on alive.
func (b *Board) Pushes(list []Push, alive *Sides) []Push {
	for y := 1; y < len(b.Boxes)-1; y++ {
		boxes := b.Boxes[y]
		if boxes == 0 {
			continue
		}
		list = appendRow(list, y, 0, boxes&(b.Reach[y]>>1)&((b.Free[y]&alive[2][y])<<1))
		list = appendRow(list, y, 1, boxes&b.Reach[y+1]&b.Free[y-1]&alive[3][y-1])
		list = appendRow(list, y, 2, boxes&(b.Reach[y]<<1)&((b.Free[y]&alive[0][y])>>1))
		list = appendRow(list, y, 3, boxes&b.Reach[y-1]&b.Free[y+1]&alive[1][y+1])
	}
	return list
}

// Pulls is Pushes for a search that runs backwards. The pusher backs away
// ahead of the box, and so ends two squares from From.
func (b *Board) Pulls(list []Push, alive *Sides) []Push {
	for y := 1; y < len(b.Boxes)-1; y++ {
		boxes, reach := b.Boxes[y], b.Reach[y]
		if boxes == 0 {
			continue
		}
		list = appendRow(list, y, 0, boxes&((reach&alive[0][y])<<1)&(reach<<2))
		list = appendRow(list, y, 1, boxes&b.Reach[y-1]&alive[1][y-1]&b.Reach[max(y-2, 0)])
		list = appendRow(list, y, 2, boxes&((reach&alive[2][y])>>1)&(reach>>2))
		list = appendRow(list, y, 3, boxes&b.Reach[y+1]&alive[3][y+1]&b.Reach[min(y+2, len(b.Reach)-1)])
	}
	return list
}

func appendRow(list []Push, y int, d Dir, row uint64) []Push {
	for ; row != 0; row &= row - 1 {
		list = append(list, Push{Cell(y*Stride + bits.TrailingZeros64(row)), d})
	}
	return list
}
