package sokoban

import (
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/internal/text"
)

const example = `-######
##--.-#
#-$-#-#
#-.$--#
##-$#.#
-#-@--#
-######`

// Kind describes Sokoban to code that handles every kind of puzzle.
func Kind() solver.Kind {
	return solver.Kind{
		Name:     kindName,
		Title:    "Sokoban",
		Aliases:  []string{"soko", "boxes", "xsb"},
		Example:  example,
		Parse:    text.Parser(Parse),
		Read:     read,
		Score:    score,
		Split:    split,
		Generate: generate,
	}
}
