// Package palette gives the colour names of a board the colours and short
// labels that pictures and terminals show for them.
package palette

import (
	"cmp"
	"image/color"
	"slices"
)

// hiddenName is the name of a cell whose colour is not known yet.
const hiddenName = "?"

// A Swatch is how one colour name looks.
type Swatch struct {
	Color color.RGBA
	// Label is one or two characters that no other name of the board has, in
	// letters that the Go fonts cover.
	Label string
}

// Assign returns a swatch for each name, and for "?". A name in fixed keeps
// that colour, a name that means a colour gets it, and the others get the most
// distinct colours left. No two come out alike. The result depends on the set
// of names alone, not on their order or repeats.
func Assign(names []string, fixed map[string]color.RGBA) map[string]Swatch {
	names = distinct(names)
	colors := assignColors(names, fixed)
	swatches := map[string]Swatch{hiddenName: {Color: rgb(hiddenColor), Label: hiddenName}}
	for name, label := range Labels(names) {
		swatches[name] = Swatch{Color: colors[name], Label: label}
	}
	return swatches
}

// Ink returns the colour, near black or white, that reads best on background.
func Ink(background color.RGBA) color.RGBA {
	if toLab(background).l > 0.66 {
		return rgb(0x11142a)
	}
	return rgb(0xffffff)
}

func distinct(names []string) []string {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	return slices.DeleteFunc(names, func(name string) bool { return name == hiddenName })
}

func assignColors(names []string, fixed map[string]color.RGBA) map[string]color.RGBA {
	colors := make(map[string]color.RGBA, len(names))
	var taken picker
	var wishes []wish
	for _, name := range names {
		c, ok := fixed[name]
		c.A = 0xff
		switch {
		case !ok:
			wishes = append(wishes, wishOf(name))
		case taken.gap(toLab(c)) < sameGap:
			wishes = append(wishes, wish{name: name, colors: []color.RGBA{c}})
		default:
			colors[name] = taken.take(c)
		}
	}
	taken.take(rgb(hiddenColor))
	taken.take(rgb(emptyColor))

	// Every wish that can be met is met before any gets a substitute, which
	// could otherwise take the colour that a later name means.
	slices.SortStableFunc(wishes, func(a, b wish) int { return cmp.Compare(a.strength, b.strength) })
	var unmet []wish
	for _, w := range wishes {
		free := slices.IndexFunc(w.colors, func(c color.RGBA) bool { return taken.gap(toLab(c)) >= alikeGap })
		if free < 0 {
			unmet = append(unmet, w)
			continue
		}
		colors[w.name] = taken.take(w.colors[free])
	}
	for _, w := range unmet {
		if w.strength < guessed {
			colors[w.name] = taken.takeNear(w.colors[0])
		} else {
			colors[w.name] = taken.takeFarthest()
		}
	}
	return colors
}
