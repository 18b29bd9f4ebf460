// Package detect finds which kind of puzzle a message holds, among any list of
// kinds. It names no puzzle. Package kinds is its public face.
package detect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// Kinds are the kinds of puzzle to tell apart. An earlier one wins a tie.
type Kinds []solver.Kind

// Lookup finds a kind by its name, its title or an alias, in any letter case.
func (ks Kinds) Lookup(word string) (solver.Kind, bool) {
	word = strings.ToLower(strings.TrimSpace(word))
	for _, k := range ks {
		if word == k.Name || strings.EqualFold(word, k.Title) || slices.Contains(k.Aliases, word) {
			return k, true
		}
	}
	return solver.Kind{}, false
}

// Parse reads back what the String method of any kind's puzzle wrote. For text
// from people, use [Kinds.Read].
func (ks Kinds) Parse(text string) (solver.Puzzle, error) {
	errs := make([]error, len(ks))
	for i, k := range ks {
		p, err := k.Parse(text)
		if err == nil {
			return p, nil
		}
		errs[i] = err
	}
	err, best := ErrNoPuzzle, 0
	for i, k := range ks {
		if score := k.Score(text); score > best {
			err, best = errs[i], score
		}
	}
	return nil, err
}

// Levels returns the levels of a collection, each ready for [Kinds.Read], and nothing
// for any other text. Like Read, it takes the raw bytes of a message or file.
func (ks Kinds) Levels(text string) []solver.Level {
	s, _, err := decode(text)
	if err != nil || ks.isLiteral(s) {
		return nil
	}
	if blocks := ks.fencedBlocks(s); len(blocks) == 1 {
		if levels := ks.split(blocks[0].code); levels != nil {
			return levels
		}
	}
	return ks.split(s)
}

func (ks Kinds) split(s string) []solver.Level {
	for _, k := range ks {
		if k.Split != nil {
			if levels := k.Split(s); len(levels) > 0 {
				return levels
			}
		}
	}
	return nil
}

func (ks Kinds) unknownKind(word string) error {
	var names []string
	for _, k := range ks {
		names = append(names, k.Name)
	}
	return say.Error("text.unknown_kind", "Word", fmt.Sprintf("%.40q", word), "Kinds", strings.Join(names, ", "))
}
