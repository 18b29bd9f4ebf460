package lesson

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
	"github.com/unstuck/unstuck/internal/testkit/easel"
)

const hidden = -1

// A tube lists its cells from the bottom, as numbers of colours.
type tube struct {
	cells []int
	size  int
	kind  model.Kind
}

func (t tube) finished() bool {
	return len(t.cells) == t.size && t.cells[0] != hidden && slices.Min(t.cells) == slices.Max(t.cells)
}

// A board's colours need not add up, since the model never counts them.
type board struct {
	tubes          []tube
	colors, height int
}

func newBoard(r easel.Dice) board {
	b := board{colors: easel.Pick(r, 2+r.IntN(4), 3+r.IntN(7), 4+r.IntN(11)), height: easel.Pick(r, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 9+r.IntN(2))}
	count := b.colors + easel.Pick(r, 1, 2, 2, 2, 3) + int(sometimes(r, 0.04, 2, 9))
	midGame, unequal, hiding := r.Chance(0.4), r.Chance(0.1), sometimes(r, 0.25, 0.3, 1.6)
	runs := r.Between(0, 0.3) + sometimes(r, 0.35, 0, 0.5)
	// Some games start with room in every tube.
	headroom := int(sometimes(r, 0.08, 1, 2.3))
	for i := range count {
		t := tube{size: b.height, kind: model.Open}
		if unequal && i > 0 && r.Chance(0.6) {
			t.size = max(b.height-1-r.IntN(3), 2)
		}
		cells := max(t.size-headroom, 1)
		switch {
		case midGame:
			cells = min(r.IntN(t.size+3), t.size)
		case i >= b.colors:
			cells = 0
		}
		t.fill(r, cells, b.colors, runs, hiding)
		if midGame && r.Chance(0.12) {
			t.cells = slices.Repeat([]int{r.IntN(b.colors)}, t.size)
		}
		b.tubes = append(b.tubes, t)
	}
	b.tubes[0].fill(r, max(len(b.tubes[0].cells), b.height-1), b.colors, 0, hiding)
	if midGame || unequal || r.Chance(0.15) {
		r.Shuffle(count, func(i, j int) { b.tubes[i], b.tubes[j] = b.tubes[j], b.tubes[i] })
	}
	b.addObstacles(r)
	return b
}

func (t *tube) fill(r easel.Dice, cells, colors int, runs, hiding float64) {
	t.cells = nil
	for level := range cells {
		color := r.IntN(colors)
		if level > 0 && r.Chance(runs) {
			color = t.cells[level-1]
		}
		t.cells = append(t.cells, color)
	}
	for level := range cells - 1 {
		if r.Chance(hiding) {
			t.cells[level] = hidden
		}
	}
}

func (b *board) addObstacles(r easel.Dice) {
	for kind, chance := range [...]float64{model.Covered: 0.22, model.Marked: 0.15} {
		if !r.Chance(chance) {
			continue
		}
		for range 1 + r.IntN(1+len(b.tubes)/3) {
			if t := &b.tubes[r.IntN(len(b.tubes))]; len(t.cells) > 0 || model.Kind(kind) == model.Marked && r.Chance(0.3) {
				t.kind = model.Kind(kind)
			}
		}
	}
	switch {
	case r.Chance(0.2):
		for range easel.Pick(r, 1, 1, 1, 1, 2) {
			b.tubes = append(b.tubes, tube{size: easel.Pick(r, b.height, b.height, 1, 2), kind: model.Unbought})
		}
	case r.Chance(0.14):
		spare := tube{size: easel.Pick(r, 1, 1+r.IntN(b.height-1)), kind: model.Open}
		spare.fill(r, r.IntN(2), b.colors, 0, 0)
		b.tubes = append(b.tubes, spare)
	}
}

// arrange chooses the size of the picture, and where each tube stands in it.
func (s *studio) arrange(b board, l look) []Place {
	count, length := len(b.tubes), l.length(b.height)
	spacing := 1 + l.margin() + easel.Pick(s.Dice, s.Between(0.03, 0.3), s.Between(0.15, 0.7), s.Between(0.3, 1.3)) + sometimes(s.Dice, 0.07, 0.3, 1.8)
	rowPitch := length + easel.Pick(s.Dice, s.Between(0.15, 0.8), s.Between(0.4, 2))
	if s.Chance(0.08) { // the rows touch
		rowPitch = length + s.Between(0, 0.15)
	}
	aspect := easel.Pick(s.Dice, s.Between(0.44, 0.5), s.Between(0.45, 0.6), s.Between(0.5, 1), s.Between(1, 2.1))
	rows := int(math.Round(math.Sqrt(float64(count)*spacing/rowPitch/max(aspect, 0.75)) * s.Between(0.75, 1.25)))
	rows = min(max(rows, 1), (count+1)/2, 5)
	columns := (count + rows - 1) / rows
	rows = (count + columns - 1) / columns
	wide, tall := float64(columns-1)*spacing+1+l.margin(), float64(rows-1)*rowPitch+length

	// The board takes these shares of the picture at most.
	across, down := s.Between(0.7, 0.99), s.Between(0.45, 0.8)
	switch {
	case s.Chance(0.2): // cropped by the sender
		aspect, across, down = min(max(wide/tall*s.Between(0.8, 1.2), 0.4), 3.5), s.Between(0.8, 0.99), s.Between(0.75, 0.98)
	case s.Chance(0.2): // in a large window
		across, down = s.Between(0.4, 0.7), s.Between(0.3, 0.6)
	}
	pixels := s.Between(130e3, 260e3)
	s.width, s.height = math.Round(math.Sqrt(pixels*aspect)), math.Round(math.Sqrt(pixels/aspect))
	unit := min(across*s.width/wide, down*s.height/tall, s.Between(50, 110))
	middle := s.width/2 + sometimes(s.Dice, 0.3, -0.5, 0.5)*(s.width-wide*unit)
	top := (s.height - tall*unit) * s.Between(0.2, 0.8)
	if s.Chance(0.04) { // cropped too far
		middle, top = middle+s.Between(-1, 1)*(s.width-wide*unit+unit)/2, top+s.Between(-1, 1)*(s.height-tall*unit+2*unit)/2
	}

	flush, fromTop, stretched := s.Chance(0.2), s.Chance(0.2), s.Chance(0.15)
	perspective, stagger := 0.0, sometimes(s.Dice, 0.04, 0.1, 0.6)
	if l.style() == model.Poles {
		perspective, fromTop = sometimes(s.Dice, 0.4, 0, 0.12), false
	}
	var places []Place
	for i, t := range b.tubes {
		row, column := i/columns, float64(i%columns)
		inRow, step := min(columns, count-row*columns), spacing
		if flush {
			inRow = columns
		} else if stretched {
			step *= float64(columns+1) / float64(inRow+1)
		}
		width := unit * (1 - perspective*float64(rows-1-row))
		p := Place{
			X: middle + (column-float64(inRow-1)/2)*step*width, Width: width, Kind: t.kind, Short: t.size < b.height,
			Foot: top + (float64(row)*rowPitch+length-stagger*float64(i%columns%2))*unit,
		}
		if fromTop {
			p.Foot -= (length - l.length(t.size)) * unit * float64(count%2+1) / 2
		}
		if s.Chance(0.01) { // selected
			p.Foot -= s.Between(0.2, 0.6) * unit
		}
		p.Top = p.Foot - l.length(t.size)*width
		places = append(places, p)
	}
	return places
}
