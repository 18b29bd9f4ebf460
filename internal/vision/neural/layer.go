package neural

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
)

// A shape is the header of a layer in a file of weights. Each pair is for rows,
// then columns.
type shape struct {
	Inputs, Outputs       uint16
	Size, Stride, Padding [2]uint16
	// Spread is the distance between the points that the layer looks at.
	Spread uint16
	// Unit is what a stored weight of 1 stands for.
	Unit float32
}

// A Layer is a convolution.
type Layer struct {
	shape
	biases []float32
	// weights has a row for each row, column and channel that the layer looks at.
	weights matrix
}

// Load reads a file of weights, in which all numbers are little-endian. Each
// layer is its shape, a float32 bias for each output, and an int16 weight for
// each row, column, input and output.
func Load(file []byte) ([]Layer, error) {
	var layers []Layer
	for r := bytes.NewReader(file); r.Len() > 0; {
		l, err := readLayer(r)
		if err != nil {
			return nil, fmt.Errorf("layer %d: %w", len(layers)+1, err)
		}
		layers = append(layers, l)
	}
	return layers, nil
}

func readLayer(r *bytes.Reader) (Layer, error) {
	var l Layer
	if err := binary.Read(r, binary.LittleEndian, &l.shape); err != nil {
		return l, err
	}
	outputs, terms := int(l.Outputs), int(l.Size[0])*int(l.Size[1])*int(l.Inputs)
	if terms == 0 || outputs == 0 || terms > r.Len()/outputs || l.Stride[0] == 0 || l.Stride[1] == 0 {
		return l, fmt.Errorf("the shape %v does not fit the %d bytes that follow", l.shape, r.Len())
	}
	l.biases = make([]float32, outputs)
	weights := make([]int16, terms*outputs)
	for _, numbers := range []any{l.biases, weights} {
		if err := binary.Read(r, binary.LittleEndian, numbers); err != nil {
			return l, err
		}
	}
	l.weights = newMatrix(terms, outputs, func(term, output int) float64 { return float64(l.Unit) * float64(weights[term*outputs+output]) })
	return l, nil
}

// Apply returns the layer's output, to within about a hundredth of its usual
// size. Beyond its edges the input counts as zero.
func (l Layer) Apply(in Tensor) Tensor {
	extent := func(inputs, side int) int {
		return (inputs+2*int(l.Padding[side])-int(l.Spread)*(int(l.Size[side])-1)-1)/int(l.Stride[side]) + 1
	}
	out := NewTensor(extent(in.Rows, 0), extent(in.Columns, 1), int(l.Outputs))
	points, terms := newSparse(in), make([]term, 0, l.weights.rows)
	for row := range out.Rows {
		for column := range out.Columns {
			top, left := row*int(l.Stride[0])-int(l.Padding[0]), column*int(l.Stride[1])-int(l.Padding[1])
			values := out.At(row, column)
			copy(values, l.biases)
			l.weights.addProduct(values, l.gather(terms, points, top, left))
		}
	}
	return out
}

// gather returns the inputs to the point of the output that looks at the input
// from some corner.
func (l *Layer) gather(buffer []term, in *sparse, top, left int) vector {
	var squares float32
	l.eachPoint(in, top, left, func(point, _ int) { squares += in.squares[point] })
	v := l.weights.newVector(buffer, squares)
	l.eachPoint(in, top, left, func(point, firstRow int) { v.add(firstRow, in.entries[in.starts[point]:in.starts[point+1]]) })
	return v
}

// eachPoint visits the points that the layer looks at, with the first row of
// weights for each.
func (l *Layer) eachPoint(in *sparse, top, left int, visit func(point, firstRow int)) {
	rows, columns, spread := int(l.Size[0]), int(l.Size[1]), int(l.Spread)
	for i := range rows {
		for j := range columns {
			if y, x := top+i*spread, left+j*spread; uint(y) < uint(in.rows) && uint(x) < uint(in.columns) {
				visit(y*in.columns+x, (i*columns+j)*int(l.Inputs))
			}
		}
	}
}

// A sparse tensor lists only the values that are not zero. Rectifying clears more
// than half, so leaving those out halves the work.
type sparse struct {
	rows, columns int
	// The entries of a point begin at its start, and end at the next one's.
	entries []entry
	starts  []int32
	// squares has the sum of the squares of each point's values.
	squares []float32
}

type entry struct {
	channel int32
	value   float32
}

func newSparse(t Tensor) *sparse {
	points := t.Rows * t.Columns
	s := &sparse{t.Rows, t.Columns, make([]entry, len(t.Values)+1), make([]int32, points+1), make([]float32, points)}
	count := 0
	for point := range points {
		var squares float32
		for channel, v := range t.At(0, point) {
			s.entries[count], squares = entry{int32(channel), v}, squares+v*v
			// Adds 1 unless v is zero. A branch here would be mispredicted half the time.
			count += int((uint64(math.Float32bits(v)) + math.MaxUint32) >> 32)
		}
		s.starts[point+1], s.squares[point] = int32(count), squares
	}
	return s
}
