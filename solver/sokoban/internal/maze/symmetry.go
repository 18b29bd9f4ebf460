package maze

import "slices"

// A Folder gives one key to positions that are mirror images or rotations of
// each other. It uses the symmetries that leave the floor, the goals and the
// start as they are, so such positions are equally far from either end.
type Folder struct {
	m *Maze
	// images has, for each symmetry but the identity, where it takes each cell,
	// by Maze.Index.
	images [][]Cell
	// plain and mapped hold the loaded boxes, as they are and under each symmetry.
	plain  Key
	mapped []Key
	trial  Key
}

// NewFolder finds the maze's symmetries. It takes a maze with an End to have none.
func (m *Maze) NewFolder() *Folder {
	f := &Folder{m: m, plain: m.NewKey(), trial: m.NewKey()}
	if m.End != None {
		return f
	}
	top, bottom, left, right := m.Cells[0]/Stride, m.Cells[len(m.Cells)-1]/Stride, Cell(Stride), Cell(0)
	for _, c := range m.Cells {
		left, right = min(left, c%Stride), max(right, c%Stride)
	}
	const flipX, flipY, transpose = 1, 2, 4
	ways := transpose
	if right-left == bottom-top {
		ways *= 2
	}
	start := m.NewBoard()
	start.Load(m.Start)
	for way := 1; way < ways; way++ {
		mirror := func(c Cell) Cell {
			x, y := c%Stride, c/Stride
			if way&flipX != 0 {
				x = left + right - x
			}
			if way&flipY != 0 {
				y = top + bottom - y
			}
			if way&transpose != 0 {
				x, y = left+y-top, top+x-left
			}
			return y*Stride + x
		}
		if keeps(mirror, start.Boxes) && keeps(mirror, m.Goals) && keeps(mirror, m.Floor) && keeps(mirror, start.Reach) {
			image := make([]Cell, len(m.Cells))
			for i, c := range m.Cells {
				image[i] = mirror(c)
			}
			f.images, f.mapped = append(f.images, image), append(f.mapped, m.NewKey())
		}
	}
	return f
}

func keeps(mirror func(Cell) Cell, s Set) bool {
	for c := range s.All() {
		if !s.Has(mirror(c)) {
			return false
		}
	}
	return true
}

// Symmetries returns how many there are besides the identity.
func (f *Folder) Symmetries() int { return len(f.images) }

// Key fills k with the key that b shares with its images.
func (f *Folder) Key(k Key, b *Board) Key {
	f.Load(f.m.Encode(k, b.Boxes, None), b.Boxes)
	f.After(k, b.Pusher, b.Pusher, b.Reach) // no box moves
	return k
}

// Load prepares for After, given some boxes and any key that has just those.
func (f *Folder) Load(k Key, boxes Set) {
	copy(f.plain, k)
	for i, image := range f.images {
		clear(f.mapped[i])
		for c := range boxes.All() {
			f.m.Toggle(f.mapped[i], image[f.m.Index[c]])
		}
	}
}

// After is Key for the loaded boxes once one has moved and the pusher has reach.
// It returns where that box is in the image that the key stands for.
func (f *Folder) After(k Key, from, to Cell, reach Set) Cell {
	m, moved := f.m, to
	copy(k, f.plain)
	m.Toggle(k, from)
	m.Toggle(k, to)
	k.SetArea(reach.First())
	for i, image := range f.images {
		copy(f.trial, f.mapped[i])
		m.Toggle(f.trial, image[m.Index[from]])
		m.Toggle(f.trial, image[m.Index[to]])
		// The least key wins, with the boxes compared first, as they cost less.
		f.trial.SetArea(k.Area())
		order := slices.Compare(f.trial, k)
		if order > 0 {
			continue
		}
		area := Cell(Stride * Stride)
		for c := range reach.All() {
			area = min(area, image[m.Index[c]])
		}
		if order < 0 || area < k.Area() {
			copy(k, f.trial)
			k.SetArea(area)
			moved = image[m.Index[to]]
		}
	}
	return moved
}

// Movers makes s the boxes that are the only one out of place in some image of
// k, and returns it. No other can get there in one move.
func (f *Folder) Movers(s, boxes Set, k Key) Set {
	clear(s)
	for _, image := range append([][]Cell{f.m.Cells}, f.images...) {
		last, n := None, 0
		for c := range boxes.All() {
			if word, bit := f.m.keyBit(image[f.m.Index[c]]); k[word]&bit == 0 {
				last, n = c, n+1
			}
		}
		if n == 1 {
			s.Add(last)
		}
	}
	return s
}
