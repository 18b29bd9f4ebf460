package bestfirst

// A position fits in two words, and most questions about it take a few operations
// on whole words.
//
//	b r .
//	b b .    tube  1 2
//	r r .    base  1 2
//	1 2 3    run   2 1
//
// Each tube that is mixed at the start has a slot, which says at what level its top
// run starts and how long that run is. The rest follows: the balls under those runs
// are the original ones, and a colour's other balls lie in its pure tube.
//
// A colour can come to have two pure tubes, when the bottom of a mixed one is
// uncovered. The fuller one is then its main tube. The other is a side tube, and
// stays in the slot as a run with base 0. A side tube takes no more balls, and is
// emptied before the main one. That loses nothing. Copy a solution that does
// otherwise with the two tubes' parts swapped: it moves fewer balls at first, and
// later moves the rest to where that solution has them by then.

// The largest board that fits in rows.
const (
	maxSlots  = 16
	maxColors = 16
	maxHeight = 15
)

// Fits reports whether the search takes boards of this size, which it does unless
// they have more mixed tubes than there are slots.
func Fits(colors, height int) bool { return colors <= maxColors && height <= maxHeight }

// A position is solved when it has no runs left.
type position struct{ bases, runs row }

// An unpacked position adds what follows from a position.
type unpacked struct {
	position
	tops row // by slot, the run's colour
	main row // by colour, the balls in its main tube
	// hold is, by colour, the most balls that the mixed tubes can ever hold at once.
	// A colour with more than that is anchored: it always has a pure tube.
	hold wideRow
}

// A shelf describes a slot whose run starts at some level.
type shelf struct {
	below row     // by colour, the balls under the run
	hold  wideRow // the tube's share
	// top is the run's colour in the slot's field, and unit is the set of that colour.
	top, unit row
	color     uint8 // the run's, as a field
	// saving is what the tube would save as a home, but for the run itself.
	saving int8
	// These describe the run under this one.
	underBase, underRun, underColor uint8
}

// A layout is what no move changes.
type layout struct {
	height, colors, tubes, slots int
	// tube gives each slot's tube on the board.
	tube    [maxSlots]int
	shelves [maxSlots][maxHeight + 1]shelf
	// homes has, by colour, the slots with that colour at the bottom.
	homes [maxColors]row
	start position
}

// read fills in the layout, and reports whether the board fits.
func (l *layout) read(tubes [][]byte, colors, height int) bool {
	if !Fits(colors, height) {
		return false
	}
	l.height, l.colors, l.tubes, l.slots = height, colors, len(tubes), 0
	l.homes, l.start = [maxColors]row{}, position{}
	var main [maxColors]int
	for t, balls := range tubes {
		if len(balls) == 0 {
			continue
		}
		base, bottom := runStart(balls), balls[0]
		run := len(balls) - base
		if base == 0 {
			run, main[bottom] = min(run, main[bottom]), max(run, main[bottom])
		}
		if run == 0 {
			continue
		}
		if l.slots == maxSlots {
			return false
		}
		slot := fieldOf(l.slots)
		l.start.bases += slot.row(base)
		l.start.runs += slot.row(run)
		l.homes[bottom] += slot.row(1)
		l.tube[l.slots] = t
		l.readShelves(slot, balls)
		l.slots++
	}
	return true
}

// runStart returns the level at which a tube's top run starts.
func runStart(balls []byte) int {
	base := len(balls) - 1
	for base > 0 && balls[base-1] == balls[base] {
		base--
	}
	return base
}

func (l *layout) readShelves(slot field, balls []byte) {
	shelves, bottom := &l.shelves[slot.index()], fieldOf(int(balls[0]))
	s, base := shelf{color: uint8(bottom), top: slot.row(bottom.index()), unit: bottom.row(1)}, 0
	shelves[0] = s
	for level, ball := range balls {
		color, under, run := fieldOf(int(ball)), field(s.color), level-base
		if color == under {
			continue
		}
		if base == 0 {
			s.saving, s.hold = int8(run), bottom.wideRow(run)
		} else if under == bottom {
			s.saving -= int8(run)
		}
		s.below += under.row(run)
		// The tube holds the most of this colour when this run has grown to the brim.
		s.hold = s.hold.plus(color.wideRow(max(0, s.below.at(color)+l.height-level-s.hold.at(color))))
		s.color, s.underBase, s.underRun, s.underColor = uint8(color), uint8(base), uint8(run), uint8(under)
		s.top, s.unit = slot.row(color.index()), color.row(1)
		shelves[level], base = s, level
	}
}

func (l *layout) shelf(p position, slot field) *shelf {
	return &l.shelves[slot.index()][p.bases.at(slot)]
}

// unpack fills in u, and returns the colours that two slots or more have, or had last.
func (l *layout) unpack(u *unpacked, p position) (paired row) {
	main := everyField >> (64 - fieldOf(l.colors)) * row(l.height)
	var tops, shown row
	var hold wideRow
	u.position = p
	for i := range l.shelves[:l.slots] {
		s := &l.shelves[i][p.bases&15]
		tops += s.top
		main -= s.below + s.unit*(p.runs&15)
		hold = hold.plus(s.hold)
		paired |= shown & s.unit
		shown |= s.unit
		p.bases, p.runs = p.bases>>4, p.runs>>4
	}
	u.tops, u.main, u.hold = tops, main, hold
	return paired
}

// takeRun removes a slot's run, which the caller puts elsewhere. It returns the set of
// the colour that this uncovers.
func (l *layout) takeRun(u *unpacked, slot field) (uncovered row) {
	s, others := l.shelf(u.position, slot), ^slot.row(15)
	u.runs &= others
	if u.bases&^others == 0 {
		return 0
	}
	run, under := int(s.underRun), &l.shelves[slot.index()][s.underBase&15]
	if s.underBase == 0 {
		main := u.main.at(field(under.color))
		u.main += under.unit * row(max(run-main, 0))
		run = min(run, main)
	}
	u.runs += slot.row(run)
	u.bases = u.bases&others + slot.row(int(s.underBase))
	u.tops = u.tops&others + under.top
	u.hold = u.hold.minus(s.hold).plus(under.hold)
	return under.unit
}

// drop clears a slot into its colour's main tube, and returns what takeRun does.
func (l *layout) drop(u *unpacked, slot field) (uncovered row) {
	u.main += fieldOf(u.tops.at(slot)).row(u.runs.at(slot))
	return l.takeRun(u, slot)
}

// buried returns the most moves that a colour saves with a home that is still mixed.
func (l *layout) buried(u *unpacked, color field) int {
	best := 0
	for homes := l.homes[color.index()]; homes != 0; homes = homes.rest() {
		slot := homes.first()
		s := l.shelf(u.position, slot)
		best = max(best, int(s.saving)-u.runs.at(slot)*bit(field(s.color) == color))
	}
	return best
}

// saved returns what a colour's best home takes off the bound.
func (l *layout) saved(u *unpacked, color field) int {
	return max(u.main.at(color), l.buried(u, color))
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
