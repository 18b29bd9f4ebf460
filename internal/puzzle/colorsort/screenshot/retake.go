package screenshot

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
)

// retake says why an unsure guess needs another picture, and not a correction.
// It says nothing if the picture shows the whole board.
func (g *guess) retake() say.Text {
	solid := all(g.groups, func(c group) bool {
		return (g.vouched || c.isSolid()) && (len(c.cells) <= g.height || len(c.cells)%g.height == 0)
	})
	whole := all(g.groups, func(c group) bool { return len(c.cells)%g.height == 0 })
	missing := len(g.groups)*g.height - g.total()
	switch {
	case g.spoilt && !g.cropped:
		return say.New("screenshot.covered")
	case g.mayLackTubes() && g.cutToOneSide(), g.partlyUnseen() && !g.onPoles && g.wallAtEdge():
		return say.New("screenshot.cropped")
	case g.balanced && g.tubeDoubt.IsZero() && !g.weakChecksum() && slices.Min(g.sizes) == g.height:
		// Every cell is there, and any doubt is about one of them.
	case g.balanced && g.tubeDoubt.IsZero() && g.covered > 0:
		// The hems of a row of curtains would pass for a banner.
	case g.cropped, !g.sure() && g.grid != nil && g.grid.cutOff(g.layout):
		return say.New("screenshot.cropped")
	case g.pic.hasBanner(g.layout, !g.balanced):
		return say.New("screenshot.covered")
	case g.balanced && g.tubeDoubt.IsZero():
	case g.free() == 0 && solid && (whole || g.partlyUnseen()):
		return say.New("screenshot.no_empty_tube")
	case g.layout.count(func(p place) bool { return p.unnamed }) > 0:
	case solid && !g.partlyUnseen() && missing >= g.height && missing%g.height == 0 && len(g.groups) >= minTubes:
		return say.New("screenshot.tubes_missing")
	}
	return say.Text{}
}

// usualSpare is how many tubes most levels have beyond one for each colour.
const usualSpare = 2

// mayLackTubes reports whether tubes could be missing though the colours add up.
func (g *guess) mayLackTubes() bool {
	return g.partlyUnseen() || g.balanced && g.spareTubes() < usualSpare
}

// cutToOneSide reports whether the tubes reach one side of the picture and not the
// other. No game draws that, so there may be more beyond.
func (g *guess) cutToOneSide() bool {
	const touching, roomy = 0.08, 0.35 // margins, in widths
	left, right := math.Inf(1), math.Inf(1)
	for _, p := range g.layout.places() {
		left, right = min(left, p.x-p.width/2), min(right, float64(g.pic.W)-p.x-p.width/2)
	}
	return min(left, right) < touching*g.layout.width && max(left, right) > roomy*g.layout.width
}

// wallAtEdge reports whether a row goes on with a tube that the picture's edge cuts.
// So little of it may show that neither reader sees a tube.
func (g *guess) wallAtEdge() bool {
	const alikeWall = 0.5 // as a share of the neighbour's strength
	width := g.layout.width
	strength := func(x float64, foot int) float64 {
		var rows []float64
		for y := foot - round(g.layout.height); y < foot; y++ {
			rows = append(rows, g.pic.boldestEdge(x, width/8, y))
		}
		return vision.Quantile(rows, median)
	}
	for _, row := range g.layout.rows {
		for side, p := range map[float64]place{-1: row[0], 1: row[len(row)-1]} {
			wall := p.x - side*width/2
			next := wall + side*g.layout.spacing(row)
			far := next + side*width
			margin := min(p.x, float64(g.pic.W)-p.x) - width/2
			if (far < 0 || far > float64(g.pic.W)) && margin > width/4 && strength(next, p.foot) > max(alikeWall*strength(wall, p.foot), faintEdge) {
				return true
			}
		}
	}
	return false
}

// hasBanner reports whether something wide lies over the board: a level edge runs across
// several places, and the walls of tubes end on it. Rims in a row can look like that,
// so the edge must cut through a row, unless cells are known to be missing.
func (p *picture) hasBanner(l layout, cellsMissing bool) bool {
	const (
		// A banner is at least this many tubes' widths wide.
		leastWidth = 3.5
		// touch is how near, in pixels, a wall must end to the edge.
		touch = 4
	)
	for y := 1; y < p.H-1; y++ {
		cuts := func(row []place) bool {
			above := float64(row[0].foot - y)
			if cellsMissing {
				return above > -l.height && above < 2*l.height
			}
			return above > -touch && above < l.height-l.width/2
		}
		if !slices.ContainsFunc(l.rows, cuts) {
			continue
		}
		edge := p.longestEdge(y)
		if float64(edge.Len()) < leastWidth*l.width {
			continue
		}
		var ends [2][]line
		for _, wall := range p.lines {
			if wall.Strength >= clearEdge && wall.X > edge.Start+touch && wall.X < edge.End-touch {
				for side, end := range []int{wall.Y0, wall.Y1} {
					if abs(end-y) <= touch {
						ends[side] = append(ends[side], wall)
					}
				}
			}
		}
		if max(p.countCut(ends[0], l.width, y, -touch), p.countCut(ends[1], l.width, y, touch)) >= 2 && !p.isShelf(l, y) {
			return true
		}
	}
	return false
}

// isShelf reports whether the edge at y is under a row, as one is under each of
// several.
func (p *picture) isShelf(l layout, y int) bool {
	reach := 2 + int(l.width/4)
	return len(l.rows) > 1 && slices.ContainsFunc(l.rows, func(row []place) bool { return abs(row[0].foot-y) <= reach }) && all(l.rows, func(row []place) bool {
		for y := max(row[0].foot-reach, 0); y <= min(row[0].foot+reach, p.H-1); y++ {
			if float64(p.longestEdge(y).Len()) >= row[len(row)-1].x-row[0].x {
				return true
			}
		}
		return false
	})
}

// longestEdge returns the longest level edge in row y.
func (p *picture) longestEdge(y int) vision.Run {
	const maxGap = 4 // pixels, where a wall meets it
	var best, current vision.Run
	for x, step := range p.GY[y*p.W:][:p.W] {
		if step < clearEdge {
			continue
		}
		if x-current.End > maxGap {
			current.Start = x
		}
		if current.End = x + 1; current.Len() > best.Len() {
			best = current
		}
	}
	return best
}

// countCut counts the pairs of walls, a width apart, whose tube runs under
// something that starts at row y and includes row y+dy. That thing goes on
// beside the tube, and differs there from the background.
func (p *picture) countCut(walls []line, width float64, y, dy int) int {
	pairs, taken := 0, -1
	for i, left := range walls {
		for _, right := range walls[i+1:] {
			if left.X <= taken || math.Abs(float64(right.X-left.X)-width) > 2+width/10 {
				continue
			}
			gap := float64(right.X) + 2 + width/10
			over := p.colorOf(float64(left.X+right.X)/2, float64(y+dy), width/2, 0)
			beside, behind := p.colorOf(gap, float64(y+dy), 2, 0), p.colorOf(gap, float64(y-dy), 2, 0)
			if edge := vision.Step(&beside, &behind); edge >= clearEdge && vision.Step(&over, &beside) < min(edge, boldStep) {
				pairs, taken = pairs+1, right.X
			}
		}
	}
	return pairs
}
