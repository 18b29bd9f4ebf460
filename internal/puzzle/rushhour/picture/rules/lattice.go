package rules

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/vision"
)

// An axis is a direction in the picture. Most measures are the same both ways,
// so they are written once: "across" runs with the axis, and "along" runs with
// the grid lines that cut it.
type axis int

const (
	xAxis axis = iota
	yAxis
)

var axes = [2]axis{xAxis, yAxis}

func (a axis) other() axis { return 1 - a }

// A comb is the evenly spaced grid lines that cut one axis, in pixels.
type comb struct{ origin, pitch float64 }

// at returns the pixel that lies n squares from the origin.
func (c comb) at(n float64) int { return int(math.Floor(c.origin + n*c.pitch)) }

// A lattice is a guess at the grid. Its origin is the top left corner of the
// board.UsualSize by board.UsualSize squares that look most like a board.
type lattice struct {
	combs [2]comb
	score float64
}

func (l lattice) grid() (g board.Grid) {
	for a, c := range l.combs {
		g.Origin[a], g.Pitch[a], g.Size[a] = c.origin, c.pitch, board.UsualSize
	}
	return g
}

const (
	// leastPitch is the smallest square, in pixels, whose seams can be told from
	// its face.
	leastPitch = 14
	// pitchGrowth keeps the nearest trial within a thirtieth of a square of the
	// truth at the board's rim.
	pitchGrowth = 1.02
	// pitchReach is how many times too large or small a rough pitch may be.
	pitchReach = 1.6
	// phaseTrials is how many shifts of a comb are tried within one square, and
	// phasesKept how many of them go on: a panel beside the board may win one axis.
	phaseTrials, phasesKept = 16, 3
	// seamReach is how far from its grid line a block's edge may lie, in squares.
	// Games leave a gap between blocks.
	seamReach = 0.14
	// faceMargin leaves seams, bevels and shadows out of a square's face.
	faceMargin = 0.24
	// faceEdgeCost is what an edge through a face takes from a lattice's score,
	// where one on a grid line adds 1. It is less, since wood and cars have both.
	faceEdgeCost = 0.6
	// An edge counts from noiseStep, which JPEG reaches, and counts no more past
	// fullStep, so that white text does not outweigh a soft seam.
	noiseStep, fullStep = 4, 44
)

// An edgeTable tells how much of any stretch of a line is a straight edge.
type edgeTable struct {
	across, along int
	// sums has, for each pixel, the edges of its line that lie before it.
	sums []int32
}

func newEdgeTable(pic *vision.Picture, a axis) edgeTable {
	t := edgeTable{across: pic.W, along: pic.H}
	own, crossing, acrossStride, alongStride := pic.GX, pic.GY, 1, pic.W
	if a == yAxis {
		t = edgeTable{across: pic.H, along: pic.W}
		own, crossing, acrossStride, alongStride = pic.GY, pic.GX, pic.W, 1
	}
	t.sums = make([]int32, (t.along+1)*t.across)
	for v := range t.along {
		before, after := t.row(v), t.row(v+1)
		for u := range after {
			i := u*acrossStride + v*alongStride
			// A slanted edge shows in both maps, and cancels.
			step := int32(own[i]) - int32(crossing[i])
			after[u] = before[u] + min(max(step, noiseStep), fullStep) - noiseStep
		}
	}
	return t
}

func (t edgeTable) row(v int) []int32 { return t.sums[min(max(v, 0), t.along)*t.across:][:t.across] }

// profile returns, for each line, the share of it from v0 to v1 that is an edge.
func (t edgeTable) profile(v0, v1 int, into []float32) []float32 {
	before, after := t.row(v0), t.row(v1)
	scale := 1 / float32(max(v1-v0, 1)*(fullStep-noiseStep))
	into = slices.Grow(into[:0], t.across)[:t.across]
	for u := range into {
		into[u] = float32(after[u]-before[u]) * scale
	}
	return into
}

// peak returns the highest value of profile from u0 to u1, both included.
func peak(profile []float32, u0, u1 int) float64 {
	var top float32
	for u := max(u0, 0); u <= min(u1, len(profile)-1); u++ {
		if profile[u] > top {
			top = profile[u]
		}
	}
	return float64(top)
}

// FindGrids returns up to most distinct grids of the usual size, the likeliest
// first, or none if the context ends. Their pitch is near that of a rough one.
func FindGrids(ctx context.Context, pic *vision.Picture, rough board.Grid, most int) (grids []board.Grid) {
	tables := [2]edgeTable{newEdgeTable(pic, xAxis), newEdgeTable(pic, yAxis)}
	var whole [2][]float32
	for a, t := range tables {
		whole[a] = t.profile(0, t.along, nil)
	}
	var trials []lattice
	largest := min(pitchReach*slices.Max(rough.Pitch[:]), pitchGrowth*float64(min(pic.W, pic.H))/board.LeastSize)
	for pitch := max(slices.Min(rough.Pitch[:])/pitchReach, leastPitch); pitch <= largest; pitch *= pitchGrowth {
		if ctx.Err() != nil {
			return nil
		}
		down := bestCombs(whole[yAxis], pitch)
		for _, x := range bestCombs(whole[xAxis], pitch) {
			for _, y := range down {
				trials = append(trials, placeBoard(tables, [2]comb{x, y}))
			}
		}
	}
	slices.SortStableFunc(trials, func(a, b lattice) int { return cmp.Compare(b.score, a.score) })
	var tried, kept []lattice
	for _, l := range trials {
		if len(tried) == most {
			break
		}
		if slices.ContainsFunc(tried, l.resembles) {
			continue
		}
		tried = append(tried, l)
		if l = l.refined(tables); !slices.ContainsFunc(kept, l.resembles) {
			kept, grids = append(kept, l), append(grids, l.grid())
		}
	}
	return grids
}

