package vision

import "slices"

const (
	// minLine is the length, in pixels, below which an edge is lettering or noise.
	minLine = 14
	// minSolid is the share of a line's length that must show an edge. Less is texture.
	minSolid = 0.75
	// maxLines bounds the work on a picture that has edges everywhere.
	maxLines = 1200
	// boldStep is the step beyond which an edge is no likelier to matter.
	boldStep = 60
)

// A Line is an upright edge from Y0 down to Y1.
type Line struct {
	X, Y0, Y1 int
	Strength  int
}

// Length is in pixels.
func (l Line) Length() int { return l.Y1 - l.Y0 + 1 }

// UprightLines returns the long upright edges from left to right.
func (p *Picture) UprightLines(threshold uint8) []Line {
	const maxGap = 3 // a pattern that crosses a wall interrupts it
	type run struct{ first, last, hits, sum int32 }
	runs := make([]run, p.W)
	var lines []Line
	finish := func(x int) {
		r := runs[x]
		if length := r.last - r.first + 1; length >= minLine && float64(r.hits) >= minSolid*float64(length) {
			l := Line{X: x, Y0: int(r.first), Y1: int(r.last), Strength: int(r.sum / r.hits)}
			if p.isCrest(l) {
				lines = append(lines, l)
			}
		}
	}
	for y := range p.H {
		gy := p.GY[y*p.W:][:p.W]
		for x, g := range p.GX[y*p.W:][:p.W] {
			if g < threshold || g < gy[x] {
				continue
			}
			r := &runs[x]
			if r.hits == 0 || int32(y)-r.last > maxGap+1 {
				finish(x)
				*r = run{first: int32(y)}
			}
			r.last, r.hits, r.sum = int32(y), r.hits+1, r.sum+int32(g)
		}
	}
	for x := range runs {
		finish(x)
	}
	if len(lines) > maxLines {
		slices.SortStableFunc(lines, func(a, b Line) int {
			return b.Length()*min(b.Strength, boldStep) - a.Length()*min(a.Strength, boldStep)
		})
		lines = lines[:maxLines]
	}
	slices.SortStableFunc(lines, func(a, b Line) int { return a.X - b.X })
	return lines
}

// isCrest reports whether l is the strongest column of its edge.
func (p *Picture) isCrest(l Line) bool {
	var left, middle, right int
	for y := l.Y0; y <= l.Y1; y += 2 {
		i := y*p.W + l.X
		left, middle, right = left+int(p.GX[i-1]), middle+int(p.GX[i]), right+int(p.GX[i+1])
	}
	return middle > left && middle >= right
}
