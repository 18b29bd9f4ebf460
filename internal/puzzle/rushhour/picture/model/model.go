// Package model runs a small trained network that finds a sliding-block board,
// and says what its squares show.
//
// The network looks at a picture through a grid. Through any grid it can say
// roughly where the board is. Through one that fits the board, it also tells each
// square's [Role]. Package lesson draws the scenes that it learnt from, and its
// blocks.py defines the layers that are run here.
package model

import (
	_ "embed"
	"sync"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/internal/vision/neural"
)

//go:embed blocks.weights
var weights []byte

var layers = sync.OnceValue(func() []neural.Layer {
	loaded, err := neural.Load(weights)
	if err != nil {
		panic(err) // the file is compiled in
	}
	return loaded
})

// A sight is what the network makes of one view.
type sight struct {
	board.Grid
	// cells lists the grid's cells row by row.
	cells []cell
}

// A cell is the network's beliefs about one square of a grid, as probabilities.
type cell struct {
	roles [roleCount]float64
	// target is for a square of the block that has to leave, and exit for the one
	// beside the board where the way out is marked.
	target, exit float64

	onBoard float64
	// reach is how many cells from its middle the board begins and ends, on each axis.
	reach [2][2]float64
	// sizes are for each size of board on each axis, and last for all that are too large.
	sizes [2][]float64
}

func (s sight) cell(column, row int) *cell { return &s.cells[row*s.Size[0]+column] }

// look shows the network a picture through a grid. If the view is transposed for
// it, the answer means the same but errs in other ways, so it is a second opinion.
func look(pic *vision.Picture, g board.Grid, transposed bool) sight {
	x := neural.NewTensor(g.Size[1]*cellPixels, g.Size[0]*cellPixels, channels)
	for i, v := range View(pic, g) {
		// As in training, colours run from -2 to 2, and edges from 0 to 2.
		if x.Values[i] = float32(v) / 128; i%channels < channels-1 {
			x.Values[i] = 2*x.Values[i] - 2
		}
	}
	if transposed {
		x = run(x.Transposed()).Transposed()
	} else {
		x = run(x)
	}
	s := sight{Grid: g}
	for _, point := range x.Points() {
		s.cells = append(s.cells, newCell(point.Values, transposed))
	}
	return s
}

func run(x neural.Tensor) neural.Tensor {
	net := layers()
	next := func(in neural.Tensor) neural.Tensor {
		layer := net[0]
		net = net[1:]
		return layer.Apply(in)
	}
	for range 4 {
		x = next(x).Rectify()
	}
	for i, depth := range []int{2, 2, 1} {
		if i > 0 {
			x = x.Add(next(neural.Pool(x.Points()))).Rectify()
		}
		for range depth {
			x = next(x).Add(x).Rectify()
		}
	}
	return next(next(x).Rectify())
}

func newCell(outputs []float32, transposed bool) cell {
	const sizes = board.MostSize - board.LeastSize + 2
	take := func(count int) []float32 {
		taken := outputs[:count]
		outputs = outputs[count:]
		return taken
	}
	c := cell{onBoard: neural.Probability(take(1)[0])}
	for i, half := range take(4) {
		c.reach[i%2][i/2] = 2 * float64(half)
	}
	c.sizes = [2][]float64{neural.Shares(take(sizes)), neural.Shares(take(sizes))}
	c.roles = [roleCount]float64(neural.Shares(take(int(roleCount))))
	c.target, c.exit = neural.Probability(outputs[0]), neural.Probability(outputs[1])
	if transposed {
		c.reach[0], c.reach[1], c.sizes[0], c.sizes[1] = c.reach[1], c.reach[0], c.sizes[1], c.sizes[0]
		for i := range TopEnd - LeftEnd {
			c.roles[LeftEnd+i], c.roles[TopEnd+i] = c.roles[TopEnd+i], c.roles[LeftEnd+i]
		}
	}
	return c
}
