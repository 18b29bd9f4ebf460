// Package all is the one list of kits.
package all

import (
	"slices"

	"github.com/unstuck/unstuck/internal/detect"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/colorsort"
	"github.com/unstuck/unstuck/internal/puzzle/edgematch"
	"github.com/unstuck/unstuck/internal/puzzle/rushhour"
	"github.com/unstuck/unstuck/internal/puzzle/sokoban"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

var kits = []*puzzle.Kit{colorsort.Kit(), rushhour.Kit(), edgematch.Kit(), sokoban.Kit()}

// Kits returns every kit.
func Kits() []*puzzle.Kit { return slices.Clone(kits) }

// Default returns the kit that is meant when none is named.
func Default() *puzzle.Kit { return kits[0] }

// Obstacles returns the words for obstacles that any kit knows.
func Obstacles() (words []string) {
	for _, kit := range kits {
		for _, word := range kit.Obstacles {
			if !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
	}
	return words
}

// Playable lists in words the puzzles that can be played.
func Playable() say.Text {
	var names []say.Text
	for _, kit := range kits {
		if !kit.Played.IsZero() {
			names = append(names, kit.Played)
		} else if kit.Controls != nil {
			names = append(names, kit.Label())
		}
	}
	return say.All(names...)
}

// PictureReaders returns the reader of each kit that has one.
func PictureReaders() (readers []puzzle.PictureReader) {
	for _, kit := range kits {
		if kit.ReadPicture != nil {
			readers = append(readers, kit.ReadPicture)
		}
	}
	return readers
}

// Add lists one more kit. Call it before anything is served, as from TestMain.
func Add(kit *puzzle.Kit) { kits = append(kits, kit) }

// Of returns p's kit, or an empty one if p is of a kind that is not listed.
func Of(p solver.Puzzle) *puzzle.Kit {
	for _, kit := range kits {
		if p != nil && kit.Name == p.Kind() {
			return kit
		}
	}
	return &puzzle.Kit{}
}

// Lookup finds a kit by its name, its title or an alias, in any letter case.
func Lookup(word string) (*puzzle.Kit, bool) {
	kind, ok := kinds().Lookup(word)
	if !ok {
		return nil, false
	}
	return kits[slices.IndexFunc(kits, func(kit *puzzle.Kit) bool { return kit.Name == kind.Name })], true
}

// Read is [detect.Kinds.Read] over the kits.
func Read(text, kind string) ([]solver.Reading, error) { return kinds().Read(text, kind) }

// Levels is [detect.Kinds.Levels] over the kits.
func Levels(text string) []solver.Level { return kinds().Levels(text) }

func kinds() (listed detect.Kinds) {
	for _, kit := range kits {
		listed = append(listed, kit.Kind)
	}
	return listed
}
