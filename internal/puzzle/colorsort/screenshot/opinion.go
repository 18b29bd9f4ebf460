package screenshot

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// An opinion is what the rules or the model make of a picture. It is nil if they
// see no board.
type opinion struct {
	reading
	guess *guess
}

func newOpinion(g *guess) *opinion {
	if g == nil {
		return nil
	}
	if g.grid != nil && g.boardLike() {
		g.grid.markObstacles(g)
	}
	retake := g.retake()
	if !g.boardLike() && (retake.IsZero() || !g.colorful()) {
		return nil
	}
	o := &opinion{g.reading(), g}
	o.Retake = retake
	return o
}

func (o *opinion) sure() bool { return o != nil && o.reading.sure() }

// isPlain reports whether the board is of the kind that the rules do not misread:
// tubes of one size with no obstacle, and nothing that the checksum is blind to.
func (o *opinion) isPlain() bool {
	g := o.guess
	lone := func(c group) bool { return len(c.cells) == 1 && c.buried(g.counts) }
	switch {
	case g.shades != nil:
		return false // one shade in several tubes adds up, however it is divided
	case slices.ContainsFunc(g.groups, lone):
		return false // among hidden cells, a key passes for a colour
	case slices.Max(g.counts) < g.height:
		return false // with no full tube, cells may have been miscounted in all of them
	case g.partlyUnseen() && len(g.layout.rows) == 1:
		return false // with hidden cells, one row adds up though another is covered
	}
	return !g.onPoles && g.centred() && !g.maybeForSale &&
		all(o.Draft.Tubes, func(t colorsort.Tube) bool { return t.Size == 0 && t.Barrier.IsZero() })
}

// centred reports whether each row is in the middle of the picture, which a row
// with a missed tube is not.
func (g *guess) centred() bool {
	return all(g.layout.rows, func(row []place) bool {
		return math.Abs(middleOf(row)-float64(g.pic.W)/2) < g.layout.spacing(row)/4
	})
}

// weigh chooses between the two readers' opinions. Either may be nil.
func weigh(rules, learned *opinion) *opinion {
	switch {
	case rules == nil:
		return learned
	case learned == nil:
		return rules
	case learned.guess.surelySpoilt && (!rules.sure() || rules.guess.weakChecksum()):
		// What is left of a board can add up, if cells are hidden or tubes differ in size.
		return learned
	case rules.sure() && !learned.sure() && rules.lacksTubeOf(learned):
		// The model's question is about a tube that the rules cannot speak for.
		return learned
	case rules.agrees(learned):
		return rules.join(learned)
	case rules.Doubt.IsZero() && (learned.sure() || learned.closesTubeOf(rules)) && rules.agreesButForLast(learned):
		return learned.settleLast(rules)
	case rules.sure() && learned.contradicts(rules):
		// They cannot both be right. The model's is the likelier board to correct.
		if learned.sure() {
			learned.Doubt = say.New("screenshot.two_readings")
		}
		return learned
	case rules.sure() && rules.hasMoreEmptiesThan(learned):
		rules.Doubt = say.New("screenshot.two_readings")
		return rules
	case !rules.guess.balanced && rules.Retake.IsZero() && !learned.Retake.IsZero():
		return learned
	case rules.sure(), !rules.Retake.IsZero() && !learned.Retake.IsZero(), !learned.sure() && rules.guess.merit() >= learned.guess.merit() && !learned.guess.spoilt:
		return rules
	}
	return learned.heeding(rules)
}

// lacksTubeOf reports whether o has plainly missed a tube that the other opinion
// has: its row is off centre without it.
func (o *opinion) lacksTubeOf(other *opinion) bool {
	return len(o.Draft.Tubes) < len(other.Draft.Tubes) && !o.guess.centred() && other.guess.centred()
}

// sharesMiscount reports whether both opinions have the same cells, which do not add up.
// A third reading that did would be more likely luck than truth.
func (o *opinion) sharesMiscount(other *opinion) bool {
	return o != nil && other != nil && !o.guess.balanced && o.agrees(other)
}

// closesTubeOf reports whether o takes a tube to be for sale that the other opinion would
// pour into. Steps that use it may be refused, so a mere suspicion is worth a question.
func (o *opinion) closesTubeOf(other *opinion) bool {
	return o.Doubt.IsZero() && len(o.inPlay()) < len(other.inPlay())
}

// hasMoreEmptiesThan reports whether o has as many filled tubes as the other opinion but more
// empty ones, while that is sure of its tubes. A pattern in the background can look like one.
func (o *opinion) hasMoreEmptiesThan(other *opinion) bool {
	filled := func(g *guess) int { return len(g.counts) - occurrences(g.counts, 0) }
	return filled(o.guess) == filled(other.guess) && len(o.inPlay()) > len(other.Draft.Tubes) &&
		other.guess.tubeDoubt.IsZero() && other.guess.centred()
}

// heeding returns o with the obstacles that the rules see on the same tubes, although
// they read some cells differently. If they count more cells that add up too, o is doubted.
func (o *opinion) heeding(rules *opinion) *opinion {
	if o.sure() && rules.guess.balanced && !rules.guess.onPoles && slices.Equal(o.Rows, rules.Rows) {
		o.Unnamed = rules.unexplainedBy(o)
		if g := rules.guess; g.cellDoubt.IsZero() && g.covered == o.guess.covered && g.total() > o.guess.total() {
			o.Doubt = say.New("screenshot.two_readings")
		}
	}
	return o
}

