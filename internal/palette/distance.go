package palette

import (
	"image/color"
	"math"
	"slices"
	"sync"
)

// Gaps between colours, as distances in the Oklab space.
const (
	// sameGap is too small to see. A screenshot's colours may come this close.
	sameGap = 0.02
	// alikeGap is the least that tells two cells apart after recompression.
	alikeGap = 0.07
	// clearGap is told apart at a glance.
	clearGap = 0.11
)

// Colours that no name gets: a hidden cell's, and about that of a free slot.
const (
	hiddenColor = 0x555d7a
	emptyColor  = 0x2a3152
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// A lab is a colour in Björn Ottosson's Oklab space, where distance follows
// how different two colours look.
type lab struct{ l, a, b float64 }

func toLab(c color.RGBA) lab {
	r, g, b := linear(c.R), linear(c.G), linear(c.B)
	l := math.Cbrt(0.4122214708*r + 0.5363325363*g + 0.0514459929*b)
	m := math.Cbrt(0.2119034982*r + 0.6806995451*g + 0.1073969566*b)
	s := math.Cbrt(0.0883024619*r + 0.2817188376*g + 0.6299787005*b)
	return lab{
		l: 0.2104542553*l + 0.7936177850*m - 0.0040720468*s,
		a: 1.9779984951*l - 2.4285922050*m + 0.4505937099*s,
		b: 0.0259040371*l + 0.7827717662*m - 0.8086757660*s,
	}
}

func linear(channel uint8) float64 {
	v := float64(channel) / 0xff
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

func (p lab) distance(q lab) float64 {
	l, a, b := p.l-q.l, p.a-q.a, p.b-q.b
	return math.Sqrt(l*l + a*a + b*b)
}

// A candidate is a colour on offer, with its distance from the nearest taken.
type candidate struct {
	color color.RGBA
	lab   lab
	gap   float64
}

// favorites look like a game's colours, so they go first while they are clear
// of those taken.
var favorites = []uint32{
	red, blue, yellow, green, purple, orange, pink, cyan, brown, lime, gray, white,
	darkGreen, magenta, teal, maroon, olive, navy, lavender, beige, mint,
}

// stock lists the favourites, then a grid over all but the darkest colours.
var stock = sync.OnceValue(func() []candidate {
	var all []candidate
	offer := func(c color.RGBA) {
		if p := toLab(c); p.l > 0.36 {
			all = append(all, candidate{color: c, lab: p, gap: math.Inf(1)})
		}
	}
	for _, hex := range favorites {
		offer(rgb(hex))
	}
	levels := []uint8{0x10, 0x40, 0x68, 0x90, 0xb4, 0xd8, 0xfc}
	for _, r := range levels {
		for _, g := range levels {
			for _, b := range levels {
				offer(color.RGBA{R: r, G: g, B: b, A: 0xff})
			}
		}
	}
	return all
})

// A picker hands out colours that differ from all that it handed out before.
type picker struct {
	taken  []lab
	offers []candidate
}

func (p *picker) gap(c lab) float64 {
	gap := math.Inf(1)
	for _, t := range p.taken {
		gap = min(gap, t.distance(c))
	}
	return gap
}

func (p *picker) take(c color.RGBA) color.RGBA {
	if p.offers == nil {
		p.offers = slices.Clone(stock())
	}
	at := toLab(c)
	p.taken = append(p.taken, at)
	for i := range p.offers {
		offer := &p.offers[i]
		offer.gap = min(offer.gap, offer.lab.distance(at))
	}
	return c
}

// takeNear takes the colour nearest to want that is clear of those taken.
func (p *picker) takeNear(want color.RGBA) color.RGBA {
	at := toLab(want)
	best, least := -1, math.Inf(1)
	for i, offer := range p.offers {
		if d := offer.lab.distance(at); offer.gap >= clearGap && d < least {
			best, least = i, d
		}
	}
	if best < 0 {
		return p.takeFarthest()
	}
	return p.take(p.offers[best].color)
}

func (p *picker) takeFarthest() color.RGBA {
	best := farthest(p.offers[:len(favorites)])
	if best.gap < clearGap {
		best = farthest(p.offers)
	}
	return p.take(best.color)
}

func farthest(offers []candidate) candidate {
	best := offers[0]
	for _, offer := range offers {
		if offer.gap > best.gap {
			best = offer
		}
	}
	return best
}
