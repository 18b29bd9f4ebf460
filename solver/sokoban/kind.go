package sokoban

import "github.com/unstuck/unstuck/solver"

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
		Name:    kindName,
		Title:   "Sokoban",
		Aliases: []string{"soko", "boxes", "xsb"},
		Example: example,
		Parse: func(text string) (solver.Puzzle, error) {
			l, err := Parse(text)
			if err != nil {
				return nil, err
			}
			return l, nil
		},
		Read:     read,
		Score:    score,
		Split:    split,
		Generate: generate,
	}
}