// unexplainedBy returns the tubes that o would ask about, and on which the other
// opinion names no obstacle.
func (o *opinion) unexplainedBy(other *opinion) []int {
	return slices.DeleteFunc(slices.Clone(o.Unnamed), func(t int) bool {
		return t < len(other.Draft.Tubes) && !other.Draft.Tubes[t].Barrier.IsZero()
	})
}

// agrees reports whether two opinions have the same board, but for what cannot
// make a solution wrong: tubes for sale, and the cells behind curtains.
func (o *opinion) agrees(other *opinion) bool { return o.agreesOn(other, o.inPlay(), other.inPlay()) }

// agreesButForLast reports whether the boards differ only in the model's last tube,
// which is empty.
func (o *opinion) agreesButForLast(learned *opinion) bool {
	last := len(learned.Draft.Tubes) - 1
	count := len(o.Draft.Tubes)
	return len(learned.Draft.Tubes[last].Colors) == 0 && (count == last || count == last+1 && len(o.Draft.Tubes[last].Colors) == 0) &&
		o.agreesOn(learned, o.Draft.Tubes[:last], learned.Draft.Tubes[:last])
}

// settleLast has the player asked about the last tube, unless the rules have plainly
// missed it.
func (o *opinion) settleLast(rules *opinion) *opinion {
	if last := len(o.Draft.Tubes) - 1; !rules.lacksTubeOf(o) && !slices.Contains(o.Unnamed, last) {
		o.Unnamed = append(o.Unnamed, last)
	}
	return o
}

func (o *opinion) agreesOn(other *opinion, tubes, otherTubes []colorsort.Tube) bool {
	// Each has named the colours for itself.
	theirs, ours := map[string]string{colorsort.Hidden: colorsort.Hidden}, map[string]string{colorsort.Hidden: colorsort.Hidden}
	sameColor := func(a, b string) bool {
		if theirs[a] == "" && ours[b] == "" {
			theirs[a], ours[b] = b, a
		}
		return theirs[a] == b && ours[b] == a
	}
	return o.Draft.Rules == other.Draft.Rules && o.Draft.Height == other.Draft.Height && o.Draft.Repeats == other.Draft.Repeats &&
		slices.EqualFunc(tubes, otherTubes, func(a, b colorsort.Tube) bool {
			if a.Size != b.Size || a.Barrier.Kind != b.Barrier.Kind {
				return false
			}
			if a.Barrier.IsZero() {
				return slices.EqualFunc(a.Colors, b.Colors, sameColor)
			}
			return sameColor(a.Barrier.Until.Color, b.Barrier.Until.Color)
		})
}

// inPlay returns the tubes without those that are for sale.
func (o *opinion) inPlay() []colorsort.Tube {
	return slices.DeleteFunc(slices.Clone(o.Draft.Tubes), forSale)
}

func forSale(t colorsort.Tube) bool { return !t.Barrier.IsZero() && len(t.Colors) == 0 }

// join returns the better of two opinions that agree. A doubt about the cells falls
// if the other reader has none. What the checksum cannot see, an obstacle or a sign
// of one more tube, counts even if only one reader has seen it.
func (o *opinion) join(learned *opinion) *opinion {
	switch {
	case !o.Retake.IsZero() && o.guess.tubeDoubt.IsZero() && o.guess.partlyUnseen():
		return o // both may have read just the part that shows
	case len(learned.Unnamed) > 0 && (!o.sure() || !learned.asksOfSale()):
		return learned
	case len(o.Unnamed) > 0 && !o.guess.onPoles:
		return o
	case o.sure() && learned.sure() && learned.detail() > o.detail():
		return learned
	case o.sure(), !o.guess.tubeDoubt.IsZero() && !learned.explainsLayout(o):
		return o
	}
	if _, err := colorsort.New(learned.Draft); err == nil && o.guess.cellDoubt.IsZero() && learned.guess.tubeDoubt.IsZero() {
		learned.Doubt, learned.Draft.Suspects = say.Text{}, nil
	}
	return learned
}

// asksOfSale reports whether the only question is about a tube taken to be for sale.
func (o *opinion) asksOfSale() bool {
	return all(o.Unnamed, func(t int) bool { return forSale(o.Draft.Tubes[t]) })
}

// explainsLayout reports whether the model's opinion answers the rules' suspicion
// that a tube is missing: it has found one for sale, or no place is left for one.
func (o *opinion) explainsLayout(rules *opinion) bool {
	g := o.guess
	return len(o.Draft.Tubes) > len(rules.Draft.Tubes) || rules.Retake.IsZero() && (g.onPoles || g.centred())
}

// detail counts the tubes, and the cells whose colour is known.
func (o *opinion) detail() int {
	count := len(o.Draft.Tubes)
	for _, tube := range o.Draft.Tubes {
		count += countIf(tube.Colors, func(name string) bool { return name != colorsort.Hidden })
	}
	return count
}

// contradicts reports whether o has good grounds against another, different board:
// it is sure, or as many cells add up under other rules, or its own cells add up without
// a doubt and it sees more tubes, more cells or an obstacle.
func (o *opinion) contradicts(other *opinion) bool {
	moreTubes := len(o.inPlay()) > len(other.Draft.Tubes)
	moreCells := len(o.Draft.Tubes) == len(other.Draft.Tubes) && o.guess.total() > other.guess.total()
	obstacle := len(o.inPlay()) == len(other.inPlay()) && !o.asksOfSale()
	otherRules := o.Draft.Rules != other.Draft.Rules && o.guess.balanced && o.guess.total() == other.guess.total()
	return o.sure() || !o.guess.spoilt && (otherRules || (moreTubes || moreCells || obstacle) && o.guess.cellDoubt.IsZero())
}
