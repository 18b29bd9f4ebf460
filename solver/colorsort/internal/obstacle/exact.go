package obstacle

import "github.com/unstuck/unstuck/solver/colorsort/internal/search"

// Both exact searches go depth first and make the forced moves at once.
//
// One looks for a solution within a budget of waste (see bound.go), and remembers
// with how much each position has failed. A move either lowers the bound or uses up
// budget, so it cannot go in circles, and a failure stays true in later searches.
// Raising the budget from zero makes the first solution a shortest one.
//
// The other has no budget, and enters each position once. If it comes back with
// nothing, it has seen every position that matters, and there is no solution.

const (
	// maxWaste fits a table's entry.
	maxWaste = 254
	// maxDepth keeps the stack of the search without a budget to a few megabytes.
	maxDepth = 1 << 13
)

type exact struct {
	position
	meter *search.Meter
	// failed holds one more than the greatest budget with which a position has failed.
	failed  search.Table
	entered search.Table
	choices []choice // a stack
	// cutShort is set if the search without a budget has left out a deep position.
	cutShort bool
}

// solvableWithin leaves a solution with at most that much waste in the trail, or
// else leaves the position as it was. A no means nothing if the meter has halted.
func (e *exact) solvableWithin(budget int) bool {
	pours := len(e.trail)
	e.pourForced(budget)
	if e.solved() {
		return true
	}
	start := len(e.choices)
	if e.meter.Tick() {
		e.choices = e.appendChoices(e.choices, budget, oneMove)
	}
	found := false
	if len(e.choices) > start {
		if k := e.key(); int(e.failed.Get(k)) <= budget {
			if found = e.tryWithin(start, budget); !found && !e.meter.Halted() {
				e.failed.Put(k, uint8(budget+1))
			}
		}
	}
	e.choices = e.choices[:start]
	if !found {
		e.rewind(pours)
	}
	return found
}

func (e *exact) tryWithin(start, budget int) bool {
	for i, end := start, len(e.choices); i < end && !e.meter.Halted(); i++ {
		c := e.choices[i]
		e.pour(c.from(), c.to(), e.amount(c.from(), c.to(), oneMove))
		if e.solvableWithin(budget - c.waste()) {
			return true
		}
		e.undo()
	}
	return false
}

// decide leaves any solution in the trail, or else reports whether it has proved
// that there is none.
func (e *exact) decide(s stride) (solvable, proved bool) {
	e.entered.Reset()
	e.cutShort = false
	solvable = e.solvable(s)
	return solvable, solvable || !e.meter.Halted() && !e.cutShort && (s == oneMove || !e.Ball)
}

func (e *exact) solvable(s stride) bool {
	pours := len(e.trail)
	e.pourForced(maxWaste)
	if e.solved() {
		return true
	}
	e.cutShort = e.cutShort || pours >= maxDepth
	if k := e.key(); e.entered.Get(k) == 0 && pours < maxDepth && e.meter.Tick() {
		e.entered.Put(k, 1)
		start := len(e.choices)
		e.choices = e.appendChoices(e.choices, maxWaste, s)
		for i, end := start, len(e.choices); i < end && !e.meter.Halted(); i++ {
			c := e.choices[i]
			e.pour(c.from(), c.to(), e.amount(c.from(), c.to(), s))
			if e.solvable(s) {
				e.choices = e.choices[:start]
				return true
			}
			e.undo()
		}
		e.choices = e.choices[:start]
	}
	e.rewind(pours)
	return false
}
