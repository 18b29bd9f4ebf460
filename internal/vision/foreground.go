package vision

import (
	"image"
)

const (
	// A region is background if it spans these shares of the picture's width or
	// height. No piece of a puzzle is that large, even in a close crop.
	wideRegion, tallRegion = 0.33, 0.8
	// A smaller region is background if it has the colour of the last background
	// seen in its columns, and is no speck: at least one part in patchRegion.
	patchRegion = 2000
	// A short span of a large region is no background if it is leakSteps
	// thresholds from that region's usual colour in its row.
	leakSteps = 3
	// thinnest is the least width of a thing, in pixels. A bare edge is 2 or 3.
	thinnest = 4
)

// A span is a row's stretch of smooth pixels. Spans that touch form a region,
// whose totals are kept in its root.
type span struct {
	y, start, end int32
	parent        int32
	area          int32
	box           image.Rectangle
}

// Foreground tells things from their background without knowing the colour of
// either. It floods the picture, stopping at steps of threshold or more. The
// large regions are background, however their colour drifts, and so are pockets
// of the same colour. All else is foreground, but for thin lines.
func (p *Picture) Foreground(threshold uint8) *Mask {
	spans := p.flood(threshold)
	m := &Mask{W: p.W, H: p.H, On: make([]bool, len(p.Pix))}
	for y := 1; y < p.H-1; y++ {
		for x := range m.On[y*p.W:][:p.W-2] {
			m.On[y*p.W+x+1] = true
		}
	}
	// latest has the last background colour in each column, where seen says that there is one.
	latest, seen := make([]RGB, p.W), make([]bool, p.W)
	isPocket := map[int32]bool{} // by small region, as judged at its first span
	isLarge := func(s span) bool {
		box := spans[s.parent].box
		return float64(box.Dx()) >= wideRegion*float64(p.W) || float64(box.Dy()) >= tallRegion*float64(p.H)
	}
	var ground struct { // of the latest region and row that it was needed for
		region, y int32
		color     RGB
	}
	for i, s := range spans {
		region, row := &spans[s.parent], int(s.y)*p.W
		middle := int(s.start+s.end) / 2
		if isLarge(s) {
			// The flood gets into a thing through any weak spot in its edge.
			if float64(s.end-s.start) < wideRegion*float64(p.W) {
				if ground.region != s.parent || ground.y != s.y {
					ground.region, ground.y, ground.color = s.parent, s.y, p.colorInRow(spans, i)
				}
				if Step(&ground.color, &p.Pix[row+middle]) > leakSteps*int(threshold) {
					continue
				}
			}
		} else {
			if patchRegion*int(region.area) < len(p.Pix) {
				continue
			}
			if _, known := isPocket[s.parent]; !known {
				isPocket[s.parent] = seen[middle] && Step(&latest[middle], &p.Pix[row+middle]) < int(threshold)
			}
			if !isPocket[s.parent] {
				continue
			}
		}
		clear(m.On[row+int(s.start) : row+int(s.end)])
		copy(latest[s.start:s.end], p.Pix[row+int(s.start):])
		for x := range seen[s.start:s.end] {
			seen[int(s.start)+x] = true
		}
	}
	m.dropThinLines()
	return m
}

// colorInRow returns the median colour of the region of spans[i], in its row.
func (p *Picture) colorInRow(spans []span, i int) RGB {
	const samplesARow = 24
	own, stride := spans[i], int32(p.W/samplesARow+1)
	for i > 0 && spans[i-1].y == own.y {
		i--
	}
	row := p.Pix[int(own.y)*p.W:]
	samples := append(make([]RGB, 0, samplesARow+2), row[own.start])
	for ; i < len(spans) && spans[i].y == own.y; i++ {
		for x := (spans[i].start + stride - 1) / stride * stride; x < spans[i].end && spans[i].parent == own.parent; x += stride {
			samples = append(samples, row[x])
		}
	}
	return MedianColor(samples)
}

// flood returns the spans from the top down, each with its root as its parent.
func (p *Picture) flood(threshold uint8) []span {
	var spans []span
	root := func(i int32) int32 {
		for spans[i].parent != i {
			spans[i].parent, i = spans[spans[i].parent].parent, spans[i].parent
		}
		return i
	}
	above := 0 // the first span of the row above that may still touch one of this row
	for y := 1; y < p.H-1; y++ {
		gx, gy, first := p.GX[y*p.W:][:p.W-1], p.GY[y*p.W:][:p.W-1], len(spans)
		for x := 1; x < len(gx); x++ {
			start := x
			for x < len(gx) && max(gx[x], gy[x]) < threshold {
				x++
			}
			if x == start {
				continue
			}
			self := int32(len(spans))
			spans = append(spans, span{y: int32(y), start: int32(start), end: int32(x), parent: self})
			for above < first && int(spans[above].end) <= start {
				above++
			}
			for i := above; i < first && int(spans[i].start) < x; i++ {
				a, b := root(int32(i)), root(self)
				spans[max(a, b)].parent = min(a, b)
			}
		}
		above = first
	}
	for i := range spans {
		s := &spans[i]
		s.parent = root(int32(i))
		region := &spans[s.parent]
		region.area += s.end - s.start
		region.box = region.box.Union(image.Rect(int(s.start), int(s.y), int(s.end), int(s.y)+1))
	}
	return spans
}

func (m *Mask) dropThinLines() {
	for x, run := range m.Columns() {
		for y := run.Start; y < run.End && run.Len() < thinnest; y++ {
			m.On[y*m.W+x] = false
		}
	}
	for y := range m.H {
		for run := range m.Row(y) {
			if run.Len() < thinnest {
				clear(m.On[y*m.W+run.Start : y*m.W+run.End])
			}
		}
	}
}
