package bestfirst

import (
	"context"
	"unsafe"
)

// A node is a position, and how it was reached.
type node struct {
	position
	// parent is the number, among the seen, of the node that this one follows from, or
	// noNode. A node that is drawn to be expanded has its own there, to hand down.
	parent int32
	waste  uint8
	// rank is the waste, plus debts that are still to be paid.
	rank uint8
	// declined, unless zero, marks a node with drops still to be made or declined, and has
	// a bit for each colour that is in debt already. Such a node is never stored as seen.
	declined uint16
}

const noNode = -1

const blockNodes = 256

type block [blockNodes]node

// A pile is a list of nodes that grows and shrinks without copying.
type pile struct {
	blocks []*block
	n      int
}

func (p *pile) at(i int) *node { return &p.blocks[uint(i)/blockNodes][uint(i)%blockNodes] }

// A store holds the nodes, within a limit on memory.
type store struct {
	memory int64 // bytes left
	// full is set once a node has been lost for lack of memory.
	full bool
	// waiting has a pile for each rank.
	waiting [noLimit]pile
	// seen numbers the positions that have been drawn, and index finds them by open
	// addressing. Its words hold a number plus one, under a few bits of the hash.
	seen  pile
	index []uint32
	// spare has the blocks that no pile uses. The first unpaid of them are from an
	// earlier search, and are charged for like new ones so as to make no difference.
	spare  []*block
	unpaid int
	// touched makes the compiler keep the loads of warm.
	touched uint32
}

const (
	numberBits = 24
	numberMask = 1<<numberBits - 1
	firstIndex = 1 << 8
	// The index grows fourfold up to largeIndex, which saves time, and then twofold,
	// which saves memory.
	largeIndex = 1 << 22
)

func (s *store) pay(bytes int64) bool {
	s.memory -= bytes
	s.full = s.full || s.memory < 0
	return !s.full
}

func (s *store) push(p *pile, n *node) {
	if p.n < len(p.blocks)*blockNodes || s.extend(p) {
		*p.at(p.n) = *n
		p.n++
	}
}

func (s *store) extend(p *pile) bool {
	if len(s.spare) == s.unpaid {
		if !s.pay(int64(unsafe.Sizeof(block{}))) {
			return false
		}
		if s.unpaid > 0 {
			s.unpaid--
		} else {
			s.spare = append(s.spare, new(block))
		}
	}
	last := len(s.spare) - 1
	p.blocks, s.spare = append(p.blocks, s.spare[last]), s.spare[:last]
	return true
}

// shrink frees the blocks that a pile no longer needs.
func (s *store) shrink(p *pile) {
	for last := len(p.blocks) - 1; last >= 0 && last*blockNodes >= p.n; last-- {
		s.spare, p.blocks = append(s.spare, p.blocks[last]), p.blocks[:last]
	}
}

// hash returns where the index starts to look for a position, and the position's tag.
func (s *store) hash(p position) (at int, tag uint32) {
	h := uint64(p.bases)*0x9e3779b97f4a7c15 ^ uint64(p.runs)
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return int(h >> 32 * uint64(len(s.index)) >> 32), uint32(h>>24) << numberBits
}

// makeRoom prepares the index for n more positions, and reports whether it could.
func (s *store) makeRoom(ctx context.Context, n int) bool {
	if 4*(s.seen.n+n) <= 3*len(s.index) {
		return !s.full
	}
	size := max(firstIndex, 4*len(s.index))
	if size > largeIndex {
		size = 2 * len(s.index)
	}
	s.full = s.full || size > 1<<numberBits
	if !s.pay(4 * int64(size)) {
		return false
	}
	s.index = append(s.index[:0], make([]uint32, size)...)
	for i := range s.seen.n {
		if i%(1<<14) == 1<<14-1 && ctx.Err() != nil {
			s.full = true
			return false
		}
		at, tag := s.hash(s.seen.at(i).position)
		for s.index[at] != 0 {
			at = (at + 1) & (size - 1)
		}
		s.index[at] = tag | uint32(i+1)
	}
	return true
}

// warm brings into the cache what admit will read for a pile's last n nodes. These
// loads do not wait for each other, as admit's would.
func (s *store) warm(p *pile, n int) {
	var words [drawStride]uint32
	var tags [drawStride]uint32
	for i := range n {
		at, tag := s.hash(p.at(p.n - 1 - i).position)
		words[i], tags[i] = s.index[at], tag
	}
	for i, word := range words[:n] {
		number := int(word^tags[i]) - 1
		s.touched += uint32(s.seen.at(number * bit(uint(number) < uint(s.seen.n))).waste)
	}
}

// admit returns the number of a node's position, or noNode if that has been seen with
// no more waste.
func (s *store) admit(n *node) int32 {
	at, tag := s.hash(n.position)
	for ; s.index[at] != 0; at = (at + 1) & (len(s.index) - 1) {
		word := s.index[at] ^ tag
		if word > numberMask {
			continue
		}
		if old := s.seen.at(int(word) - 1); old.position == n.position {
			if old.waste <= n.waste {
				return noNode
			}
			*old = *n
			return int32(word) - 1
		}
	}
	s.push(&s.seen, n)
	if s.full {
		return noNode
	}
	s.index[at] = tag | uint32(s.seen.n)
	return int32(s.seen.n) - 1
}

// reset forgets the nodes, and keeps their memory.
func (s *store) reset() {
	for i := range s.waiting {
		if p := &s.waiting[i]; len(p.blocks) > 0 {
			p.n = 0
			s.shrink(p)
		}
	}
	s.seen.n = 0
	s.shrink(&s.seen)
	s.index, s.unpaid, s.full = s.index[:0], len(s.spare), false
}
