package screenshot

import (
	"cmp"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
)

// An end is a place's top or its foot.
type end func(r model.Report) float64

// boldness returns the strength of the upright edges at one end of a tube or pole.
func (c *census) boldness(r model.Report, at end) float64 {
	const half, reach = 0.12, 0.65 // widths up and down, and aside
	var rows []float64
	for y := round(at(r) - half*c.width); y <= round(at(r)+half*c.width); y++ {
		rows = append(rows, c.pic.boldestEdge(r.X, reach*c.width, y))
	}
	return vision.Quantile(rows, median)
}

// fading reports whether a place is much fainter than other tubes with room, as a
// ghost is, at its top and at its foot. Only empty tubes' feet are compared.
func (c *census) fading(r model.Report, g *guess) (top, foot bool) {
	const (
		// The ends are looked at this many widths in.
		inset = 0.17
		// A faded end has less than this share of the boldness of the fainter others.
		faded, fainter = 0.68, 0.25
	)
	isFaded := func(at end, compared func(t int) bool) bool {
		var others []float64
		for t, other := range c.tubes {
			if other.X != r.X && compared(t) {
				others = append(others, c.boldness(other, at))
			}
		}
		return others != nil && c.boldness(r, at) < faded*vision.Quantile(others, fainter)
	}
	return isFaded(func(r model.Report) float64 { return r.Top + inset*c.width }, func(t int) bool { return g.counts[t] < g.sizes[t] }),
		isFaded(func(r model.Report) float64 { return r.Foot - inset*c.width }, func(t int) bool { return g.counts[t] == 0 })
}

// questionLast has the player asked about the last place, if it is empty and the
// signs differ on whether it is for sale. A wrong choice there changes the verdict.
func (c *census) questionLast(g *guess) {
	const rivalOpen, rivalUnbought = 0.18, 0.4
	row := c.layout.rows[len(c.layout.rows)-1]
	switch p := &row[len(row)-1]; {
	case p.unbought:
		r := c.reports[slices.IndexFunc(c.reports, func(r model.Report) bool { return r.X == p.x && round(r.Foot) == p.foot })]
		top, foot := c.fading(r, g)
		// Some games sell a pole by the piece, and fade only the part that is left.
		partlyBought := c.style == model.Poles && top && !foot && slices.Contains(g.counts, 0)
		p.unnamed = partlyBought || r.KindBeliefs[model.Open] > rivalOpen && !top
	case p.tube != noTube && g.counts[p.tube] == 0:
		r := c.tubes[p.tube]
		// If the glass is faint, all empty tubes look somewhat like ghosts.
		usual := 0.0
		if t := slices.Index(g.counts, 0); t != p.tube {
			usual = c.tubes[t].KindBeliefs[model.Unbought]
		}
		top, _ := c.fading(r, g)
		p.unnamed = p.unnamed || top || c.hasOddTip(p.tube, g) || r.KindBeliefs[model.Unbought] > usual+rivalUnbought
	}
}

// hasOddTip reports whether a short pole ends in another colour than a bare one
// of full length does.
func (c *census) hasOddTip(t int, g *guess) bool {
	const otherPaint = 18
	tip := func(t int) lab {
		return c.pic.colorOf(c.tubes[t].X, c.tubes[t].Top+c.pitch/2, c.width/8, c.pitch/2).Lab()
	}
	bare := slices.Index(g.counts, 0)
	return c.style == model.Poles && g.sizes[t] < g.sizes[bare] && tip(t).Distance(tip(bare)) > otherPaint
}

// questionBlots has the player asked about a tube with something on one cell, such
// as a key, that the other cells of its colour lack.
func (c *census) questionBlots(g *guess) {
	// A blot moves the mean colour of a cell's middle by at least leastBlot, and
	// clearBlot times as much as gloss and icons move that of any other.
	const leastBlot, clearBlot = 8, 2.5
	// The middle reaches this share of a cell, and a blot inks this share more of it.
	const middle, blotInk = 0.28, 0.15
	reach := middle * min(c.pitch, c.width)
	for _, shade := range g.groups {
		if !g.balanced || len(shade.cells) < minHeight {
			continue
		}
		var blends []rgb
		for _, at := range shade.cells {
			blends = append(blends, c.pic.sampleEllipse(at.x, at.y, reach, reach, blendOfCell))
		}
		usual, order := vision.MedianColor(blends).Lab(), indexes(len(blends))
		oddness := func(i int) float64 { return blends[i].Lab().Distance(usual) }
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(oddness(b), oddness(a)) })
		// Shadow changes a cell's colour too, but inks nothing.
		odd, plain := shade.cells[order[0]], shade.cells[order[len(order)-1]]
		if oddness(order[0]) < max(leastBlot, clearBlot*oddness(order[1])) || odd.mark.ink < plain.mark.ink+blotInk {
			continue
		}
		for _, row := range c.layout.rows {
			if i := slices.IndexFunc(row, func(p place) bool { return p.tube == odd.tube }); i >= 0 {
				row[i].unnamed = true
			}
		}
	}
}

// reviewPlaces doubts the set of tubes, since the checksum is blind to empty ones.
func (c *census) reviewPlaces(g *guess) {
	unclear := func(t int) bool {
		r := c.tubes[t]
		return g.counts[t] == 0 && r.Kind == model.Open && 1-r.KindBeliefs[model.Open]-r.KindBeliefs[model.Unbought] > rivalKind
	}
	// A game sells its last tubes only, and leaves the player some room.
	places := c.layout.places()
	firstUnbought := slices.IndexFunc(places, func(p place) bool { return p.unbought })
	oddSale := firstUnbought >= 0 && (!all(places[firstUnbought:], func(p place) bool { return p.unbought }) || g.free() < g.height && g.layout.count(func(p place) bool { return p.unbought }) > 1)
	bought := slices.DeleteFunc(c.layout.places(), func(p place) bool { return p.unbought })
	switch {
	case c.unsettled, slices.ContainsFunc(indexes(len(c.tubes)), unclear), oddSale:
		g.tubeDoubt = say.New("screenshot.stray_tube")
	case !c.layout.orderly() && !newLayout(bought, c.width, c.length).orderly():
		g.tubeDoubt = say.New("screenshot.uneven")
	case g.spareTubes() > maxSpare:
		g.tubeDoubt = say.New("screenshot.gaps")
	}
	c.reviewSpoilt(g)
}

// reviewSpoilt records whether tubes are partly lost, and whether most of those are
// lost to the picture's edge and not to something that covers them.
func (c *census) reviewSpoilt(g *guess) {
	var spoilt, atEdge int
	expected := 0.0 // the number of spoilt tubes
	for _, r := range c.reports {
		expected += r.KindBeliefs[model.Spoilt]
		if r.Kind != model.Spoilt {
			continue
		}
		spoilt++
		if min(r.X, float64(c.pic.W)-r.X, r.Top, float64(c.pic.H)-r.Foot) < c.width/2 {
			atEdge++
		}
	}
	if c.style != model.Poles && g.wallAtEdge() {
		spoilt, atEdge = spoilt+1, atEdge+1
	}
	if spoilt > 0 {
		g.tubeDoubt = say.New("screenshot.stray_tube")
		g.spoilt, g.surelySpoilt, g.cropped = true, expected > sureBelief, 2*atEdge >= spoilt
	}
}
