package model

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/internal/vision/neural"
)

// FinderPixels is the size of the view in which the finder looks for places.
const FinderPixels = 80_000

// A Box is where the finder sees a tube or a pole, in the picture's pixels.
type Box struct {
	X, Width, Top, Foot float64
	// Belief runs from 0 to 1.
	Belief float64
}

// Length is from the top to the foot.
func (b Box) Length() float64 { return b.Foot - b.Top }

// The finder's outputs, at every finderStride-th pixel of its view.
const (
	isMiddle = iota
	toMiddleX
	toMiddleY // in quarters
	logWidth
	logLength

	finderStride = 4
)

// Find returns the boxes in an area of the picture, the likeliest first. It
// returns none if ctx ends.
func Find(ctx context.Context, pic *vision.Picture, left, top, width, height float64) []Box {
	// The view is halved four times, so its sides are multiples of this.
	const block = 16
	// Enlarging a small picture further would show no more.
	const maxZoom = 1.5
	step := max(math.Sqrt(width*height/FinderPixels), 1/maxZoom)
	side := func(length float64) int { return block * int(math.Ceil(length/step/block)) }
	frame := Frame{Left: left, Top: top, StepX: step, StepY: step, Columns: side(width), Rows: side(height)}
	out, err := runFinder(ctx, input(frame, frame.View(pic)))
	if err != nil {
		return nil
	}
	return merge(votes(out, frame))
}

func runFinder(ctx context.Context, x neural.Tensor) (neural.Tensor, error) {
	const coarsestLayers = 4
	net := finderLayers()
	step := func(x neural.Tensor) neural.Tensor { return net.next().Apply(x).Rectify() }
	quarter := step(step(x))
	eighth := step(step(quarter))
	if err := ctx.Err(); err != nil {
		return x, err
	}
	x = step(eighth)
	for range coarsestLayers {
		x = net.next().Apply(x).Add(x).Rectify()
	}
	for _, finer := range []neural.Tensor{eighth, quarter} {
		x = step(finer.Add(net.next().Apply(x)).Rectify())
	}
	return net.next().Apply(x), ctx.Err()
}

// votes returns the box that each point sees, if it may be in the middle of one.
func votes(out neural.Tensor, frame Frame) []Box {
	const leastBelief = 0.15
	unit := finderStride * frame.StepX
	var boxes []Box
	for row := range out.Rows {
		for column := range out.Columns {
			v := out.At(row, column)
			if belief := neural.Probability(v[isMiddle]); belief > leastBelief {
				middle, length := frame.Top+unit*(float64(row)+0.5+4*float64(v[toMiddleY])), unit*math.Exp(float64(v[logLength]))
				boxes = append(boxes, Box{
					X: frame.Left + unit*(float64(column)+0.5+float64(v[toMiddleX])), Width: unit * math.Exp(float64(v[logWidth])),
					Top: middle - length/2, Foot: middle + length/2, Belief: belief,
				})
			}
		}
	}
	return boxes
}

// merge averages the votes for each place. A vote that overlaps a likelier box
// but is unlike it is dropped.
func merge(votes []Box) []Box {
	// A picture full of things like tubes could otherwise give thousands.
	const maxBoxes = 100
	slices.SortStableFunc(votes, func(a, b Box) int { return cmp.Compare(b.Belief, a.Belief) })
	var boxes []Box
	var weights []float64
	for _, vote := range votes {
		weight := vote.Belief * vote.Belief
		switch i := slices.IndexFunc(boxes, vote.Overlaps); {
		case i < 0 && len(boxes) < maxBoxes:
			boxes, weights = append(boxes, vote), append(weights, weight)
		case i >= 0 && math.Abs(vote.Foot-boxes[i].Foot) < boxes[i].Length()/4:
			weights[i] += weight
			b, share := &boxes[i], weight/weights[i]
			b.X, b.Width = b.X+share*(vote.X-b.X), b.Width+share*(vote.Width-b.Width)
			b.Top, b.Foot = b.Top+share*(vote.Top-b.Top), b.Foot+share*(vote.Foot-b.Foot)
		}
	}
	return boxes
}

// Overlaps reports whether two boxes share too much to be two places.
func (b Box) Overlaps(other Box) bool {
	const across, along = 0.65, 0.35
	return math.Abs(b.X-other.X) < across*(b.Width+other.Width)/2 &&
		min(b.Foot, other.Foot)-max(b.Top, other.Top) > along*min(b.Length(), other.Length())
}

// Scaled returns the box in a copy of the picture that is so many times larger.
func (b Box) Scaled(times float64) Box {
	return Box{X: times * b.X, Width: times * b.Width, Top: times * b.Top, Foot: times * b.Foot, Belief: b.Belief}
}
