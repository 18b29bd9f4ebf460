package screenshot

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
)

const (
	// minTubeWidth is in pixels. A narrower tube has no colour clear of its walls.
	minTubeWidth = 8
	// slenderest is the greatest length of a tube, in widths.
	slenderest = 14
	// These bound the work on a picture that is full of edges: so many boxes are
	// kept, so many rows of them gathered, and so many of those tried.
	maxBoxes, maxGathered, maxSeeds = 6000, 40, 5
	// A seed with less than this share of the best one's weight is not tried.
	lightestSeed = 1.0 / 60
)

// A box is a pair of lines that may be the walls of a tube.
type box struct {
	x0, x1, y0, y1 int
	weight         float64
}

func findBoxes(p *picture, lines []line) []box {
	var boxes []box
	for i, left := range lines {
		for j, right := range lines[i+1:] {
			width := right.X - left.X
			if width > left.Length() {
				break
			}
			b := box{x0: left.X, x1: right.X, y0: max(left.Y0, right.Y0), y1: min(left.Y1, right.Y1)}
			length := b.y1 - b.y0 + 1
			if width < minTubeWidth || length < width || length > slenderest*width || 10*length < 6*max(left.Length(), right.Length()) {
				continue
			}
			if p.isVeiled(image.Rect(b.x0, b.y0, b.x1, b.y1)) || !p.closed(b, max(min(left.Strength, right.Strength)/5, 4)) {
				continue
			}
			inner := float64(1 + b.walls(lines[i+1:][:j]))
			b.weight = p.weigh(b) / (inner * inner)
			if boxes = append(boxes, b); len(boxes) == 2*maxBoxes {
				boxes = heaviest(boxes)
			}
		}
	}
	return heaviest(boxes)
}

// closed reports whether b has a base, which the gap between two tubes has not.
func (p *picture) closed(b box, threshold int) bool {
	width := b.x1 - b.x0
	for _, x := range []int{b.x0 + width/2, b.x0 + width*3/10, b.x1 - width*3/10} {
		found := false
		for y := max(b.y1-width/6-1, 0); y <= min(b.y1+width*2/3, p.H-1) && !found; y++ {
			found = int(p.GY[y*p.W+x]) >= threshold && p.GY[y*p.W+x] > p.GX[y*p.W+x]
		}
		if !found {
			return false
		}
	}
	return true
}

// walls counts the lines that run the length of b on both sides of its middle,
// as they do if it spans several tubes. Gloss keeps to one side.
func (b box) walls(lines []line) int {
	var sides [2]int
	edge, slack := (b.x1-b.x0)/6, (b.y1-b.y0)/10
	for _, l := range lines {
		if l.X > b.x0+edge && l.X < b.x1-edge && l.Y0 <= b.y0+slack && l.Y1 >= b.y1-slack && l.Length() < 2*(b.y1-b.y0) {
			sides[2*(l.X-b.x0)/(b.x1-b.x0)]++
		}
	}
	return 2 * min(sides[0], sides[1])
}

func heaviest(boxes []box) []box {
	slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Compare(b.weight, a.weight) })
	return boxes[:min(len(boxes), maxBoxes)]
}

// weigh says how much b looks like a filled tube, and not like the gap between
// two, or half of one: it is large, it is its own mirror image, and the colour
// changes down its middle.
func (p *picture) weigh(b box) float64 {
	const (
		rows, columns = 8, 5
		// Steps are capped, so that one bold pixel cannot decide. A change below
		// shading is none, and three full changes are as good as more.
		maxAsymmetry, shading, fullChange = 60, 10, 80
		// Width counts for a little less than length, or two tubes would outweigh one.
		widthPower = 0.8
	)
	width, length := b.x1-b.x0, b.y1-b.y0+1
	asymmetry, change := 0, 0
	previous := p.At((b.x0+b.x1)/2, b.y0)
	for i := range rows + 1 {
		y := b.y0 + (length+width/2)*(i+1)/rows
		for j := range columns {
			inset := j*width/12 - 1
			left, right := p.At(b.x0+inset, y), p.At(b.x1-inset, y)
			asymmetry += min(vision.Step(&left, &right), maxAsymmetry)
		}
		middle := p.At((b.x0+b.x1)/2, y)
		change += min(max(vision.Step(&previous, &middle)-shading, 0), fullChange)
		previous = middle
	}
	symmetry := 1 - float64(asymmetry)/(maxAsymmetry*(rows+1)*columns)
	return float64(length) * math.Pow(float64(width), widthPower) * symmetry * symmetry * symmetry * float64(min(change, 3*fullChange)+shading)
}

// A seed is a row of boxes of one size: a first guess at some of the tubes.
type seed struct {
	lefts         []int // the x of each left wall, ascending
	width, y0, y1 int
	weight        float64
}

// findSeeds returns the likeliest seeds, best first.
func findSeeds(p *picture, threshold uint8) []seed {
	p.lines = p.UprightLines(threshold)
	boxes := findBoxes(p, p.lines)
	used := make([]bool, len(boxes))
	var seeds []seed
	for i := 0; i < len(boxes) && len(seeds) < maxGathered; i++ {
		if used[i] {
			continue
		}
		if s := gather(boxes, i, used); len(s.lefts) >= 2 {
			seeds = append(seeds, s)
		}
	}
	slices.SortStableFunc(seeds, func(a, b seed) int { return cmp.Compare(b.weight, a.weight) })
	var distinct []seed
	for _, s := range seeds {
		if len(distinct) < maxSeeds && s.weight > seeds[0].weight*lightestSeed && !slices.ContainsFunc(distinct, s.repeats) {
			distinct = append(distinct, s)
		}
	}
	return distinct
}

// gather collects the boxes that stand beside boxes[first] and are as wide.
func gather(boxes []box, first int, used []bool) seed {
	lead := boxes[first]
	s := seed{width: lead.x1 - lead.x0}
	var tops, bottoms []int
	var weights []float64
	for i, b := range boxes {
		if abs(b.x1-b.x0-s.width) > 1 || abs(b.y1-lead.y1) > 2+s.width/5 {
			continue
		}
		left := (b.x0 + b.x1 - s.width) / 2
		if slices.ContainsFunc(s.lefts, func(x int) bool { return abs(x-left) <= s.width+1 }) {
			used[i] = used[i] || slices.ContainsFunc(s.lefts, func(x int) bool { return abs(x-left) <= 1 })
			continue
		}
		used[i] = true
		s.lefts, tops, bottoms = append(s.lefts, left), append(tops, b.y0), append(bottoms, b.y1)
		weights = append(weights, b.weight)
	}
	slices.Sort(s.lefts)
	// The walls of a part-filled tube may show only beside its contents, so the
	// higher tops are the truer ones.
	const higherTops = 0.4
	s.y0, s.y1 = vision.Quantile(tops, higherTops), vision.Quantile(bottoms, median)
	for _, w := range weights {
		s.weight += math.Sqrt(w)
	}
	// Squared, so that many narrow boxes outweigh a few that span several tubes.
	s.weight *= s.weight
	return s
}

// repeats reports whether s has much the same tubes as an earlier seed.
func (s seed) repeats(earlier seed) bool {
	if abs(s.y1-earlier.y1) > earlier.width || 4*abs(s.width-earlier.width) > earlier.width {
		return false
	}
	shared := 0
	for _, a := range s.lefts {
		if slices.ContainsFunc(earlier.lefts, func(b int) bool { return abs(2*a+s.width-2*b-earlier.width) <= 2+s.width/6 }) {
			shared++
		}
	}
	return 2*shared > len(s.lefts)
}
