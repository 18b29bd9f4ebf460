package edgematch

// A rim keeps count of the sides that face outwards. Inner sides pair off, a head
// with a tail, so a colour's surplus of either has to end up on the rim.
//
// Say that nine cards have 6 red heads and 2 red tails, and the other colours are
// even. Then 4 of the 12 outer sides are owed to red heads, and the rest are room.
// Turning a side outwards that is not owed leaves its partner without a match, so it
// takes up two of that room. An arrangement that needs more cannot be finished.
type rim struct {
	owed []int16 // by mark: how many more must face outwards
	room int     // outer sides that no mark is owed
}

func newRim(d *deck) rim {
	r := rim{owed: make([]int16, 2*d.colors), room: sides * d.size}
	for _, design := range d.designs {
		for _, m := range design.marks {
			r.owed[m] += int16(len(design.copies))
			r.owed[m^1] -= int16(len(design.copies))
		}
	}
	for _, n := range r.owed {
		r.room -= max(int(n), 0)
	}
	return r
}

// put turns a mark outwards. That leaves room negative if it was one too many.
func (r *rim) put(m mark) {
	if r.owed[m] <= 0 {
		r.room -= 2
	}
	r.owed[m]--
	r.owed[m^1]++
}

// take undoes put.
func (r *rim) take(m mark) {
	r.owed[m]++
	r.owed[m^1]--
	if r.owed[m] <= 0 {
		r.room += 2
	}
}
