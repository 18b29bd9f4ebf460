package search

// A step removes one border by the plainest means: it frees a tube if it has to,
// and clears a mixed tube. Steps turn the border search's order into moves, and
// they are what the beam search chooses among.
type step struct {
	// vacate is a pure tube to clear first, or noTube.
	vacate uint8
	from   uint8
	// to takes the whole run. With noTube the run is spread over its colour.
	to uint8
}

const noTube = MaxTubes

// listSteps appends the steps that clear a mixed tube, the plainest first. There
// is one whenever the border search can clear the tube, provided that no two pure
// tubes share a colour: if the run does not fit on its colour, it needs a tube
// that is not needed by another colour, which is empty or can be vacated.
func (p *position) listSteps(steps []step, from int, vacatable set) []step {
	source := p.tubes[from]
	targets := p.byTop[source.color()] &^ (p.full | only(from))
	fits := false
	for _, group := range [...]set{targets & p.pure, targets &^ p.pure} {
		for ; group != 0; group = group.rest() {
			if p.room(group.first()) >= source.run() {
				steps, fits = append(steps, step{noTube, uint8(from), uint8(group.first())}), true
			}
		}
	}
	if targets&p.pure != 0 {
		return steps
	}
	for _, empty := range p.byPreference(p.empty) {
		if empty != 0 {
			steps = append(steps, step{noTube, uint8(from), uint8(empty.first())})
		}
	}
	if !fits && p.roomIn(targets) >= source.run() {
		steps = append(steps, step{noTube, uint8(from), noTube})
	}
	for ; p.empty == 0 && vacatable != 0; vacatable = vacatable.rest() {
		steps = append(steps, step{uint8(vacatable.first()), uint8(from), uint8(vacatable.first())})
	}
	return steps
}

// byPreference splits tubes by how well they would do as a home.
func (l *layout) byPreference(tubes set) [3]set {
	return [...]set{tubes & l.endFull, tubes &^ (l.endFull | l.endEmpty), tubes & l.endEmpty}
}

// vacatable returns the pure tubes that fit on the other tubes of their colour.
func (p *position) vacatable() set {
	var tubes set
	for open := p.pure & p.paired; open != 0; open = open.rest() {
		t := open.first()
		if state := p.tubes[t]; p.roomIn(p.byTop[state.color()]&^only(t)) >= state.fill() {
			tubes |= only(t)
		}
	}
	return tubes
}

// take makes a step and returns its waste.
func (p *position) take(s step) int {
	from, waste := int(s.from), 0
	if s.vacate != noTube {
		waste += p.spread(int(s.vacate))
	}
	if s.to == noTube {
		waste += p.spread(from)
	} else {
		waste += p.pourCounted(from, int(s.to), p.tubes[from].run())
	}
	return waste + p.mergePure(p.tubes[from].color())
}

// spread clears a tube onto its colour, where it must fit, and returns the waste.
// It pours into the snuggest tube that takes all that is left, or else the roomiest.
func (p *position) spread(from int) int {
	waste := 0
	for left := p.tubes[from].run(); left > 0; {
		to, room := 0, 0
		for s := p.byTop[p.tubes[from].color()] &^ only(from); s != 0; s = s.rest() {
			if r := p.room(s.first()); room < left && r > room || r >= left && r < room {
				to, room = s.first(), r
			}
		}
		waste += p.pourCounted(from, to, min(left, room))
		left -= room
	}
	return waste
}

// mergePure pours a colour's pure tubes into the best of them and returns the waste.
func (p *position) mergePure(color int) int {
	pure := p.byTop[color] & p.pure
	if pure.rest() == 0 {
		return 0
	}
	to := p.bestHome(pure)
	waste := 0
	for pure &^= only(to); pure != 0; pure = pure.rest() {
		waste += p.pourCounted(pure.first(), to, p.tubes[pure.first()].fill())
	}
	return waste
}

// bestHome returns the fullest of the tubes with the best mark.
func (p *position) bestHome(tubes set) int {
	for _, group := range p.byPreference(tubes) {
		if group == 0 {
			continue
		}
		best := group.first()
		for ; group != 0; group = group.rest() {
			if p.tubes[group.first()].fill() > p.tubes[best].fill() {
				best = group.first()
			}
		}
		return best
	}
	return noTube
}

// mergeAll makes sure that no two pure tubes share a colour, and returns the waste.
func (p *position) mergeAll() int {
	waste := 0
	for c := range p.colors {
		waste += p.mergePure(c)
	}
	return waste
}

// meetMarks moves the tubes of a sorted board to where the marks want them.
func (p *position) meetMarks() {
	for !p.solved() {
		from := p.pure & p.endEmpty
		if from == 0 {
			from = p.pure &^ p.endFull
		}
		p.pour(from.first(), p.bestHome(p.empty), p.height)
	}
}

// follow clears the given tubes, last first, each by its plainest step.
func (p *position) follow(order []uint8) {
	p.mergeAll()
	var buffer [8]step
	for i := len(order) - 1; i >= 0; i-- {
		p.take(p.listSteps(buffer[:0], int(order[i]), p.vacatable())[0])
	}
}

// pourCounted pours and returns the waste.
func (p *position) pourCounted(from, to, amount int) int {
	source := p.tubes[from]
	waste := amount
	if !p.ball {
		waste = 1 + bit(p.empty.has(to)) - bit(amount == source.run())
	}
	waste += p.saved(source.color())
	p.pour(from, to, amount)
	return waste - p.saved(source.color())
}
