// Package neural runs small convolutional networks that were trained elsewhere.
package neural

import "math"

// A Tensor is a grid with the same number of values at every point.
type Tensor struct {
	Rows, Columns, Channels int
	// Values lists the points row by row.
	Values []float32
}

// NewTensor returns a tensor of zeros.
func NewTensor(rows, columns, channels int) Tensor {
	return Tensor{rows, columns, channels, make([]float32, rows*columns*channels)}
}

// At returns the values at a point. They may be changed.
func (t Tensor) At(row, column int) []float32 {
	return t.Values[(row*t.Columns+column)*t.Channels:][:t.Channels]
}

// Transposed returns a copy of t with its rows and columns exchanged.
func (t Tensor) Transposed() Tensor {
	turned := NewTensor(t.Columns, t.Rows, t.Channels)
	for row := range t.Rows {
		for column := range t.Columns {
			copy(turned.At(column, row), t.At(row, column))
		}
	}
	return turned
}

// Rectify sets the negative values of t to zero, and returns t.
func (t Tensor) Rectify() Tensor {
	for i, v := range t.Values {
		// The sign bit, spread over the word, clears it without a branch.
		bits := math.Float32bits(v)
		t.Values[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
	return t
}

// Add adds other to t, and returns t. If other has fewer rows or columns, by a
// whole factor, it is stretched to fit.
func (t Tensor) Add(other Tensor) Tensor {
	for row := range t.Rows {
		for column := range t.Columns {
			sums := t.At(row, column)
			for i, v := range other.At(row*other.Rows/t.Rows, column*other.Columns/t.Columns) {
				sums[i] += v
			}
		}
	}
	return t
}

// Points returns each point of t as a tensor of its own, sharing its values.
func (t Tensor) Points() []Tensor {
	points := make([]Tensor, t.Rows*t.Columns)
	for i := range points {
		points[i] = Tensor{1, 1, t.Channels, t.At(0, i)}
	}
	return points
}

// Pool sums up rectified tensors of one shape. The result has twice their
// channels: first the mean of each, and then its greatest value.
func Pool(tensors []Tensor) Tensor {
	first := tensors[0]
	pooled, share := NewTensor(first.Rows, first.Columns, 2*first.Channels), 1/float32(len(tensors))
	for _, t := range tensors {
		for point := range t.Rows * t.Columns {
			means, greatest := pooled.At(0, point)[:t.Channels], pooled.At(0, point)[t.Channels:]
			for i, v := range t.At(0, point) {
				means[i], greatest[i] = means[i]+share*v, max(greatest[i], v)
			}
		}
	}
	return pooled
}

// Probability turns a network's odds, given as a logarithm, into a probability.
func Probability(logOdds float32) float64 { return 1 / (1 + math.Exp(-float64(logOdds))) }

// Shares turns scores for choices that exclude each other into probabilities.
func Shares(scores []float32) []float64 {
	best := scores[0]
	for _, score := range scores {
		best = max(best, score)
	}
	shares, total := make([]float64, len(scores)), 0.0
	for i, score := range scores {
		shares[i] = math.Exp(float64(score - best))
		total += shares[i]
	}
	for i := range shares {
		shares[i] /= total
	}
	return shares
}
