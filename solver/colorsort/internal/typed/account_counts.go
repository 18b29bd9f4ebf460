package typed

import (
	"slices"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/tubetalk"
)

// A shape is a guess in numbers.
type shape struct{ tubes, empty, colors, height int }

func (g Guess) shape() shape {
	s, cells := shape{tubes: len(g.Tubes), height: max(g.height(), g.Height, 1)}, 0
	for _, words := range g.Tubes {
		s.empty += pick(isEmptyTube(words), 1, 0)
		cells += len(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == star || isMark(word) }))
	}
	s.colors = cells / s.height
	return s
}

const (
	// mostImplied is the most empty tubes that a total is believed to imply.
	mostImplied  = 3
	usualEmpties = 2
)

// followCounts adds the empty tubes that asides tell of, and doubts a guess that
// a count belies.
func (m *message) followCounts(g Guess) []Guess {
	var others []Guess
	for _, a := range g.asides {
		if f := m.factsOf(a.text); f.Empties.Said {
			var other []Guess
			g, other = g.withToldEmpties(a, f.Empties)
			others = append(others, other...)
		}
	}
	for _, a := range g.asides {
		f, s := m.factsOf(a.text), g.shape()
		if _, obstacle := m.obstacleIn(a, g); obstacle || a.place == header {
			continue
		}
		if f.Height > s.height && f.Height <= tallest && !g.slotsTrail() && !slices.ContainsFunc(g.Tubes, startsWithGap) {
			g.Height = f.Height
		}
		if missing := f.Tubes - s.tubes; s.empty == 0 && 0 < missing && missing <= mostImplied {
			g = g.withEmpties(missing)
		}
		s = g.shape()
		belies := func(said int, counts ...int) bool { return said != 0 && !slices.Contains(counts, said) }
		if belies(f.Tubes, s.tubes, s.tubes-s.empty) || belies(f.Filled, s.tubes-s.empty) || belies(f.Colors, s.colors) || belies(f.Height, s.height) {
			g.trail = g.doubting(mismatch(a))
		}
	}
	if i := slices.IndexFunc(g.asides, func(a aside) bool { return a.place == header }); i >= 0 {
		var ok bool
		if g, ok = g.underHeader(g.asides[i]); !ok {
			return nil
		}
	}
	return append([]Guess{g}, others...)
}

func mismatch(a aside) reading.Doubt {
	return reading.Doubt{Text: say.New("typed.doubt_mismatch", "Line", a.quoted())}
}

// withToldEmpties follows "plus 2 spare tubes" or "tubes 4 and 5 are empty". If
// that may mean two things, it returns the other too.
func (g Guess) withToldEmpties(a aside, told tubetalk.Empties) (likelier Guess, other []Guess) {
	listed := g.shape().empty
	switch {
	case told.At != nil:
		return g.withEmptiesAt(a, told.At), nil
	case told.Count == tubetalk.Several, told.Count == listed && !told.Extra, told.Count == 1 && a.place == beside && listed > 0:
		return g, nil
	case listed == 0 || told.Extra && a.place == below && (told.Count != listed || opensWithAnd(a.text)):
		return g.withEmpties(told.Count), nil
	case told.Count == 0:
		g.trail = g.doubting(mismatch(a))
		return g, nil
	}
	g.trail = g.doubting(reading.Doubt{Text: say.New("typed.doubt_empties", "Line", a.quoted())})
	if told.Count > listed && !told.Extra {
		return g.withEmpties(told.Count - listed), []Guess{g.withEmpties(told.Count)}
	}
	return g, []Guess{g.withEmpties(told.Count)}
}

func opensWithAnd(remark string) bool {
	words := lexicon.Words(remark)
	return len(words) > 0 && words[0].Is(lexicon.And|lexicon.Spare)
}

func (g Guess) withEmpties(n int) Guess {
	g.Tubes = slices.Concat(g.Tubes, slices.Repeat([][]string{{star}}, n))
	g.tags = slices.Concat(g.tags, make([]string, n))
	g.trail = g.noted(say.New("typed.added_empties", "Count", n))
	return g
}

// withEmptiesAt puts in empty tubes so that they have the given numbers, unless
// they are listed.
func (g Guess) withEmptiesAt(a aside, numbers []int) Guess {
	listed := g.shape().empty > 0
	added := 0
	for _, n := range slices.Sorted(slices.Values(numbers)) {
		switch {
		case n <= len(g.Tubes) && isEmptyTube(g.Tubes[n-1]):
		case n > len(g.Tubes)+1 || n <= len(g.Tubes) && listed:
			g.trail = g.doubting(mismatch(a))
		default:
			g.Tubes, g.tags = slices.Insert(slices.Clone(g.Tubes), n-1, []string{star}), slices.Insert(slices.Clone(g.tags), n-1, "")
			added++
		}
	}
	if added > 0 {
		g.trail = g.noted(say.New("typed.added_empties", "Count", added))
	}
	return g
}

// underHeader reports whether each bare number above the tubes counts something
// of theirs. If no tube is empty, the numbers may tell how many are. A lone one may
// also be the level's, so it is believed only if it makes them as many as usual.
func (g Guess) underHeader(a aside) (Guess, bool) {
	var numbers []int
	for _, digits := range digitRuns().FindAllString(a.text, -1) {
		numbers = append(numbers, numberIn(digits))
	}
	if len(numbers) == g.height() && len(slices.Compact(slices.Clone(numbers))) == 1 {
		return g, false // a finished tube, which the counts would not miss
	}
	if g.shape().explains(numbers) {
		return g, true
	}
	for n := 1; n <= mostImplied && g.shape().empty == 0; n++ {
		more := g.withEmpties(n)
		if more.shape().explains(numbers) && (len(numbers) > 1 || n == usualEmpties && numbers[0] == len(more.Tubes)) {
			return more, true
		}
	}
	return g, false
}

func (s shape) explains(numbers []int) bool {
	counts := []int{s.tubes, s.empty, s.colors, s.height, s.tubes - s.empty}
	for _, n := range numbers {
		i := slices.Index(counts, n)
		if i < 0 {
			return false
		}
		counts = slices.Delete(counts, i, i+1)
	}
	return s.colors > 1
}
