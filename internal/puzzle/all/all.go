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
	"github.com/unstuck/unstuck/solver"
)

var kits = []*puzzle.Kit{colorsort.Kit(), rushhour.Kit(), edgematch.Kit(), sokoban.Kit()}

// Kits returns every kit. The first is the one meant when none is named.
func Kits() []*puzzle.Kit { return slices.Clone(kits) }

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
