package obstacle

// Some pours need no choice: a run at an outlet joins a pure tube of its colour
// if the colour is sure to keep such a tube.
//
//	r . . .
//	g r . b    (part of a board)
//	b g r r
//	1 2 3 4
//
// Suppose that tube 3 is never poured from in any solution within the budget. Then
// pouring tube 1 into it is the only move tried. To see why, take any such solution,
// make that pour first, and then copy the solution with one change: skip its moves
// of red, but when it first pours red out of a tube in which we still have ours,
// pour ours into tube 3. That always fits, since a home has room for the whole colour.
// Every other tube then has red at its outlet only where the solution has, and is no
// fuller. So the solution's other moves stay legal, every key comes to the top no
// later, and every tube is finished no later, which opens every barrier in time. Each
// of our red moves stands for a different one of the solution's, so we make no more.
//
// A pure tube is never poured from if it is fill-only for good. It is not either if
// it is the colour's only possible home and no waste is left, since leaving it, or
// starting a second one, is waste.
//
// Under water rules the argument also allows the solution to change homes, as long
// as it always has one and they are all twins: we rename them as it goes. That is so
// if no waste is left and all the homes are pure twins, or if the colour is anchored.
//
// When tubes drain, an early pour makes room at the top of its source, so a later
// pour into that may carry more than the solution's did. Without waste every pour
// carries a whole run anyway, so then the rule holds only if no waste is left.
//
// None of this holds for a colour with several homes, or on a board with marks.

// pourForced makes the forced moves, which have no waste.
func (p *position) pourForced(budget int) {
	if p.marked() || p.Drain && budget > 0 {
		return
	}
	for open := p.pure &^ p.full; open != 0; {
		to := open.first()
		open = open.rest()
		c := p.tubes[to].color()
		sources := p.byOutlet[c] &^ (p.sealed | only(to))
		if sources == 0 || !p.keepsHome(c, to, budget) {
			continue
		}
		from := sources.first()
		if !p.Ball && p.tubes[from].fill() > p.tubes[to].fill() && (p.pure & p.twins(to)).has(from) {
			from, to = to, from // as a player would
		}
		p.pour(from, to, p.tubes[from].run())
		open = p.pure &^ p.full
	}
}

// keepsHome reports whether a colour is sure to keep the pure tube t, or a twin.
func (p *position) keepsHome(color, t, budget int) bool {
	info := &p.colors[color]
	homes := p.byEnd[color] & info.homes
	switch {
	case info.portions > 1 || !(homes & p.admitting(color)).has(t):
		return false
	case homes&p.clay != 0:
		return p.clay.has(t)
	case budget == 0 && homes == only(t):
		return true
	case p.Ball || p.Drain:
		return false
	}
	return budget == 0 && homes&^(p.pure&p.twins(t)) == 0 || p.anchored(color)
}

// anchored reports whether a colour has a pure home in every position that can
// follow, and all such homes are twins. The first is so if the other tubes can never
// hold all its cells at once: see layout.countHold. The second is so unless a tube
// that it could stand in alone is larger, awkward or behind a barrier.
func (p *position) anchored(color int) bool {
	info := &p.colors[color]
	odd := info.larger | p.awkward | p.up&(info.tagged|p.byEnd[color]) | p.clay&p.empty
	return int(p.hold[color]) < info.portion && odd&^p.finished == 0
}
