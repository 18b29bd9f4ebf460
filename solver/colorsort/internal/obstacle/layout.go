package obstacle

// A state packs a tube into a word: from the lowest byte up, how full it is, the
// length of the run at its outlet, that run's colour, and how many runs lie
// behind that one. An empty tube is zero.
type state uint32

func makeState(fill, run, color, behind int) state {
	return state(fill | run<<8 | color<<16 | behind<<24)
}

func (s state) fill() int   { return int(uint8(s)) }
func (s state) run() int    { return int(uint8(s >> 8)) }
func (s state) color() int  { return int(s>>16) & (colorSlots - 1) }
func (s state) behind() int { return int(s>>24) & (maxSize - 1) }

// What one cell adds to a state, at the outlet and at the far end.
const (
	outletCell state = 1 | 1<<8
	farCell    state = 1
)

// colorSlots has room for Unknown, and is a power of two so that indexing needs no check.
const colorSlots = 2 * maxTubes

// A run is one of a tube's original runs.
type run struct {
	color, length uint8
	// between counts the cells between this run and the one at the far end, and
	// strays those of them that have the far end's colour.
	between, strays uint8
	// loss is how far the hold of its colour falls when the run goes, and for the
	// run at the far end, when it becomes the only one.
	loss uint8
}

// A colorInfo is what no move changes about a colour.
type colorInfo struct {
	// homes are the tubes that it may be finished in, and portions how many it fills.
	homes             set
	portion, portions int
	// known counts its cells that are not hidden.
	known int
	// larger are the tubes that hold more than a portion, and tagged those with a
	// barrier that lets in only this colour.
	larger, tagged set
}

// A layout is what no move changes.
type layout struct {
	*Problem
	all                      set
	closed, fillOnly, tagged set // by the kind of barrier that they start with
	permanent                set // tubes whose barrier stays for good
	clay                     set // fill-only for good
	endFull, endEmpty        set

	size [maxTubes]uint8
	// runs lists each tube's runs from the far end.
	runs [maxTubes][maxSize]run
	// stretch counts the runs at the far end that have one colour.
	stretch [maxTubes]uint8
	// like has the tubes that can stand in for a tube once no condition involves them.
	like   [maxTubes]set
	colors [colorSlots]colorInfo
	start  [maxTubes]state
	// wanted is filled in only for the beam: see findWanted.
	wanted [maxTubes][]spot
	// startHold bounds, for each colour, how many of its cells can be outside pure tubes
	// of its portion's size at any one time. See position.anchored.
	startHold [colorSlots]int16
}

func (l *layout) marked() bool { return l.endFull|l.endEmpty != 0 }

func (l *layout) read(p *Problem) {
	l.Problem, l.all = p, set(1)<<len(p.Tubes)-1
	l.closed, l.fillOnly, l.tagged, l.permanent, l.endFull, l.endEmpty = 0, 0, 0, 0, 0, 0
	var bySize [maxSize + 1]set
	var cells [colorSlots]int16
	clear(l.colors[:len(p.Portions)])
	clear(l.startHold[:len(p.Portions)])
	for t := range p.Tubes {
		tube := &p.Tubes[t]
		kind := tube.Barrier.Kind
		l.size[t] = uint8(tube.Size)
		bySize[tube.Size] |= only(t)
		l.closed |= onlyIf(t, kind == Closed)
		l.fillOnly |= onlyIf(t, kind == FillOnly)
		l.tagged |= onlyIf(t, kind == Only)
		l.colors[tube.Barrier.Only].tagged |= onlyIf(t, kind == Only)
		l.permanent |= onlyIf(t, kind != None && tube.Barrier.Until.never())
		l.endFull |= onlyIf(t, tube.EndFull)
		l.endEmpty |= onlyIf(t, tube.EndEmpty)
		for _, c := range tube.Cells {
			cells[c]++
		}
		l.readRuns(t, tube)
	}
	l.clay = l.fillOnly & l.permanent
	for c, portion := range p.Portions {
		info := &l.colors[c]
		info.known = int(cells[c])
		if portion == 0 {
			for _, tubes := range bySize[info.known:] {
				info.homes |= tubes
			}
			continue
		}
		info.portion, info.portions = portion, 1
		info.homes = bySize[portion]
		if p.Repeats {
			info.portions = (info.known + int(cells[Unknown])) / portion // at most
		}
		for size, tubes := range bySize {
			if size < portion {
				l.startHold[c] += int16(size * tubes.size())
			} else if size > portion {
				info.larger |= tubes
			}
		}
	}
	for t := range p.Tubes {
		l.like[t] = bySize[l.size[t]] & l.alike(t)
	}
}

// alike returns the tubes with the same mark as t, and the same barrier for good.
func (l *layout) alike(t int) set {
	tubes := l.all
	for _, trait := range [...]set{l.endFull, l.endEmpty, l.permanent, l.clay, l.closed & l.permanent} {
		if trait.has(t) {
			tubes &= trait
		} else {
			tubes &^= trait
		}
	}
	if (l.tagged & l.permanent).has(t) {
		tubes &= l.colors[l.Tubes[t].Barrier.Only].tagged
	}
	return tubes
}

// readRuns cuts a tube into runs. A ball moves alone whatever is covered, so
// then only a hidden cell is a run apart from its like.
func (l *layout) readRuns(t int, tube *Tube) {
	n, runs := len(tube.Cells), l.runs[t][:0]
	for i := range n {
		level, apart := i, i > 0 && tube.Covered>>(i-1)&1 != 0
		if l.Drain {
			level = n - 1 - i
			apart = i > 0 && tube.Covered>>(level+1)&1 != 0
		}
		c := tube.Cells[level]
		if i == 0 || c != runs[len(runs)-1].color || c == Unknown || apart && !l.Ball {
			runs = append(runs, run{color: c})
		}
		runs[len(runs)-1].length++
	}
	l.start[t], l.stretch[t] = 0, 0
	if n == 0 {
		return
	}
	last := len(runs) - 1
	l.start[t] = makeState(n, int(runs[last].length), int(runs[last].color), last)
	for i := range runs {
		if runs[i].color == runs[0].color && int(l.stretch[t]) == i {
			l.stretch[t]++
		}
		if i > 1 {
			under := runs[i-1]
			runs[i].between = under.between + under.length
			runs[i].strays = under.strays + under.length*uint8(bit(under.color == runs[0].color))
		}
	}
	if last > 0 {
		l.countHold(runs, tube.Size)
	}
}

// countHold adds what a tube can hold of each colour while it is not pure. That
// is most when one of the colour's runs is at the outlet and has grown to the brim.
func (l *layout) countHold(runs []run, size int) {
	for i := range runs {
		r := &runs[i]
		share, lower := int(r.length), 0
		if i > 0 {
			share = size - int(runs[0].length+r.between)
		}
		for _, under := range runs[:i] {
			if under.color == r.color {
				share, lower = share+int(under.length), lower+int(under.loss)
			}
		}
		r.loss = uint8(max(share-lower, 0))
		l.startHold[r.color] += int16(r.loss)
	}
}
