package typed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/tubetalk"
)

func (g Guess) board() (board tubetalk.Board) {
	for _, words := range g.Tubes {
		var colors []string
		for _, word := range words {
			if word != star && !isMark(word) {
				colors = append(colors, cmp.Or(strings.TrimPrefix(word, "?"), word))
			}
		}
		board = append(board, colors)
	}
	return board
}

// obstacleIn reads an aside such as "tube 3 has a red curtain".
func (m *message) obstacleIn(a aside, g Guess) (tubetalk.Obstacle, bool) {
	if lexicon.Senses(m.factsOf(a.text).Rest)&(tubetalk.Obstacles|lexicon.Height) == 0 {
		return tubetalk.Obstacle{}, false
	}
	o, ok := tubetalk.ReadObstacle(a.text, g.board())
	missing := func(n int) bool { return n < 1 || n > len(g.Tubes) }
	return o, ok && len(o.Tubes) > 0 && !slices.ContainsFunc(o.Tubes, missing)
}

// followObstacles gives the tubes their brackets. Words with two meanings have
// the same one all over a board, so a guess grows into two at most.
func (m *message) followObstacles(g Guess) []Guess {
	type said struct {
		tubetalk.Obstacle
		aside
	}
	var all []said
	bare := g
	g.Tubes = slices.Clone(g.Tubes)
	for t, tags := range g.tags {
		for _, tag := range tags {
			r := m.tagged[tag-firstTag]
			if r.bracket {
				g.Tubes[t] = append(slices.Clip(g.Tubes[t]), r.text)
				g.OddBracket = g.OddBracket || !r.sane
			} else if o, ok := tubetalk.ReadObstacle(r.text, bare.board()); ok && len(o.Tubes) == 0 {
				o.Tubes = []int{t + 1}
				all = append(all, said{o, aside{r.text, beside}})
			} else {
				g.trail = g.doubting(reading.LeftOut(r.text, false))
			}
		}
	}
	for _, a := range g.asides {
		if o, ok := m.obstacleIn(a, bare); ok {
			all = append(all, said{o, a})
		}
	}
	meanings := []Guess{g}
	if slices.ContainsFunc(all, func(s said) bool { return len(s.Brackets) > 1 }) {
		meanings = append(meanings, g)
	}
	for i := range meanings {
		for _, s := range all {
			meanings[i] = meanings[i].withObstacle(s.Obstacle, s.aside, min(i, len(s.Brackets)-1))
		}
	}
	return meanings
}

func (g Guess) withObstacle(o tubetalk.Obstacle, a aside, meaning int) Guess {
	g.Tubes, g.Unusual = slices.Clone(g.Tubes), true
	bracket := o.Brackets[meaning]
	if len(o.Brackets) > 1 {
		g.trail = g.doubting(reading.Doubt{Text: say.New("typed.doubt_obstacle", "Line", a.quoted())})
	}
	for _, n := range o.Tubes {
		if o.Endless && !isEmptyTube(g.Tubes[n-1]) {
			g.trail = g.doubting(reading.Doubt{Text: say.New("typed.doubt_endless", "Line", a.quoted())})
		}
		// Words, unlike a bracket, leave the free slots to be understood.
		if size, sized := strings.CutPrefix(bracket, "[size "); sized {
			cells := slices.DeleteFunc(slices.Clone(g.Tubes[n-1]), func(word string) bool { return word[0] == '[' })
			g.Tubes[n-1] = append(slices.Repeat([]string{star}, max(min(numberIn(size), tallest)-len(cells), 0)), g.Tubes[n-1]...)
		}
		g.Tubes[n-1] = append(slices.Clip(g.Tubes[n-1]), bracket)
		switch {
		case strings.HasPrefix(bracket, "[fill-only"):
			g.trail = g.noted(say.New("typed.obstacle_fill_only", "Tube", n, "Bracket", bracket))
		case strings.HasPrefix(bracket, "[closed"):
			g.trail = g.noted(say.New("typed.obstacle_closed", "Tube", n, "Bracket", bracket))
		default:
			g.trail = g.noted(say.New("typed.obstacle", "Tube", n, "Bracket", bracket))
		}
	}
	return g
}
