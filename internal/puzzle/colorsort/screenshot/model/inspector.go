package model

import (
	"context"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/internal/vision/neural"
)

// A Report is what the inspector makes of a place. Its beliefs are probabilities,
// and its lengths are in pixels.
type Report struct {
	X, Top, Foot float64
	// Kind is the likeliest one.
	Kind         Kind
	KindBeliefs  [kinds]float64
	StyleBeliefs [styles]float64
	// ShortBelief is that it holds fewer cells than the board's tallest.
	ShortBelief float64
	// Spots are where cells may be, from the bottom.
	Spots []Spot
	// Badge is the patch of colour on a curtain, and Peep the cell that shows
	// below its hem. Either may be nil.
	Badge, Peep *Spot
}

// A Spot is the point at which a colour shows best.
type Spot struct {
	X, Y float64
	// Pitch is the distance from one cell to the next.
	Pitch                float64
	Belief, HiddenBelief float64
}

// The inspector's outputs, for every inspectorStride-th row of a tube's view.
const (
	isCell = iota
	isHidden
	aside    // from the middle of the view, in its pixels
	logPitch // less pitchOffset
	isTop
	isFoot
	isBadge
	isPeep

	inspectorStride, pitchOffset = 2, 3
)

// Inspect reports on the places of one board, of which there must be at least
// one. They are seen together, since a tube of one colour does not show how many
// cells it holds, but its neighbours do. It returns nil if ctx ends.
func Inspect(ctx context.Context, pic *vision.Picture, frames []Frame) []Report {
	tubes := make([]neural.Tensor, len(frames))
	for i, frame := range frames {
		tubes[i] = input(frame, frame.View(pic)).Transposed()
	}
	rows, wholes := runInspector(ctx, tubes)
	if ctx.Err() != nil {
		return nil
	}
	reports := make([]Report, len(frames))
	for i, frame := range frames {
		reports[i] = column{rows[i], frame}.report(wholes[i].Values)
	}
	return reports
}

// runInspector returns the outputs for each tube's rows, and for it as a whole.
// It takes the tubes lying on their sides.
func runInspector(ctx context.Context, tubes []neural.Tensor) (rows, wholes []neural.Tensor) {
	const narrowingLayers, stages, stageLayers = 4, 3, 3
	net := inspectorLayers()
	each := func(step func(neural.Layer, neural.Tensor) neural.Tensor) {
		layer := net.next()
		for i := 0; i < len(tubes) && ctx.Err() == nil; i++ {
			tubes[i] = step(layer, tubes[i])
		}
	}
	plain := func(l neural.Layer, x neural.Tensor) neural.Tensor { return l.Apply(x).Rectify() }
	for range narrowingLayers {
		each(plain)
	}
	for stage := range stages {
		if stage > 0 && ctx.Err() == nil {
			board := net.next().Apply(neural.Pool(tubes))
			each(func(l neural.Layer, x neural.Tensor) neural.Tensor {
				return x.Add(l.Apply(neural.Pool(x.Points()))).Add(board).Rectify()
			})
		}
		for range stageLayers {
			each(func(l neural.Layer, x neural.Tensor) neural.Tensor { return l.Apply(x).Add(x).Rectify() })
		}
	}
	if ctx.Err() != nil {
		return nil, nil
	}
	rowLayer, summary, wholeLayer := net.next(), net.next(), net.next()
	for _, x := range tubes {
		rows, wholes = append(rows, rowLayer.Apply(x).Transposed()), append(wholes, wholeLayer.Apply(plain(summary, neural.Pool(x.Points()))))
	}
	return rows, wholes
}

// A column is the inspector's outputs for the rows of one tube.
type column struct {
	neural.Tensor
	frame Frame
}

func (c column) report(whole []float32) Report {
	r := Report{
		KindBeliefs: [kinds]float64(neural.Shares(whole[:kinds])), StyleBeliefs: [styles]float64(neural.Shares(whole[kinds:][:styles])),
		ShortBelief: neural.Probability(whole[kinds+styles]),
	}
	r.Kind = Kind(slices.Index(r.KindBeliefs[:], slices.Max(r.KindBeliefs[:])))
	r.X, r.Top, r.Foot = c.x(0), c.end(isTop), c.end(isFoot)
	if r.Kind == Covered {
		r.Badge, r.Peep = likeliest(c.spots(isBadge)), likeliest(c.spots(isPeep))
	} else {
		r.Spots = c.spots(isCell)
		slices.Reverse(r.Spots)
	}
	return r
}

func (c column) x(aside float32) float64 {
	return c.frame.Left + c.frame.StepX*(TubeColumns/2+float64(aside))
}

func (c column) y(row float64) float64 {
	return c.frame.Top + c.frame.StepY*inspectorStride*(row+0.5)
}

// end returns the y at which an output is greatest, between rows if need be.
func (c column) end(output int) float64 {
	const reach = 2
	scores := make([]float32, c.Rows)
	for row := range scores {
		scores[row] = c.At(row, 0)[output]
	}
	best := slices.Index(scores, slices.Max(scores))
	first, middle := max(best-reach, 0), 0.0
	for i, share := range neural.Shares(scores[first:min(best+reach+1, c.Rows)]) {
		middle += share * float64(first+i)
	}
	return c.y(middle)
}

// spots lists the peaks of an output, from the top. Two peaks are one spot unless
// the output falls to half the lower between them.
func (c column) spots(output int) []Spot {
	const faint = 0.1
	beliefs := make([]float64, c.Rows+1) // the last stays 0, and ends a peak
	for row := range c.Rows {
		beliefs[row] = neural.Probability(c.At(row, 0)[output])
	}
	var found []Spot
	start, peak := 0, 0.0
	for row, belief := range beliefs {
		peak = max(peak, belief)
		risesAgain := func() bool {
			for _, later := range beliefs[row+1:] {
				if later < belief || later > 2*belief {
					return later > belief
				}
			}
			return false
		}
		if belief < faint || belief < peak/2 && risesAgain() {
			if peak >= faint {
				found = append(found, c.spot(start, beliefs[start:row]))
			}
			start, peak = row+1, 0
		}
	}
	return found
}

// spot averages the outputs over the rows of a peak, by their beliefs.
func (c column) spot(start int, beliefs []float64) Spot {
	var total, middle float64
	mean := make([]float32, c.Channels)
	for i, belief := range beliefs {
		total += belief
		middle += belief / total * (float64(start+i) - middle)
		for output, v := range c.At(start+i, 0) {
			mean[output] += float32(belief/total) * (v - mean[output])
		}
	}
	return Spot{
		X: c.x(mean[aside]), Y: c.y(middle), Pitch: c.frame.StepY * math.Exp(float64(mean[logPitch])+pitchOffset),
		Belief: slices.Max(beliefs), HiddenBelief: neural.Probability(mean[isHidden]),
	}
}

// likeliest returns nil if no spot is more likely than not.
func likeliest(spots []Spot) *Spot {
	var best *Spot
	highest := 0.5
	for _, s := range spots {
		if s.Belief > highest {
			best, highest = &s, s.Belief
		}
	}
	return best
}
