package bestfirst

import "math/bits"

// A row holds a number below 16 for each slot, or for each colour. As a set, it has
// a 1 for each member.
type row uint64

const (
	everyField row = 0x1111111111111111
	everyByte  row = 0x0101010101010101
	lowHalves  row = 0x0f0f0f0f0f0f0f0f
)

// A field is a slot or a colour, as the shift that finds it in a row.
type field uint

func fieldOf(i int) field { return field(4 * i) }

func (f field) index() int { return int(f>>2) & (maxSlots - 1) }

// row returns a row with n in this field, and zero in the others.
func (f field) row(n int) row { return row(n) << (f & 63) }

func (r row) at(f field) int { return int(r >> (f & 63) & 15) }
func (r row) first() field   { return field(bits.TrailingZeros64(uint64(r))) }
func (r row) rest() row      { return r & (r - 1) }
func (r row) size() int      { return bits.OnesCount64(uint64(r)) }

// nonzero returns the set of the fields that are not zero.
func (r row) nonzero() row {
	r |= r >> 2
	return (r | r>>1) & everyField
}

// equal returns the set of the fields that hold the given colour.
func (r row) equal(color field) row { return (r ^ everyField*row(color>>2)).nonzero() ^ everyField }

// atLeast returns the set of the fields that hold n or more, for an n below 16.
func (r row) atLeast(n int) row {
	// Each field is compared in a byte of its own, where the sum carries into bit 4.
	gap := everyByte * row(16-max(n, 0))
	return (r&lowHalves+gap)>>4&everyByte | (r>>4&lowHalves+gap)&(everyByte<<4)
}

// sum adds up the fields in a set.
func (r row) sum(among row) int {
	r &= among * 15
	return int((r&lowHalves + r>>4&lowHalves) * everyByte >> 56)
}

// A wideRow holds a byte for each colour.
type wideRow struct{ low, high uint64 }

func (f field) wideRow(n int) wideRow {
	if f < 32 {
		return wideRow{low: uint64(n) << (2 * f)}
	}
	return wideRow{high: uint64(n) << (2 * f & 63)}
}

func (w wideRow) plus(o wideRow) wideRow  { return wideRow{w.low + o.low, w.high + o.high} }
func (w wideRow) minus(o wideRow) wideRow { return wideRow{w.low - o.low, w.high - o.high} }

func (w wideRow) at(color field) int {
	word := w.low
	if color >= 32 {
		word = w.high
	}
	return int(uint8(word >> (2 * color & 63)))
}