// bestCombs returns the shifts at which a comb meets the most edges. Each starts
// at its first square that is nearly whole.
func bestCombs(profile []float32, pitch float64) []comb {
	var scores [phaseTrials]float64
	shifted := func(i int) comb { return comb{(float64(i)/phaseTrials - seamReach) * pitch, pitch} }
	for i := range scores {
		c := shifted(i)
		for n := 0.0; c.at(n) < len(profile); n++ {
			// The root favours many lines over one strong one, such as a status bar.
			scores[i] += math.Sqrt(peak(profile, c.at(n-seamReach/2), c.at(n+seamReach/2)))
		}
	}
	var combs []comb
	for range phasesKept {
		best := slices.Index(scores[:], slices.Max(scores[:]))
		combs = append(combs, shifted(best))
		for i := best - 1; i <= best+1; i++ {
			scores[(i+phaseTrials)%phaseTrials] = -1
		}
	}
	return combs
}

// placeBoard scores each square for edges around it and none through it, and
// returns the lattice at its best board-sized window. Half the true pitch has
// half as many edges in that window, and twice the pitch has them in its faces.
func placeBoard(tables [2]edgeTable, combs [2]comb) lattice {
	var count [2]int
	for a, c := range combs {
		count[a] = int((float64(tables[a].across)-c.origin)/c.pitch + seamReach)
	}
	stride := [2]int{1, count[xAxis] + 1}
	sums := make([]float64, (count[xAxis]+1)*(count[yAxis]+1))
	var profile []float32
	for _, a := range axes {
		across, along := combs[a], combs[a.other()]
		for j := range count[a.other()] {
			profile = tables[a].profile(along.at(float64(j)+faceMargin), along.at(float64(j+1)-faceMargin), profile)
			before := peak(profile, across.at(-seamReach), across.at(seamReach))
			for i := range count[a] {
				n := float64(i)
				face := peak(profile, across.at(n+faceMargin), across.at(n+1-faceMargin))
				after := peak(profile, across.at(n+1-seamReach), across.at(n+1+seamReach))
				sums[(i+1)*stride[a]+(j+1)*stride[a.other()]] += (before+after)/2 - faceEdgeCost*face
				before = after
			}
		}
	}
	best := lattice{combs: combs, score: math.Inf(-1)}
	w, h := min(board.UsualSize, count[xAxis]), min(board.UsualSize, count[yAxis])
	at := func(x, y int) *float64 { return &sums[x+y*stride[yAxis]] }
	for y := 1; y <= count[yAxis]; y++ {
		for x := 1; x <= count[xAxis]; x++ {
			*at(x, y) += *at(x-1, y) + *at(x, y-1) - *at(x-1, y-1)
			if x < w || y < h {
				continue
			}
			if score := *at(x, y) - *at(x-w, y) - *at(x, y-h) + *at(x-w, y-h); score > best.score {
				best.score = score
				best.combs[xAxis].origin = combs[xAxis].origin + float64(x-w)*combs[xAxis].pitch
				best.combs[yAxis].origin = combs[yAxis].origin + float64(y-h)*combs[yAxis].pitch
			}
		}
	}
	return best
}

// resembles reports whether m's lines lie on l's, over a board's width.
func (l lattice) resembles(m lattice) bool {
	for a, c := range l.combs {
		for _, n := range []float64{0, board.UsualSize} {
			squares := (m.combs[a].origin + n*m.combs[a].pitch - c.origin) / c.pitch
			if math.Abs(squares-math.Round(squares)) > 1.5*seamReach || math.Abs(squares-n) > board.MostSize-board.UsualSize+seamReach {
				return false
			}
		}
	}
	return math.Abs(l.combs[xAxis].pitch/m.combs[xAxis].pitch-1)*board.UsualSize < 1
}

// refined moves both ends of each comb so that its lines run down the middle of
// the seams. The two pitches may part: a window can stretch a board.
func (l lattice) refined(tables [2]edgeTable) lattice {
	const (
		shifts    = 6    // each way
		shiftSize = 0.03 // squares
	)
	for _, a := range axes {
		start, along := l.combs[a], l.combs[a.other()]
		profile := tables[a].profile(along.at(0), along.at(board.UsualSize), nil)
		best := math.Inf(-1)
		for first := -shifts; first <= shifts; first++ {
			for last := -shifts; last <= shifts; last++ {
				c := comb{
					origin: start.origin + float64(first)*shiftSize*start.pitch,
					pitch:  start.pitch * (1 + float64(last-first)*shiftSize/board.UsualSize),
				}
				if fit := c.fit(profile, start.pitch); fit > best {
					best, l.combs[a] = fit, c
				}
			}
		}
	}
	return l
}

// fit sums the edges near the lines between a board's squares, the nearer the
// more. The outermost lines are left out, since a frame would pull them apart.
func (c comb) fit(profile []float32, pitch float64) float64 {
	reach := 1.5 * seamReach * pitch
	var sum float64
	for n := 1.0; n < board.UsualSize; n++ {
		line := c.origin + n*c.pitch
		for u := max(int(line-reach), 0); u <= min(int(line+reach), len(profile)-1); u++ {
			away := (float64(u) + 0.5 - line) / reach
			sum += float64(profile[u]) * max(1-away*away, 0)
		}
	}
	return sum
}
