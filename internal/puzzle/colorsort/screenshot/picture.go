package screenshot

import (
	"image"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
)

type (
	rgb  = vision.RGB
	lab  = vision.Lab
	line = vision.Line
)

// A picture is the small copy of a screenshot that all stages work on.
type picture struct {
	*vision.Picture
	// lines are the upright edges that the latest search for seeds found.
	lines []line
	// veiled are the areas in which no tube is looked for, as curtains hang there.
	veiled []image.Rectangle
	// factor is how many times smaller than the screenshot it is.
	factor int
	masks  map[uint8]*vision.Mask
}

func newPicture(photo *vision.Photo, factor int) *picture {
	return &picture{Picture: photo.Shrink(factor), factor: factor, masks: map[uint8]*vision.Mask{}}
}

func abs(n int) int { return max(n, -n) }

func round(v float64) int { return int(math.Floor(v + halfway)) }

const (
	// median is the middle quantile.
	median = 0.5
	// halfway leads from the edge of a pixel or a cell to its middle.
	halfway = 0.5
)

// foreground returns the picture's mask at a threshold, made once.
func (p *picture) foreground(threshold uint8) *vision.Mask {
	if p.masks[threshold] == nil {
		p.masks[threshold] = p.Foreground(threshold)
	}
	return p.masks[threshold]
}

func (p *picture) isVeiled(area image.Rectangle) bool {
	return slices.ContainsFunc(p.veiled, area.Inset(area.Dx()/4).Overlaps)
}

// colorOf returns the median colour of a box about (x, y).
func (p *picture) colorOf(x, y, width, height float64) rgb {
	const columns, rows = 7, 5
	var samples [columns * rows]rgb
	for i := range samples {
		samples[i] = p.At(round(x+width*float64(i%columns-columns/2)/(columns-1)), round(y+height*float64(i/columns-rows/2)/(rows-1)))
	}
	return vision.MedianColor(samples[:])
}

func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

func countIf[T any](items []T, test func(T) bool) int {
	n := 0
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

func occurrences(values []int, value int) int {
	return countIf(values, func(v int) bool { return v == value })
}

func sum(values []int) int {
	total := 0
	for _, v := range values {
		total += v
	}
	return total
}

// indexes returns 0 to n-1.
func indexes(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	return order
}

// boldestEdge returns the strongest upright edge in row y, within reach of x.
func (p *picture) boldestEdge(x, reach float64, y int) float64 {
	var boldest uint8
	for x, end := round(x-reach), round(x+reach); x <= end; x++ {
		if p.Inside(x, y) {
			boldest = max(boldest, p.GX[y*p.W+x])
		}
	}
	return float64(boldest)
}
