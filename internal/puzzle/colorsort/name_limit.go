package colorsort

import (
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// maxNameInChats is the most characters of a colour's name. A chat stores the
// name once for each of its cells, and far fewer than this are ever shown.
const maxNameInChats = 40

func checkNames(d colorsort.Draft) error {
	for _, tube := range d.Tubes {
		for _, name := range tube.Colors {
			if utf8.RuneCountInString(name) > maxNameInChats {
				return puzzle.Refuse(say.New("tubes.name_too_long", "Limit", maxNameInChats, "Name", puzzle.Name(name)))
			}
		}
	}
	return nil
}
