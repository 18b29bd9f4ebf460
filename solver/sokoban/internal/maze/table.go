package maze

import (
	"math/bits"
	"slices"
	"unsafe"
)

const chunkSize = 1 << 10

// A List is a slice that grows in chunks, so that growing neither copies much
// nor leaves much garbage. Append may move the first chunk's elements.
type List[T any] struct {
	chunks [][]T
	n      int
}

// Len returns the number of elements.
func (l *List[T]) Len() int { return l.n }

// At returns the address of element i.
func (l *List[T]) At(i int32) *T { return &l.chunks[uint32(i)/chunkSize][uint32(i)%chunkSize] }

// Append adds v at the end.
func (l *List[T]) Append(v T) {
	chunk := l.n / chunkSize
	if chunk == len(l.chunks) {
		l.chunks = append(l.chunks, make([]T, 0, min(l.n, chunkSize)))
	}
	l.chunks[chunk] = append(l.chunks[chunk][:l.n%chunkSize], v)
	l.n++
}

// Pop removes and returns the last element.
func (l *List[T]) Pop() T {
	l.n--
	return *l.At(int32(l.n))
}

// Reset empties the list and keeps its storage.
func (l *List[T]) Reset() { l.n = 0 }

// Bytes returns the storage in use.
func (l *List[T]) Bytes() int64 {
	var v T
	return int64(l.n) * int64(unsafe.Sizeof(v))
}

// pusherBits is the room that a key has for the pusher's cell.
const pusherBits = 12

// A Key identifies a position exactly: the first cell of the pusher's area,
// then one bit for each floor cell.
type Key []uint64

// NewKey returns a key of the maze's size.
func (m *Maze) NewKey() Key { return make(Key, (pusherBits+len(m.Cells)+63)/64) }

// Encode fills k from boxes and the first cell of the pusher's area.
func (m *Maze) Encode(k Key, boxes Set, area Cell) Key {
	clear(k)
	k[0] = uint64(area)
	for c := range boxes.All() {
		m.Toggle(k, c)
	}
	return k
}

// Toggle adds or removes the box at c.
func (m *Maze) Toggle(k Key, c Cell) {
	word, bit := m.keyBit(c)
	k[word] ^= bit
}

// keyBit returns where a key has the box at c.
func (m *Maze) keyBit(c Cell) (word uint, bit uint64) {
	i := uint(m.Index[c]) + pusherBits
	return i / 64, 1 << (i % 64)
}

// SetArea replaces the first cell of the pusher's area.
func (k Key) SetArea(c Cell) { k[0] = k[0]>>pusherBits<<pusherBits | uint64(c) }

// Area returns the first cell of the pusher's area.
func (k Key) Area() Cell { return Cell(k[0] & (1<<pusherBits - 1)) }

// Holds reports whether k has every box of part, whose area is None.
func (k Key) Holds(part Key) bool {
	for i, word := range part {
		if word&^k[i] != 0 {
			return false
		}
	}
	return true
}

// Decode loads the position that k stands for.
func (m *Maze) Decode(b *Board, k Key) {
	clear(b.Boxes)
	b.Pusher = k.Area()
	for i, word := range k {
		if i == 0 {
			word ^= uint64(b.Pusher)
		}
		for ; word != 0; word &= word - 1 {
			b.Boxes.Add(m.Cells[i*64+bits.TrailingZeros64(word)-pusherBits])
		}
	}
	b.Update()
}

func (k Key) hash() uint32 {
	h := uint64(0x9E3779B97F4A7C15)
	for _, word := range k {
		hi, lo := bits.Mul64(h^word, 0xD6E8FEB86659FD93)
		h = hi ^ lo
	}
	return uint32(h * 0x9E3779B97F4A7C15 >> 32)
}

// A Table numbers keys from 0 and keeps a value for each. It compares whole
// keys, so no verdict rests on a hash. The zero value is an empty table.
type Table[T any] struct {
	List[T]
	words int
	keys  [][]uint64
	// shards hold a hash in the high half of each entry, and the key's number
	// plus one in the low half. A large table has many, which grow one at a
	// time, so that no insertion takes long.
	shards []shard
}

type shard struct {
	entries []uint64
	used    int
}

const (
	manyShards = 256
	shardAt    = 1 << 15
)

// Key returns key number id, which the caller must not change.
func (t *Table[T]) Key(id int32) Key {
	at := int(uint32(id)%chunkSize) * t.words
	return t.keys[uint32(id)/chunkSize][at : at+t.words]
}

// Find returns the number of k, if the table has it.
func (t *Table[T]) Find(k Key) (id int32, ok bool) {
	if t.n == 0 {
		return 0, false
	}
	return t.find(k, k.hash())
}

func (t *Table[T]) shard(hash uint32) *shard { return &t.shards[int(hash>>24)&(len(t.shards)-1)] }

func (t *Table[T]) find(k Key, hash uint32) (int32, bool) {
	entries := t.shard(hash).entries
	for i := int(hash); ; i++ {
		e := entries[i&(len(entries)-1)]
		if e == 0 {
			return 0, false
		}
		if id := int32(e) - 1; uint32(e>>32) == hash && slices.Equal(t.Key(id), k) {
			return id, true
		}
	}
}

// Insert returns the number of k, and adds it with value v if it is new.
func (t *Table[T]) Insert(k Key, v T) (id int32, added bool) {
	if t.shards == nil {
		t.words, t.shards = len(k), []shard{{entries: make([]uint64, 64)}}
	}
	hash := k.hash()
	if id, ok := t.find(k, hash); ok {
		return id, false
	}
	chunk := t.n / chunkSize
	if chunk == len(t.keys) {
		t.keys = append(t.keys, make([]uint64, 0, min(t.n, chunkSize)*t.words))
	}
	t.keys[chunk] = append(t.keys[chunk][:t.n%chunkSize*t.words], k...)
	t.Append(v)
	t.shard(hash).add(uint64(hash)<<32 | uint64(t.n))
	if t.n == shardAt && len(t.shards) == 1 {
		t.split()
	}
	return int32(t.n - 1), true
}

func (s *shard) add(e uint64) {
	if s.used++; s.used*4 > len(s.entries)*3 {
		old := s.entries
		s.entries = make([]uint64, 2*len(old))
		for _, e := range old {
			if e != 0 {
				s.insert(e)
			}
		}
	}
	s.insert(e)
}

func (s *shard) insert(e uint64) {
	i, mask := int(e>>32&(1<<31-1)), len(s.entries)-1
	for s.entries[i&mask] != 0 {
		i++
	}
	s.entries[i&mask] = e
}

func (t *Table[T]) split() {
	old := t.shards[0].entries
	t.shards = make([]shard, manyShards)
	for i := range t.shards {
		t.shards[i].entries = make([]uint64, 4*shardAt/manyShards)
	}
	for _, e := range old {
		if e != 0 {
			t.shard(uint32(e >> 32)).add(e)
		}
	}
}

// Reset empties the table and keeps most of its storage.
func (t *Table[T]) Reset() {
	if len(t.shards) == 1 && len(t.shards[0].entries) <= max(16*t.n, 256) {
		clear(t.shards[0].entries)
		t.shards[0].used = 0
	} else {
		t.shards = nil
	}
	t.n = 0
}

// Bytes returns the storage in use, counting the shards as just grown.
func (t *Table[T]) Bytes() int64 { return t.List.Bytes() + int64(t.n)*int64(8*t.words+22) }
