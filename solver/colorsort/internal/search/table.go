package search

// A key is a 128-bit hash of a state: a sum of its tubes' keys, so that their
// order does not matter. Among a billion states, the chance that any two share
// a key is below 1e-20.
type key struct{ lo, hi uint64 }

func (t tube) key() key {
	x := uint64(t) * 0x9e3779b97f4a7c15
	return key{mix(x + 0x243f6a8885a308d3), mix(x + 0x13198a2e03707344)}
}

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func (k key) plus(o key) key  { return key{k.lo + o.lo, k.hi + o.hi} }
func (k key) minus(o key) key { return key{k.lo - o.lo, k.hi - o.hi} }

const (
	pageSlots = 256
	pageLimit = pageSlots * 3 / 4
	pageBytes = 4864 + 64 // as allocated, with its share of the directory
)

// A page is a small open-addressing table for the keys that share their depth
// lowest bits.
type page struct {
	values [pageSlots]uint8 // zero marks a vacant slot
	keys   [pageSlots]key
	used   int
	depth  uint
}

func (p *page) slot(k key) uint64 {
	i := k.hi % pageSlots
	for p.values[i] != 0 && p.keys[i] != k {
		i = (i + 1) % pageSlots
	}
	return i
}

// A table maps keys to non-zero bytes by extendible hashing. It grows by
// splitting one page at a time, so it makes no garbage, never pauses for long,
// and can use its memory to the last page.
type table struct {
	meter     *meter
	directory []*page
	// full is set once an entry has been dropped for lack of memory.
	full bool
	// puts counts the times that the table has learnt something.
	puts int
}

func newTable(m *meter) table {
	m.memory -= pageBytes // the first page is never refused
	return table{meter: m}
}

func (t *table) page(k key) *page { return t.directory[k.lo&uint64(len(t.directory)-1)] }

// get returns zero for a key that was never put.
func (t *table) get(k key) uint8 {
	if t.directory == nil {
		return 0
	}
	p := t.page(k)
	return p.values[p.slot(k)]
}

// put halts the search if memory has run out.
func (t *table) put(k key, value uint8) {
	if t.directory == nil {
		t.directory = []*page{{}}
	}
	p := t.page(k)
	for p.used >= pageLimit {
		if !t.meter.reserve(pageBytes) {
			t.full = true
			t.meter.halt()
			return
		}
		t.split(p, k)
		p = t.page(k)
	}
	i := p.slot(k)
	if p.values[i] == 0 {
		p.used++
	}
	p.keys[i], p.values[i] = k, value
	t.puts++
}

// split moves about half of p, which is k's page, to a new page.
func (t *table) split(p *page, k key) {
	bit := uint64(1) << p.depth
	if bit == uint64(len(t.directory)) {
		t.directory = append(t.directory, t.directory...)
	}
	p.depth++
	halves := [2]*page{p, {depth: p.depth}}
	for i := k.lo&(bit-1) | bit; i < uint64(len(t.directory)); i += 2 * bit {
		t.directory[i] = halves[1]
	}
	// Starting at a vacant slot, an entry can only move back over slots that are done.
	start := 0
	for p.values[start] != 0 {
		start++
	}
	p.used = 0
	for n := range pageSlots {
		i := (start + n) % pageSlots
		if k, value := p.keys[i], p.values[i]; value != 0 {
			p.values[i] = 0
			half := halves[k.lo>>(p.depth-1)&1]
			j := half.slot(k)
			half.keys[j], half.values[j] = k, value
			half.used++
		}
	}
}

// firstPage returns the directory of an empty table that reuses this one's only
// page, or nil if it has grown.
func (t *table) firstPage() []*page {
	if len(t.directory) != 1 {
		return nil
	}
	t.reset()
	return t.directory
}

// reset forgets every entry and keeps the pages.
func (t *table) reset() {
	for _, p := range t.directory {
		if p.used > 0 {
			p.values, p.used = [pageSlots]uint8{}, 0
		}
	}
	t.full = false
}
