// Package kinds lists the kinds of puzzle and tells them apart in text.
package kinds

import (
	"fmt"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/edgematch"
	"github.com/unstuck/unstuck/solver/rushhour"
	"github.com/unstuck/unstuck/solver/sokoban"
)

// All returns every kind of puzzle, colour sort first.
func All() []solver.Kind {
	return []solver.Kind{colorsort.Kind(), rushhour.Kind(), edgematch.Kind(), sokoban.Kind()}
}

// Lookup finds a kind by its name, its title or an alias, in any letter case.
func Lookup(word string) (solver.Kind, bool) {
	word = strings.ToLower(strings.TrimSpace(word))
	for _, k := range All() {
		if word == k.Name || strings.EqualFold(word, k.Title) || slices.Contains(k.Aliases, word) {
			return k, true
		}
	}
	return solver.Kind{}, false
}

// Parse reads back what the String method of any kind's puzzle wrote. For text
// from people, use [Read].
func Parse(text string) (solver.Puzzle, error) {
	all := All()
	errs := make([]error, len(all))
	for i, k := range all {
		p, err := k.Parse(text)
		if err == nil {
			return p, nil
		}
		errs[i] = err
	}
	err, best := ErrNoPuzzle, 0
	for i, k := range all {
		if score := k.Score(text); score > best {
			err, best = errs[i], score
		}
	}
	return nil, err
}

// Levels returns the levels of a collection, each ready for [Read], and nothing
// for any other text. Like Read, it takes the raw bytes of a message or file.
func Levels(text string) []solver.Level {
	s, _, err := decode(text)
	if err != nil || isCleanColorSort(s) {
		return nil
	}
	if blocks := fencedBlocks(s); len(blocks) == 1 {
		if levels := split(blocks[0]); levels != nil {
			return levels
		}
	}
	return split(s)
}

func split(s string) []solver.Level {
	for _, k := range All() {
		if k.Split != nil {
			if levels := k.Split(s); len(levels) > 0 {
				return levels
			}
		}
	}
	return nil
}

func unknownKind(word string) error {
	var names []string
	for _, k := range All() {
		names = append(names, k.Name)
	}
	return fmt.Errorf("%.40q is not a kind of puzzle: the kinds are %s", word, strings.Join(names, ", "))
}
