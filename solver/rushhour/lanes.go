package rushhour

import (
	"math/bits"
	"slices"
)

// A state packs a position into four bits a lane. Cars cannot pass each other,
// so a lane of 8 squares has at most 15 layouts, with two cars of length 2.
type state uint64

// start is the board as given, since that is every lane's layout 0.
const start state = 0

const (
	laneBits   = 4
	maxLayouts = 1 << laneBits
	maxInLane  = maxSize / minCar
)

func (s state) layout(lane int) int { return int(s>>(lane*laneBits&63)) & (maxLayouts - 1) }

func (s state) with(lane, layout int) state {
	return s ^ state(s.layout(lane)^layout)<<(lane*laneBits&63)
}

// A layoutSet has a bit for each of a lane's layouts.
type layoutSet uint16

// A lane is a row with its horizontal cars, or a column with its vertical ones.
type lane struct {
	axis  int // 0 for a row, 1 for a column
	index int // which row or column
	cars  []int
	// offsets gives each layout's cars, as distances from the top or left edge.
	offsets [][maxInLane]int8
	// crossing gives each layout's squares as the other axis sees them: a
	// bitboard with a byte for each lane that crosses this one.
	crossing [maxLayouts]uint64
	// distance gives the squares between two layouts that are one slide apart.
	distance [maxLayouts][maxLayouts]uint8
	// open gives the layouts that one slide reaches from a layout, by what
	// crosses the lane's first four squares, and by what crosses its last four.
	open [maxLayouts][2][16]layoutSet
}

// A space is the packed form of all positions that a board's cars can take.
type space struct {
	lanes []lane    // the target's first
	goal  layoutSet // of the first lane
}

func newSpace(b *Board) *space {
	var members [2][maxSize][]int
	var order [][2]int
	for i, c := range b.cars {
		axis, index := pick(c.Vertical, 1, 0), pick(c.Vertical, c.Col, c.Row)
		if members[axis][index] == nil {
			order = append(order, [2]int{axis, index})
		}
		members[axis][index] = append(members[axis][index], i)
	}
	sp := &space{lanes: make([]lane, len(order))}
	for i, at := range order {
		l := &sp.lanes[i]
		l.axis, l.index, l.cars = at[0], at[1], members[at[0]][at[1]]
		l.explore(b)
	}
	for layout, offsets := range sp.lanes[0].offsets {
		if b.atExit(int(offsets[0])) {
			sp.goal |= 1 << layout
		}
	}
	return sp
}

// explore fills in the layouts that the lane's cars reach when nothing but
// walls crosses it, and the slides between them.
func (l *lane) explore(b *Board) {
	var walls uint
	for i := range maxSize {
		row, col := pick(l.axis == 0, l.index, i), pick(l.axis == 0, i, l.index)
		if !b.inside(row, col) || b.Wall(row, col) {
			walls |= 1 << i
		}
	}
	walls |= 1 << maxSize
	var first [maxInLane]int8
	for k, car := range l.cars {
		first[k] = int8(pick(l.axis == 0, b.cars[car].Col, b.cars[car].Row))
	}
	l.offsets = append(make([][maxInLane]int8, 0, maxLayouts), first)
	for from := 0; from < len(l.offsets); from++ {
		var taken uint
		for k, car := range l.cars {
			taken |= (1<<b.cars[car].Length - 1) << l.offsets[from][k]
		}
		for rest := taken; rest != 0; rest &= rest - 1 {
			l.crossing[from] |= bit(bits.TrailingZeros(rest), l.index)
		}
		for k, car := range l.cars {
			l.addSlides(from, k, b.cars[car].Length, -1, taken|walls)
			l.addSlides(from, k, b.cars[car].Length, 1, taken|walls)
		}
	}
}

// addSlides records how far the lane's k-th car can slide in one direction.
func (l *lane) addSlides(from, k, length int, step int8, taken uint) {
	next := l.offsets[from]
	var swept uint
	for distance := uint8(1); ; distance++ {
		next[k] += step
		entered := int(next[k]) + pick(step > 0, length-1, 0)
		if entered < 0 || taken&(1<<entered) != 0 {
			return
		}
		swept |= 1 << entered
		to := slices.Index(l.offsets, next)
		if to < 0 {
			to, l.offsets = len(l.offsets), append(l.offsets, next)
		}
		l.distance[from][to] = distance
		for half := range 2 {
			for crossed := range uint(16) {
				if crossed&(swept>>(4*half)) == 0 {
					l.open[from][half][crossed] |= 1 << to
				}
			}
		}
	}
}

// traffic holds, for each axis, the squares that the other axis's cars cover.
type traffic [2]uint64

func (sp *space) traffic(s state) (t traffic) {
	for i := range sp.lanes {
		l := &sp.lanes[i]
		t[(l.axis^1)&1] |= l.crossing[s.layout(i)]
	}
	return t
}

// slides returns the layouts that one legal slide reaches.
func (l *lane) slides(from int, t *traffic) layoutSet {
	crossed := t[l.axis&1] >> (l.index * maxSize & 63)
	open := &l.open[from&(maxLayouts-1)]
	return open[0][crossed&15] & open[1][crossed>>4&15]
}

// maxSlides bounds the slides from one state. They average at most 6 over 16 lanes:
// two cars in one can have 8, but leave the lanes that cross them less room.
const maxSlides = 2 * maxSize * (maxSize - minCar)

// neighbors returns, in buf, the states that one slide reaches from s.
func (sp *space) neighbors(s state, buf *[maxSlides]state) []state {
	t, n := sp.traffic(s), 0
	for i := range sp.lanes {
		for set := sp.lanes[i].slides(s.layout(i), &t); set != 0; set &= set - 1 {
			buf[n] = s.with(i, set.first())
			n++
		}
	}
	return buf[:n]
}

// legal reports whether one slide leads between two states that differ in one lane.
func (sp *space) legal(from, to state) bool {
	i, t := changedLane(from, to), sp.traffic(from)
	return sp.lanes[i].slides(from.layout(i), &t)&(1<<to.layout(i)) != 0
}

// squares returns the length of the slide from one state to its neighbour.
func (sp *space) squares(from, to state) uint16 {
	i := changedLane(from, to)
	return uint16(sp.lanes[i].distance[from.layout(i)][to.layout(i)])
}

func (set layoutSet) first() int { return bits.TrailingZeros16(uint16(set)) & (maxLayouts - 1) }

func (sp *space) solved(s state) bool { return sp.goal&(1<<s.layout(0)) != 0 }

// changedLane returns the first lane in which two states differ.
func changedLane(a, b state) int { return bits.TrailingZeros64(uint64(a^b)) / laneBits }

// slideBetween names the slide from one state to its neighbour.
func (sp *space) slideBetween(b *Board, from, to state) Slide {
	i := changedLane(from, to)
	l := &sp.lanes[i]
	before, after := l.offsets[from.layout(i)], l.offsets[to.layout(i)]
	k := 0
	for before[k] == after[k] {
		k++
	}
	return slideOf(b.cars[l.cars[k]], int(after[k]-before[k]))
}

// boardAt returns b with its cars moved to s.
func (sp *space) boardAt(b *Board, s state) *Board {
	moved := *b
	moved.cars = slices.Clone(b.cars)
	for i := range sp.lanes {
		l := &sp.lanes[i]
		for k, car := range l.cars {
			c := &moved.cars[car]
			*pick(c.Vertical, &c.Row, &c.Col) = int(l.offsets[s.layout(i)][k])
		}
	}
	return &moved
}
