package neural

import "math"

// Go has no vector instructions, so a product is worked out in whole numbers,
// three to a 64-bit word: one multiplication then does the work of three.
//
// A sum must fit its 21 bits. It cannot exceed the length of the vector times that
// of the matrix's column, so both are scaled to a length just under 2^10.
const (
	laneBits, wordLanes = 21, 3
	// blockWords is the number of sums that stay in registers together.
	blockWords = 6
	blockLanes = blockWords * wordLanes
)

type block [blockWords]int64

// A matrix holds weights, with a row for each input and a column for each output.
type matrix struct {
	rows int
	// blocks has the rows of each blockLanes columns.
	blocks [][]block
	// units has what a weight of 1 stands for, in each column.
	units []float32
	// length is what vectors and columns are scaled to. It leaves room for rounding.
	length float32
}

func newMatrix(rows, columns int, weight func(row, column int) float64) matrix {
	m := matrix{rows: rows, units: make([]float32, columns), length: float32(1<<(laneBits/2) - 1 - math.Sqrt(float64(rows))/2)}
	for column := range columns {
		if column%blockLanes == 0 {
			m.blocks = append(m.blocks, make([]block, rows))
		}
		squares := tiny
		for row := range rows {
			squares += weight(row, column) * weight(row, column)
		}
		unit := math.Sqrt(squares) / float64(m.length)
		m.units[column] = float32(unit)
		for row := range rows {
			m.blocks[column/blockLanes][row][column%blockLanes/wordLanes] += int64(math.Round(weight(row, column)/unit)) << (column % wordLanes * laneBits)
		}
	}
	return m
}

// tiny keeps the length of all zeros from being zero.
const tiny = 1e-20

// A vector is inputs to a matrix, scaled and rounded.
type vector struct {
	terms []term
	scale float32
}

// A term is an input, and its row of the matrix.
type term struct{ row, value int32 }

// newVector returns an empty vector for values whose squares have that sum.
func (m *matrix) newVector(buffer []term, squares float32) vector {
	return vector{buffer[:0], m.length / float32(math.Sqrt(float64(squares)+tiny))}
}

// add appends the entries of one point. The vector's buffer must have room.
func (v *vector) add(firstRow int, entries []entry) {
	// Adding this rounds a float32 to a whole number, which its low bits then hold.
	const rounder = 3 << 22
	start, scale := len(v.terms), v.scale
	v.terms = v.terms[:start+len(entries)]
	terms := v.terms[start:][:len(entries)]
	for i, e := range entries {
		terms[i] = term{int32(firstRow) + e.channel, int32(math.Float32bits(e.value*scale+rounder) - math.Float32bits(rounder))}
	}
}

// addProduct adds v times the matrix to the outputs.
func (m *matrix) addProduct(outputs []float32, v vector) {
	unit := 1 / v.scale
	for b, rows := range m.blocks {
		var sums block
		accumulate(&sums, v.terms, rows)
		var lanes [blockLanes]int32
		for i, word := range sums {
			// A negative sum has borrowed from the lane above it.
			low := word << (64 - laneBits) >> (64 - laneBits)
			word = (word - low) >> laneBits
			middle := word << (64 - laneBits) >> (64 - laneBits)
			lanes[wordLanes*i], lanes[wordLanes*i+1], lanes[wordLanes*i+2] = int32(low), int32(middle), int32((word-middle)>>laneBits)
		}
		part := outputs[b*blockLanes:]
		for i, columnUnit := range m.units[b*blockLanes:][:min(len(part), blockLanes)] {
			part[i] += float32(lanes[i]) * unit * columnUnit
		}
	}
}

// accumulate is where most of the time goes. It is unrolled because the compiler
// keeps only plain variables in registers.
func accumulate(sums *block, terms []term, rows []block) {
	var a, b, c, d, e, f int64
	for _, t := range terms {
		w, v := &rows[t.row], int64(t.value)
		a += v * w[0]
		b += v * w[1]
		c += v * w[2]
		d += v * w[3]
		e += v * w[4]
		f += v * w[5]
	}
	*sums = block{a, b, c, d, e, f}
}
