package screenshot

import (
	"cmp"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
)

// boldness returns the strength of the upright edges at the top of a tube or pole.
// Its contents do not reach there, so all tubes of a game have about the same.
func (c *census) boldness(r model.Report) float64 {
	// The rows looked at, and the reach aside, in widths.
	const from, to, reach = 0.05, 0.3, 0.55
	var rows []float64
	for y := round(r.Top + from*c.width); y <= round(r.Top+to*c.width); y++ {
		rows = append(rows, c.boldestEdge(r.X, reach*c.width, y))
	}
	return vision.Quantile(rows, median)
}

// isFaded reports whether a place is much fainter at the top than the tubes with
// room, as a ghost is, or a pole that can be made longer for a price.
func (c *census) isFaded(r model.Report, g *guess) bool {
	faded := 0.6
	if r.ShortBelief > even {
		faded = 0.8 // a short last tube is suspect already
	}
	var others []float64
	for t, other := range c.tubes {
		if other.X != r.X && g.counts[t] < g.sizes[t] {
			others = append(others, c.boldness(other))
		}
	}
	return others != nil && c.boldness(r) < faded*vision.Quantile(others, median)
}

// questionLast has the player asked about the last place, if it is empty and the
// signs differ on whether it is for sale. A wrong choice there changes the verdict.
func (c *census) questionLast(g *guess) {
	const rivalOpen, rivalUnbought = 0.18, 0.2
	row := c.layout.rows[len(c.layout.rows)-1]
	switch p := &row[len(row)-1]; {
	case p.unbought:
		r := c.reports[slices.IndexFunc(c.reports, func(r model.Report) bool { return r.X == p.x && round(r.Foot) == p.foot })]
		p.unnamed = r.KindBeliefs[model.Open] > rivalOpen && !c.isFaded(r, g)
	case p.tube != noTube && g.counts[p.tube] == 0:
		r := c.tubes[p.tube]
		// If the glass is faint, all empty tubes look somewhat like ghosts.
		usual := 0.0
		if t := slices.Index(g.counts, 0); t != p.tube {
			usual = c.tubes[t].KindBeliefs[model.Unbought]
		}
		p.unnamed = p.unnamed || r.KindBeliefs[model.Unbought] > usual+rivalUnbought || c.isFaded(r, g)
	}
}

// questionBlots has the player asked about a tube with something on one cell, such
// as a key, that the other cells of its colour lack.
func (c *census) questionBlots(g *guess) {
	// A blot moves the mean colour of a cell's middle by at least leastBlot, and
	// clearBlot times as much as gloss and icons move that of any other.
	const leastBlot, clearBlot = 8, 2.5
	// The middle reaches this share of a cell, and a blot inks this share of it.
	const middle, blotInk = 0.28, 0.25
	reach := middle * min(c.pitch, c.width)
	for _, shade := range g.groups {
		if !g.balanced || g.onPoles || len(shade.cells) < minHeight {
			continue
		}
		var blends []rgb
		for _, at := range shade.cells {
			blends = append(blends, c.pic.sampleEllipse(at.x, at.y, reach, reach, blendOfCell))
		}
		usual, order := vision.MedianColor(blends).Lab(), indexes(len(blends))
		oddness := func(i int) float64 { return blends[i].Lab().Distance(usual) }
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(oddness(b), oddness(a)) })
		// A tube's round base shades its lowest cell.
		odd := shade.cells[order[0]]
		if oddness(order[0]) < max(leastBlot, clearBlot*oddness(order[1])) || odd.level == 0 && odd.mark.ink < blotInk {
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
	if c.wallAtEdge() {
		g.tubeDoubt, g.spoilt, g.cropped = say.New("screenshot.stray_tube"), true, true
	}
	for _, r := range c.reports {
		if r.Kind == model.Spoilt {
			g.tubeDoubt, g.spoilt = say.New("screenshot.stray_tube"), true
			aside, above := c.width/2, c.width/4
			g.cropped = g.cropped || r.X < aside || r.X > float64(c.pic.W)-aside || r.Top < above || r.Foot > float64(c.pic.H)-above
		}
	}
}

// wallAtEdge reports whether a row goes on with a tube that the picture's edge cuts.
// So little of it may show that the networks see nothing.
func (c *census) wallAtEdge() bool {
	const alikeWall = 0.5 // as a share of the neighbour's strength
	strength := func(x float64, foot int) float64 {
		var rows []float64
		for y := foot - round(c.length); y < foot; y++ {
			rows = append(rows, c.boldestEdge(x, c.width/8, y))
		}
		return vision.Quantile(rows, median)
	}
	for _, row := range c.layout.rows {
		for side, p := range map[float64]place{-1: row[0], 1: row[len(row)-1]} {
			wall := p.x - side*c.width/2
			next := wall + side*c.layout.spacing(row)
			far := next + side*c.width
			if (far < 0 || far > float64(c.pic.W)) && strength(next, p.foot) > max(alikeWall*strength(wall, p.foot), faintEdge) {
				return c.style != model.Poles
			}
		}
	}
	return false
}

// boldestEdge returns the strongest upright edge in row y, within reach of x.
func (c *census) boldestEdge(x, reach float64, y int) float64 {
	var boldest uint8
	for x, end := round(x-reach), round(x+reach); x <= end; x++ {
		if c.pic.Inside(x, y) {
			boldest = max(boldest, c.pic.GX[y*c.pic.W+x])
		}
	}
	return float64(boldest)
}
