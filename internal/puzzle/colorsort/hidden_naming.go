package colorsort

import (
	"image/color"
	"maps"
	"slices"
	"strconv"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// samePaint is how far apart, in CIELAB, two screenshots may show one colour.
const samePaint = 8

// A naming gives a new board's colours the names that they have in a level. A
// screenshot's names depend on which colours it shows, so they change as more appear.
type naming map[string]string

// levelNames returns every colour that an exploration knows of.
func levelNames(level puzzle.Subject) []string {
	names := cellsOfDraft(draftOf(level))
	for _, s := range explorationOf(level).Seen {
		names = append(names, s.Color)
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(names))), func(name string) bool { return name == colorsort.Hidden })
}

// namesByPaint goes by how colours look where both boards have a picture of them,
// and else by what they are called.
func namesByPaint(s, level puzzle.Subject) naming {
	names, known := naming{}, levelNames(level)
	for _, name := range slices.Compact(slices.Sorted(slices.Values(cellsOfDraft(draftOf(s))))) {
		nearest := float64(samePaint)
		paint, pictured := s.Position.Look.Colors[name]
		for _, old := range known {
			oldPaint, both := level.Position.Look.Colors[old]
			if both = both && pictured && s.Photographed; both && distance(paint, oldPaint) < nearest {
				names[name], nearest = old, distance(paint, oldPaint)
			} else if !both && (old == name || names[name] == "" && lexicon.SameColor(old, name)) {
				names[name] = old
			}
		}
	}
	return names
}

// namesByPlace supposes that d is the expected position.
func namesByPlace(d, expected colorsort.Draft) naming {
	names := naming{}
	for _, cell := range cellsIn(d) {
		if name, old := colorAt(d, cell), colorAt(expected, cell); name != colorsort.Hidden && old != colorsort.Hidden && old != "" {
			names[name] = old
		}
	}
	return names
}

// apply returns s's board under the level's names, and a look with the colours of
// both. A colour that is new keeps its name, unless the level has another of that name.
func (names naming) apply(s, level puzzle.Subject) (colorsort.Draft, puzzle.Look) {
	d, look, taken := draftOf(s), s.Position.Look, levelNames(level)
	if look.Colors = map[string]color.RGBA{}; look.Rows == nil {
		look.Rows = level.Position.Look.Rows
	}
	maps.Copy(look.Colors, level.Position.Look.Colors)
	rename := func(name *string) {
		if *name == "" || *name == colorsort.Hidden {
			return
		}
		if names[*name] == "" {
			fresh := *name
			for n := 2; s.Photographed && slices.Contains(taken, fresh); n++ {
				fresh = *name + strconv.Itoa(n)
			}
			names[*name], taken = fresh, append(taken, fresh)
		}
		if paint, pictured := s.Position.Look.Colors[*name]; pictured && s.Photographed {
			look.Colors[names[*name]] = paint
		}
		*name = names[*name]
	}
	for t := range d.Tubes {
		tube := &d.Tubes[t]
		for i := range tube.Colors {
			rename(&tube.Colors[i])
		}
		rename(&tube.Barrier.Color)
		rename(&tube.Barrier.Until.Color)
	}
	return d, look
}
