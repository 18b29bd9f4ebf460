package search

// Under water rules the exact search leaves out two more kinds of move. Each time
// an equally short solution remains.
//
// # Rule 1: a run joins a pure tube that is there to stay
//
//	r . . .
//	g r . b    (part of a board)
//	b g r r
//	1 2 3 4
//
// Suppose that red has a pure tube at every point of every solution within the
// budget (see anchored and homeBound). Then pouring tube 1 into tube 3 is the only
// move tried: there is no point in first pouring tube 1 into tube 2, or in waiting.
//
// To see why, take any such solution, make that pour first, and then copy the
// solution with one change. Skip its moves of red. When one of them clears a tube
// in which we still have red, pour ours into a tube that the solution has pure in
// red. It always fits, since a tube has room for a whole colour. We then have red
// on top only where the solution has, so its moves of other colours stay legal.
// Each of our red moves stands for a different one of the solution's, and the first
// for the one that clears tube 1, so we make no more moves than it does.
//
// The same goes for merging two pure tubes with one mark: take as the source the
// one that the solution clears first.
//
// # Rule 2: a partial pour leads straight to a clearing
//
// A pour is partial if only some of the run fits. It uncovers nothing and frees no
// tube, so it can change places with any move of another colour, and with any move
// between two other tubes. Put every partial pour off for as long as that allows.
// Each is then followed at once by another of its colour, or by a clearing of that
// colour from or into one of its two tubes. Only such sequences are tried.

// pourForced makes the moves that rule 1 forces. They have no waste and change no
// colour's kind of home.
func (e *exact) pourForced(budget int) {
	if e.marked {
		_, e.optionalHomes = e.homes()
	}
	for open := e.pure & e.paired; open != 0; {
		to := open.first()
		open = open.rest()
		c := e.tubes[to].color()
		sources := e.byTop[c] &^ only(to)
		if e.marked {
			sources &= ^e.pure | e.like(to)
		}
		if sources == 0 || !e.anchored(c) && (budget > 0 || !e.homeBound(c)) {
			continue
		}
		from := sources.first()
		if e.pure.has(from) && e.tubes[from].fill() > e.tubes[to].fill() {
			from, to = to, from // as a player would
		}
		e.pour(from, to, e.tubes[from].run())
		open = e.pure & e.paired
	}
}

// homeBound reports whether a colour keeps a pure tube as long as no move has
// waste. That is so if its possible homes are all pure, because giving up the
// last of them is waste, unless there are more unmarked homes than may be used;
// and only a move with waste can bring that about.
func (e *exact) homeBound(color int) bool {
	homes := e.byBottom[color] &^ e.endEmpty
	return homes != 0 && homes&^e.pure == 0 && e.optionalHomes <= e.optional
}

// listPours lists the moves that the budget allows. A clearing must touch one of
// the given tubes, which after a partial pour are its two.
func (e *exact) listPours(budget int, a awake, touching set) {
	if e.marked {
		_, e.optionalHomes = e.homes()
	}
	sources := e.paired
	if touching != e.all {
		sources = e.byTop[e.tubes[touching.first()].color()]
	}
	e.listMerges(budget, sources, a.merging, touching)
	if e.empty != 0 {
		e.listOpenings(budget, a.opening&touching)
	}
}

// tryPours tries the choices from start on.
func (e *exact) tryPours(start, budget int, node *past) bool {
	end := len(e.choices)
	for i := start; i < end && !e.halted; i++ {
		ch := e.choices[i]
		from, to, left := ch.from(), ch.to(), budget-ch.waste()
		node.awake = e.untried(i+1, node.postponed)
		if len(e.trail) > node.pours {
			// After a partial pour, the moves that were not listed have not failed.
			node.awake = awake{e.all, e.all}
		}
		if run, room := e.tubes[from&63].run(), e.room(to); run <= room {
			e.pour(from, to, run)
			if e.visit(left, node) {
				return true
			}
		} else {
			e.pour(from, to, room)
			e.listPours(left, awake{e.all, e.all}, only(from)|only(to))
			if e.tick() && e.tryPours(end, left, node) {
				return true
			}
			e.choices = e.choices[:end]
		}
		e.undo()
	}
	return false
}

// listMerges lists the pours from sources onto their colour: the clearings of
// tubes that are awake, and the partial pours.
func (e *exact) listMerges(budget int, sources, awake, touching set) {
	if budget == 0 {
		sources &= awake
	}
	for ; sources != 0; sources = sources.rest() {
		from := sources.first()
		source := e.tubes[from]
		c := source.color()
		for targets := e.byTop[c] &^ (e.full | only(from)); targets != 0; targets = targets.rest() {
			to, waste := targets.first(), 0
			switch {
			case source.run() > e.room(to):
				waste = 1
			case !awake.has(from) || touching&(only(from)|only(to)) == 0:
				continue
			case source.base() == 0:
				waste = -e.homesGained(c, e.byBottom[c]&^only(from))
			}
			if waste <= budget {
				e.offer(from, to, waste)
			}
		}
	}
}

// listOpenings lists the pours into empty tubes.
func (e *exact) listOpenings(budget int, sources set) {
	for empty := e.empty; empty != 0; empty &^= e.like(empty.first()) {
		to := empty.first()
		for left := sources &^ (e.empty | e.pure&e.like(to)); left != 0; left = left.rest() {
			from := left.first()
			c := e.tubes[from].color()
			bottoms := e.byBottom[c]&^(e.pure&only(from)) | only(to)
			if waste := 1 - e.homesGained(c, bottoms); waste <= budget {
				e.offer(from, to, waste)
			}
		}
	}
}

// homesGained returns how many more runs may stay put if a colour comes to be at
// the bottom of just these tubes.
func (e *exact) homesGained(color int, bottoms set) int {
	if !e.marked {
		return bit(bottoms != 0) - bit(e.byBottom[color] != 0)
	}
	wasRequired, wasOptional := e.homeIn(e.byBottom[color])
	required, optional := e.homeIn(bottoms)
	return required - wasRequired +
		min(e.optionalHomes+optional-wasOptional, e.optional) - min(e.optionalHomes, e.optional)
}
