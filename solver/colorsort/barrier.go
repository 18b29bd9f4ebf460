package colorsort

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
)

// A BarrierKind says what a barrier stops.
type BarrierKind string

// The kinds of barrier, as the text format spells them.
const (
	// Closed lets nothing in or out: a curtain, plaster, a lock or a bag.
	Closed BarrierKind = "closed"
	// FillOnly lets nothing out: clay or ice.
	FillOnly BarrierKind = "fill-only"
	// Only lets in nothing but the barrier's Color: a tag.
	Only BarrierKind = "only"
)

// A Barrier limits what a tube takes and gives. The zero Barrier is none.
type Barrier struct {
	Kind BarrierKind
	// Color is set for the kind Only.
	Color string
	// Until removes the barrier for good as soon as it holds.
	Until Condition
}

// A Condition has at most one field set. The zero Condition never holds.
type Condition struct {
	// Color holds when a tube of that colour is finished.
	Color string
	// More holds when that many more tubes are finished than are now.
	More int
	// Tubes holds when one of them is finished. They count from zero.
	Tubes []int
	// Key holds when that cell's tube is not closed and nothing lies on the cell.
	Key *Cell
}

// IsZero reports whether b is no barrier.
func (b Barrier) IsZero() bool { return b.Kind == "" && b.Color == "" && b.Until.count() == 0 }

// String returns the bracket of the text format, such as "[closed until red]",
// and nothing for the zero Barrier.
func (b Barrier) String() string {
	if b.IsZero() {
		return ""
	}
	words := string(b.Kind)
	if b.Color != "" {
		words += " " + b.Color
	}
	if b.Until.count() > 0 {
		words += " until " + b.Until.words()
	}
	return "[" + words + "]"
}

func (c Condition) words() string {
	switch {
	case c.Color != "":
		return c.Color
	case c.Key != nil:
		return fmt.Sprintf("key %d:%d", c.Key.Tube+1, c.Key.Level+1)
	case len(c.Tubes) > 0:
		numbers := make([]string, len(c.Tubes))
		for i, t := range c.Tubes {
			numbers[i] = strconv.Itoa(t + 1)
		}
		return "tube " + strings.Join(numbers, " or ")
	}
	return fmt.Sprintf("%d more", c.More)
}

// count returns how many fields are set.
func (c Condition) count() (n int) {
	for _, set := range [...]bool{c.Color != "", c.More != 0, len(c.Tubes) > 0, c.Key != nil} {
		if set {
			n++
		}
	}
	return n
}

func (b Barrier) clone() Barrier {
	b.Until.Tubes = slices.Clone(b.Until.Tubes)
	if b.Until.Key != nil {
		b.Until.Key = new(*b.Until.Key)
	}
	return b
}

// colors returns those that the barrier names.
func (b Barrier) colors() []string {
	return slices.Compact(slices.DeleteFunc([]string{b.Color, b.Until.Color}, func(name string) bool { return name == "" }))
}

func (b *Board) closed(t int) bool { return b.barriers != nil && b.barriers[t].Kind == Closed }

// Opened returns the tubes, counted from zero, that had a barrier in an earlier
// position of the same game and have none now.
func (b *Board) Opened(earlier *Board) (tubes []int) {
	for t := range min(len(earlier.barriers), len(b.sizes)) {
		if !earlier.barriers[t].IsZero() && b.barrier(t).IsZero() {
			tubes = append(tubes, t)
		}
	}
	return tubes
}

func (b *Board) countFinished() (n int) {
	for t := range b.sizes {
		if b.Finished(t) {
			n++
		}
	}
	return n
}

