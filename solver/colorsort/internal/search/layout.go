package search

// A tube packs a tube's state into a word: from the lowest byte up, how full it
// is, the level at which its top run starts, that run's colour, and a tag. The
// tag of a pure or empty tube is its mark, since such tubes are otherwise
// interchangeable. A mixed tube's tag is its own, and stands for its lower cells.
type tube uint32

const (
	tagUnmarked = iota
	tagEndFull
	tagEndEmpty
	tagMixed // plus the tube's number
)

func makeTube(tag, color, base, fill int) tube {
	return tube(tag<<24 | color<<16 | base<<8 | fill)
}

func (t tube) fill() int  { return int(uint8(t)) }
func (t tube) base() int  { return int(t>>8) & (MaxHeight - 1) }
func (t tube) color() int { return int(t>>16) & (MaxTubes - 1) }
func (t tube) run() int   { return t.fill() - t.base() }

// A floor describes the place where one of a tube's original runs starts.
type floor struct {
	// under is the tube once the run is gone.
	under tube
	// loss is how far the hold of the run's colour falls when the run goes.
	loss uint8
	// borders counts this border and those below it.
	borders uint8
	// strays counts the cells below that have the bottom's colour but are not
	// part of the bottom run.
	strays uint8
	// blind is set if the run is hidden or lies on a hidden cell.
	blind bool
}

// A layout is what no move changes.
type layout struct {
	height, colors, count int
	ball, marked          bool
	all                   set
	endFull, endEmpty     set
	// optional is how many colours end in unmarked tubes.
	optional int
	// floors[t*height+level] is filled in where a run starts.
	floors []floor
	start  [MaxTubes]tube
	// bottom is each tube as it is when only its original bottom run is left.
	bottom [MaxTubes]tube
	// hold bounds, for each colour, how many of its cells the mixed tubes can
	// hold at any one time from the start on. See position.anchored.
	hold [MaxTubes]int16
}

func (l *layout) floor(t, level int) *floor { return &l.floors[t*l.height+level] }

func (l *layout) tag(t int) int {
	return int(l.endFull>>(t&63)&1)*tagEndFull + int(l.endEmpty>>(t&63)&1)*tagEndEmpty
}

// like returns the tubes that have the same mark as t.
func (l *layout) like(t int) set {
	switch {
	case l.endFull.has(t):
		return l.endFull
	case l.endEmpty.has(t):
		return l.endEmpty
	}
	return l.all &^ (l.endFull | l.endEmpty)
}

// read fills in the layout. A hidden cell reads as a run of its own in the last
// colour, which a board with hidden cells to uncover is too small to have: it
// needs a free tube's worth of room for any move.
func (l *layout) read(p *Problem) {
	l.height, l.colors, l.count, l.ball = p.Height, p.Colors, len(p.Tubes), p.Ball
	l.all = set(1)<<l.count - 1
	l.endFull, l.endEmpty = set(p.EndFull), set(p.EndEmpty)
	l.marked = l.endFull|l.endEmpty != 0
	l.optional = l.colors - l.endFull.size()
	if l.optional == 0 {
		l.endEmpty = l.all &^ l.endFull
	}
	if len(l.floors) < l.count*l.height {
		l.floors = make([]floor, l.count*l.height)
	}
	l.hold = [MaxTubes]int16{}
	for t, cells := range p.Tubes {
		l.readTube(t, cells)
	}
}

func (l *layout) readTube(t int, cells []byte) {
	var seen, held [MaxTubes]uint8 // by colour: cells so far, and the tube's share of the hold
	state := makeTube(l.tag(t), 0, 0, 0)
	*l.floor(t, 0) = floor{under: state}
	l.bottom[t] = state
	for base, borders := 0, 0; base < len(cells); borders++ {
		end := base + 1
		for end < len(cells) && cells[end] == cells[base] && cells[end] != Unknown {
			end++
		}
		c := int(cells[base]) & (MaxTubes - 1)
		share := 0
		if base == 0 {
			state = makeTube(l.tag(t), c, 0, end)
			l.bottom[t] = state
			if end < len(cells) {
				share = end
			}
		} else {
			share = max(int(held[c]), int(seen[c])+l.height-base)
			f := l.floor(t, base)
			f.under, f.loss, f.borders = state, uint8(share)-held[c], uint8(borders)
			f.strays = seen[l.bottom[t].color()] - uint8(l.bottom[t].fill())
			f.blind = cells[base] == Unknown || cells[base-1] == Unknown
			state = makeTube(tagMixed+t, c, base, end)
		}
		l.hold[c] += int16(share) - int16(held[c])
		held[c] = uint8(share)
		seen[c] += uint8(end - base)
		base = end
	}
	l.start[t] = state
}
