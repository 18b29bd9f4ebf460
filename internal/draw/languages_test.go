package draw

import (
	"strings"
	"testing"
	"unicode"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/say/languages"
	"github.com/unstuck/unstuck/solver"
)

func TestHeadingsAndCaptionsFitInEveryLanguage(t *testing.T) {
	c := canvas.New(1, 1, theme.Page)
	defer c.Release()
	check := func(language say.Language, text string, width, height float64) {
		t.Helper()
		lines := breakInTwo(text, func(part string) bool { return c.TextWidth(part, smallestFit*height) <= width })
		missing := strings.ContainsFunc(text, func(r rune) bool { return !canvas.HasGlyph(r) && !unicode.IsSpace(r) })
		if strings.Join(lines, " ") != text || missing {
			t.Errorf("%s: %q comes out as %q, or the font lacks a letter", languages.Tag(language), text, lines)
		}
	}
	for _, kind := range []string{"colorsort", "rushhour", "sokoban"} {
		kit, p, res := solved(t, kind)
		for _, language := range languages.All() {
			for _, status := range []solver.Status{solver.Solved, solver.AlreadySolved, solver.Unsolvable, solver.GaveUp, solver.Uncover} {
				for _, flag := range []bool{false, true} {
					res.Status, res.Optimal, res.Gamble = status, flag, flag
					h := verdict(kit.Summary(p, res), res)
					check(language, language.Say(h.title), frameWidth-2*frameBorder, headingHeight*titleShare)
					check(language, language.Say(h.detail), frameWidth-2*frameBorder, headingHeight*detailShare)
				}
			}
			s, _ := newStory(kit, p, res.Moves, Options{Language: language})
			g := newGrid(s.Painter, 1, false)
			line := g.caption(g.panel(0), 0)
			for step := range s.play {
				what := s.caption(step)
				beforeText := caption{label: what.label}.width(step.Number)
				check(language, what.text, line.W-beforeText*line.H, line.H)
			}
		}
	}
}