// settle uncovers cells and removes the barriers whose condition holds, until nothing
// changes. counted is how many tubes were finished before: counters go down by each
// one beyond that. It changes b, which must not have been handed out yet.
func (b *Board) settle(counted int) {
	shared := true
	own := func(t int) *Barrier {
		if shared {
			b.barriers, shared = slices.Clone(b.barriers), false
		}
		return &b.barriers[t]
	}
	for changed := b.barriers != nil; changed; {
		finished, left := b.countFinished(), false
		changed = false
		for t := range b.barriers {
			barrier := &b.barriers[t]
			more := &barrier.Until.More
			switch {
			case barrier.Kind == "":
				continue
			case 0 < *more && *more <= finished-counted || b.holds(&barrier.Until):
				*own(t), changed = Barrier{}, true
				continue
			case *more > 0 && finished != counted:
				own(t).Until.More -= finished - counted
			}
			left = true
		}
		counted = finished
		if !left {
			b.barriers, changed = nil, false
		}
	}
	for t := range b.covered {
		b.show(t)
	}
}

// show uncovers what the game shows of a tube.
func (b *Board) show(t int) {
	switch {
	case b.covered[t] == 0 || b.closed(t):
	case b.Finished(t):
		b.covered[t] = 0
	default:
		b.covered[t] &^= b.ends(t)
	}
}

func (b *Board) holdsKey(t int) bool {
	for i := range b.barriers {
		if key := b.barriers[i].Until.Key; key != nil && key.Tube == t {
			return true
		}
	}
	return false
}

// ends has a bit for each level of tube t that the player sees: the top and, when
// tubes drain, the cell that leaves next.
func (b *Board) ends(t int) uint16 {
	levels := uint16(1 << len(b.tube(t)) >> 1)
	if b.drain && levels != 0 {
		levels |= 1
	}
	return levels
}

// holds reports whether a condition is met. It leaves counters to settle.
func (b *Board) holds(c *Condition) bool {
	switch {
	case c.Key != nil:
		return !b.closed(c.Key.Tube) && len(b.tube(c.Key.Tube)) <= c.Key.Level+1
	case c.Color != "":
		for t := range b.sizes {
			if b.Finished(t) && b.name(top(b.tube(t))) == c.Color {
				return true
			}
		}
	}
	return slices.ContainsFunc(c.Tubes, b.Finished)
}

// barrierRefusal names the barrier that stops a pour of the given colour, if any does.
func (b *Board) barrierRefusal(from, to int, color byte) error {
	source, target := &b.barriers[from], &b.barriers[to]
	switch {
	case source.Kind == Closed:
		return closedError(from, source.Until)
	case target.Kind == Closed:
		return closedError(to, target.Until)
	case source.Kind == FillOnly && source.Until.count() == 0:
		return say.Error("sort_move.clay", "Tube", from+1)
	case source.Kind == FillOnly:
		return say.Error("sort_move.ice", "Tube", from+1, "Until", source.Until.clause())
	case target.Kind != Only || color == free || color == hidden || b.name(color) == target.Color:
		return nil
	case target.Until.count() == 0:
		return say.Error("sort_move.tag", "Tube", to+1, "Color", target.Color)
	}
	return say.Error("sort_move.tag_until", "Tube", to+1, "Color", target.Color, "Until", target.Until.clause())
}

func closedError(t int, until Condition) error {
	switch {
	case until.count() == 0:
		return say.Error("sort_move.closed", "Tube", t+1)
	case until.Color != "":
		return say.Error("sort_move.curtain", "Tube", t+1, "Until", until.clause())
	case until.Key != nil:
		return say.Error("sort_move.lock", "Tube", t+1, "Until", until.clause())
	}
	return say.Error("sort_move.closed_until", "Tube", t+1, "Until", until.clause())
}

// clause says "until a tube of red is finished".
func (c Condition) clause() say.Text {
	switch {
	case c.Color != "":
		return say.New("sort_move.until_color", "Color", c.Color)
	case c.Key != nil:
		return say.New("sort_move.until_key", "Tube", c.Key.Tube+1)
	case len(c.Tubes) > 0:
		return say.New("sort_move.until_tubes", "Numbers", say.Any(tubeNumbers(c.Tubes)...))
	}
	return say.New("sort_move.until_more", "Count", c.More)
}
