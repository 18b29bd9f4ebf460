// Package colorsort is the kit for tubes of coloured water or balls.
package colorsort

import (
	"strings"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// Kit returns the kit.
func Kit() *puzzle.Kit {
	return &puzzle.Kit{
		Kind:          withYAML(colorsort.Kind()),
		Narrator:      puzzle.Narrator{Label: say.New("tubes.title"), Steps: narrate, Summary: summarise, Illegal: illegal},
		Painter:       newPainter,
		Controls:      newControls,
		Briefing:      briefing,
		Played:        say.New("tubes.played"),
		Terminal:      terminal,
		Editor:        editor{},
		Drafter:       drafter{},
		HowToSend:     say.New("tubes.how_to_send"),
		Sample:        sample(),
		Deal:          deal,
		Obstacles:     obstacleWords(),
		ObstacleNames: obstacleNames,
		ReadPicture:   screenshot.Read,
	}
}

// sample says the colours of the kind's example in the reader's language.
func sample() say.Text {
	var lines []say.Text
	for line := range strings.Lines(colorsort.Kind().Example) {
		var cells []say.Text
		for cell := range strings.FieldsSeq(line) {
			cells = append(cells, puzzle.SayColor(cell, nil))
		}
		lines = append(lines, say.Join(" ", cells...))
	}
	return say.Join("\n", lines...)
}

// illegal keeps a colour's name from getting a capital, since r and R may differ.
func illegal(why say.Text) say.Text {
	if why.ID() == "sort_move.mismatch" {
		return say.New("tubes.illegal", "Why", why)
	}
	return why.Sentence()
}
