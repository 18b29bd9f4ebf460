package typed

import (
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// Signs that could be colours, but often stand for a free slot.
var (
	plainGapSigns = []string{"0", "x", "X", "⬜", "⬜\ufe0f", "⬛", "⬛\ufe0f", "❌"}
	// likelyGapSigns are seldom the initial of a colour.
	likelyGapSigns = []string{"0", "x", "X", "e", "E"}
	rareGapSigns   = strings.Fields("- -1 e E o O n N na NA n/a N/A nan NaN undefined false ⚪ ⚪\ufe0f ⚫ ⚫\ufe0f ◻ ◻\ufe0f ▫ ▫\ufe0f ○ ◯ ⭕ 🔲 🔳 ✖ ✖\ufe0f × ~ =")
)

// A gapUse is how a sign would serve as a free slot.
type gapUse struct {
	// count is zero if the sign ever lies between two colours.
	count, mostInATube int
	fillsTube          bool
}

func (g Guess) useOf(sign string) (use gapUse) {
	leads, trails := true, true
	for _, words := range g.Tubes {
		n := len(words) - len(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == sign }))
		leads, trails = leads && !slices.Contains(words[n:], sign), trails && !slices.Contains(words[:len(words)-n], sign)
		use = gapUse{use.count + n, max(use.mostInATube, n), use.fillsTube || n == len(words)}
	}
	if !leads && !trails {
		return gapUse{}
	}
	return use
}

func (g Guess) hasStars() bool {
	return slices.ContainsFunc(g.Tubes, func(words []string) bool { return slices.Contains(words, star) })
}

func (g Guess) withGap(sign string) Guess {
	g.Tubes = slices.Clone(g.Tubes)
	for t, words := range g.Tubes {
		g.Tubes[t] = slices.Clone(words)
		for i, word := range words {
			g.Tubes[t][i] = pick(word == sign, star, word)
		}
	}
	g.trail, g.drawnGaps, g.Starred = g.noted(blankNote(sign)), true, true
	return g
}

// withPlainGaps returns g, and g with a common sign as its free slots if that
// fills a whole tube and nothing else is free. One that only lies where free
// slots do raises a doubt.
func (g Guess) withPlainGaps() []Guess {
	for _, sign := range slices.Concat(plainGapSigns, likelyGapSigns) {
		if !slices.ContainsFunc(g.Tubes, func(words []string) bool { return slices.Contains(words, sign) }) {
			continue
		}
		use := g.useOf(sign)
		if use.fillsTube && !g.Starred && slices.Contains(plainGapSigns, sign) {
			gapped := g.withGap(sign)
			gapped.GapSign = sign
			return []Guess{g, gapped}
		}
		if use.count > 2 && slices.Contains(likelyGapSigns, sign) && !slices.ContainsFunc(g.Tubes, isPartlyFree) {
			gapped := g.withGap(sign)
			g.trail, gapped.Fallback = g.doubting(gapDoubt(sign, true)), true
			return []Guess{g, gapped}
		}
	}
	return []Guess{g}
}

func isPartlyFree(words []string) bool { return slices.Contains(words, star) && !isEmptyTube(words) }

func gapDoubt(sign string, documented bool) reading.Doubt {
	return reading.Doubt{Text: say.New("typed.doubt_gap_sign", "Word", text.Quote(sign)), Documented: documented}
}

// withRareGaps tries every other name that lies where free slots do. It is sure
// of a known sign that fills a tube, and of dashes and zeros side by side.
func (g Guess) withRareGaps() (all []Guess) {
	var outermost []string
	for _, words := range g.Tubes {
		outermost = append(outermost, words[0], words[len(words)-1])
	}
	for _, sign := range distinct(outermost) {
		use := g.useOf(sign)
		known := slices.Contains(plainGapSigns, sign) || slices.Contains(rareGapSigns, sign)
		var sure bool
		switch {
		case use.count == 0 || sign == star || sign == "?" || sign == "+":
			continue
		case sign == "-":
			sure = use.mostInATube > 1
		case known && use.fillsTube && !g.hasStars():
			sure = true
		case sign == "-1" || slices.Contains(likelyGapSigns, sign):
			sure = sign == "-1" || use.count != g.height() && (use.count > 1 || sign == "0")
		case g.hasStars() || !known && (!use.fillsTube || lexicon.Means(sign, lexicon.Color)):
			continue
		}
		gapped := g.withGap(sign)
		gapped.GapSign = pick(sure && use.fillsTube, sign, "")
		// The doubt that the sign raised is answered by this guess.
		gapped.Doubts = slices.DeleteFunc(slices.Clone(g.Doubts), func(d reading.Doubt) bool { return d.Text.ID() == gapDoubt(sign, true).Text.ID() })
		if gapped.shape().colors < 2 {
			continue
		}
		if gapped.Exact = sign != "-" || sure; !sure {
			gapped.trail = gapped.doubting(gapDoubt(sign, false))
		}
		all = append(all, gapped)
	}
	return all
}
