package screenshot

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A colorBook lists the colours of a board, and gives them numbers.
type colorBook struct {
	shades []rgb
	// seen is how many of them were seen in cells, and not only on covers.
	seen int
}

const (
	// A colour on a cover is a known one if it is within knownShade of it and
	// clearlyNearer times further from any other, and a new one if it is newShade
	// from all.
	knownShade, clearlyNearer, newShade = 14, 1.6, 19
	// noColor stands for a colour that is unknown.
	noColor = -1
)

// coverDistance compares colours that are lit differently. Shadow and glass
// change a colour's lightness and vividness, but hardly its hue.
func coverDistance(a, b rgb) float64 {
	const perDegree, perShade = 1.1, 0.55
	// Greys have no hue to go by, and shadow alone moves one by this much.
	const shadow = 8
	turn := math.Abs(a.Hue() - b.Hue())
	if min(a.Lab().Chroma(), b.Lab().Chroma()) < greyChroma {
		return math.Hypot(a.Lab().Distance(b.Lab()), shadow)
	}
	return math.Hypot(perDegree*min(turn, 360-turn), perShade*a.Lab().Distance(b.Lab()))
}

// find returns the number of a colour seen on a cover, which it adds if it is
// new, or noColor if that is unclear.
func (b *colorBook) find(c *rgb) int {
	if c == nil {
		return noColor
	}
	nearest, least, second := noColor, math.Inf(1), math.Inf(1)
	for i, shade := range b.shades {
		if d := coverDistance(*c, shade); d < least {
			nearest, least, second = i, d, least
		} else {
			second = min(second, d)
		}
	}
	switch {
	case least < knownShade && second > clearlyNearer*least:
		return nearest
	case least > newShade && c.Lab().Chroma() > greyChroma:
		b.shades = append(b.shades, *c)
		return len(b.shades) - 1
	}
	return noColor
}

// readCovers returns the colour that opens each place's cover, and that of the
// cell which peeps out below it.
func (b *colorBook) readCovers(places []place) (badges, peeps []int) {
	badges, peeps = slices.Repeat([]int{noColor}, len(places)), slices.Repeat([]int{noColor}, len(places))
	for i, p := range places {
		if p.cover != nil {
			badges[i] = b.find(p.cover.badge)
		}
	}
	// A patch in none of the board's colours may be a mere ornament, unless other
	// covers have theirs in another colour.
	if only := slices.Max(badges); only >= b.seen && all(badges, func(badge int) bool { return badge == only || badge == noColor }) {
		badges, b.shades = slices.Repeat([]int{noColor}, len(places)), b.shades[:b.seen]
	}
	// A dull sliver is a hidden cell, or one whose colour a JPEG has mixed with the
	// cloth. It must be nearly as vivid as the board's usual colour.
	const nearlyAsVivid = 0.8
	chromas := []float64{dullChroma}
	for _, shade := range b.shades {
		chromas = append(chromas, shade.Lab().Chroma())
	}
	vivid := max(nearlyAsVivid*vision.Quantile(chromas, median), dullChroma)
	for i, p := range places {
		if c := p.cover; c != nil && c.peep != nil && c.peep.Lab().Chroma() > vivid {
			peeps[i] = b.find(c.peep)
		}
	}
	return badges, peeps
}

// reading names the colours, and writes the guess out as a board.
func (g *guess) reading() reading {
	book, places := colorBook{seen: len(g.groups)}, g.layout.places()
	for _, c := range g.groups {
		book.shades = append(book.shades, c.rgb())
	}
	badges, peeps := book.readCovers(places)
	names := vision.NameColors(book.shades)
	r := reading{
		Draft:  colorsort.Draft{Height: g.height, Rules: g.rules, Repeats: g.repeats},
		Colors: map[string][3]uint8{}, Rows: g.layout.rowLengths(), Doubt: g.tubeDoubt,
	}
	for i, name := range names {
		r.Colors[name] = book.shades[i]
	}
	placeOf := make([]int, len(g.counts))
	for i, p := range places {
		var tube colorsort.Tube
		switch {
		case p.unbought:
			tube.Barrier.Kind = colorsort.Closed
		case p.cover != nil:
			tube.Colors = slices.Repeat([]string{colorsort.Hidden}, g.height)
			if peeps[i] != noColor {
				tube.Colors[g.height-1] = names[peeps[i]]
			}
			if p.unnamed = badges[i] == noColor; !p.unnamed {
				tube.Barrier = colorsort.Barrier{Kind: colorsort.Closed, Until: colorsort.Condition{Color: names[badges[i]]}}
			}
		default:
			placeOf[p.tube], tube.Colors = i, slices.Repeat([]string{colorsort.Hidden}, g.counts[p.tube])
			if g.sizes[p.tube] != g.height {
				tube.Size = max(g.sizes[p.tube], g.counts[p.tube])
			}
		}
		if r.Draft.Tubes = append(r.Draft.Tubes, tube); p.unnamed {
			r.Unnamed = append(r.Unnamed, i)
		}
	}
	for i, shade := range g.groups {
		for _, c := range shade.cells {
			r.Draft.Tubes[placeOf[c.tube]].Colors[g.counts[c.tube]-1-c.level] = names[i]
		}
	}
	for _, c := range g.suspects {
		r.Draft.Suspects = append(r.Draft.Suspects, colorsort.Cell{Tube: placeOf[c.tube], Level: c.level})
	}
	if r.Doubt.IsZero() {
		r.Doubt = g.cellDoubt
	}
	if _, err := colorsort.New(r.Draft); err != nil && r.Doubt.IsZero() {
		r.Doubt = say.New("screenshot.invalid")
	}
	return r
}
