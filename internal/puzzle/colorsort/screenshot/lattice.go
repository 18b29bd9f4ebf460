package screenshot

import (
	"cmp"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
)

const (
	maxLevels = 10
	// profileRows gives a dozen rows to each cell of the tallest tube.
	profileRows = 120
	// Samples across a tube are sampleSpacing widths apart, and those that look for
	// marks markSpacing.
	sampleSpacing, markSpacing = 0.1, 0.08
	// cellEnd is the share of a cell, at each end, that is not its core. Gaps
	// between balls and the surface of a liquid lie there.
	cellEnd = 0.2
)

// A lattice says where the cells are, in pixels below a tube's rim.
type lattice struct {
	levels int     // up to the fullest tube's top cell
	first  float64 // the top of the lowest cell
	floor  float64 // its bottom: a round base makes that cell longer or shorter
	pitch  float64
	// misfit is the variation in colour within the cells, and cost that within
	// their cores.
	misfit, cost float64
}

// depth returns the y of the middle of a level.
func (l lattice) depth(level int) float64 {
	if level == 0 {
		return l.first + min(l.pitch, l.floor-l.first+1)/2
	}
	return l.first - (float64(level)-halfway)*l.pitch
}

// A profile holds, for rows from rim to base, running sums of how each tube's
// colour differs from the mean of all tubes. What all tubes share, such as rim,
// gloss and base, is thereby gone.
type profile struct {
	rows   int
	scale  float64     // pixels a row
	sums   [][]float32 // by row, then by tube and channel
	energy []float64
	// marks are the moments of upright detail near the axis, such as "?".
	marks [][3]float64
	costs []float32 // spread's results, plus one
}

func newProfile(r *rack) *profile {
	w, h := float64(r.shape.width()), r.shape.height()
	f := &profile{rows: min(h, profileRows)}
	f.scale = float64(h) / float64(f.rows)
	f.sums, f.energy, f.marks = make([][]float32, f.rows+1), make([]float64, f.rows+1), make([][3]float64, f.rows+1)
	f.costs = make([]float32, (f.rows+1)*(f.rows+1))
	f.sums[0] = make([]float32, 3*len(r.tubes))
	colors := make([]rgb, len(r.tubes))
	for row := range f.rows {
		detail := 0
		for t, tube := range r.tubes {
			y := tube.Y + int((float64(row)+halfway)*f.scale)
			colors[t] = r.across(t, y)
			for dx := -2.0; dx <= 2; dx++ {
				if x := round(r.middle(t) + dx*markSpacing*w); r.pic.Inside(x, y) {
					detail += max(int(r.pic.GX[y*r.pic.W+x])-int(r.pic.GY[y*r.pic.W+x]), 0)
				}
			}
		}
		mean := vision.MeanColor(colors)
		f.sums[row+1], f.energy[row+1] = slices.Clone(f.sums[row]), f.energy[row]
		for t, c := range colors {
			for channel := range c {
				d := float32(c[channel]) - float32(mean[channel])
				f.sums[row+1][3*t+channel] += d
				f.energy[row+1] += float64(d * d)
			}
		}
		d, y, m := float64(detail), float64(row)+halfway, f.marks[row]
		f.marks[row+1] = [3]float64{m[0] + d, m[1] + d*y, m[2] + d*y*y}
	}
	return f
}

// across returns the colour of tube t at the picture's row y.
func (r *rack) across(t, y int) rgb {
	var samples [7]rgb
	x, stride := r.middle(t)+halfway, sampleSpacing*float64(r.shape.width())
	for i := range samples {
		samples[i] = r.pic.At(int(x+float64(i-3)*stride), y)
	}
	// If four of seven agree, the median is among them.
	if middle := &samples[3]; max(vision.Step(middle, &samples[2]), vision.Step(middle, &samples[4]), vision.Step(middle, &samples[5])) <= 2 {
		return *middle
	}
	return vision.MedianColor(samples[:])
}

// spread is the squared error of giving each tube one colour from row a to b.
func (f *profile) spread(a, b int) float64 {
	if b <= a {
		return 0
	}
	known := &f.costs[a*(f.rows+1)+b]
	if *known == 0 {
		var explained float32
		upper := f.sums[a]
		for i, sum := range f.sums[b] {
			explained += (sum - upper[i]) * (sum - upper[i])
		}
		*known = float32(max(f.energy[b]-f.energy[a]-float64(explained)/float64(b-a), 0)) + 1
	}
	return float64(*known)
}

// offCentre is negative if the marks from row a to b gather around the middle.
// Where most cells are hidden, the marks are the only sign of the levels.
func (f *profile) offCentre(a, b int) float64 {
	const weight = 150 // makes a row of marks count as a faint change of colour
	m0, m1, m2 := f.marks[b][0]-f.marks[a][0], f.marks[b][1]-f.marks[a][1], f.marks[b][2]-f.marks[a][2]
	middle, length := float64(a+b)/2, float64(b-a)
	return weight * ((m2-2*middle*m1+middle*middle*m0)/(length*length) - m0/12)
}

// floors returns the rows at which the contents may end: near the base, and
// higher up if the tubes are alike below that, as they are on a stem or a stand.
func (f *profile) floors(width float64) []int {
	const (
		run = 3 // rows, since an edge that is a pixel off varies too
		// A base is thickestBase widths thick at most, and usually usualBase.
		usualBase, thickestBase = 0.08, 0.4
		// Rows are alike if they have less than this share of the usual variety.
		sameRows = 1.0 / 16
	)
	usual, base := f.energy[f.rows]/float64(f.rows), max(f.rows-round(usualBase*width/f.scale), 1)
	varied := 0
	for row := f.rows; row > f.rows/2; row-- {
		if varied++; f.energy[row]-f.energy[row-1] <= usual*sameRows {
			varied = 0
		}
		if floor := row + run - 1; varied == run {
			if float64(f.rows-floor)*f.scale < thickestBase*width {
				return []int{floor}
			}
			return []int{base, floor}
		}
	}
	return []int{base}
}

// findLattices returns the best lattice for each number of levels, likeliest
// first. A lattice is good if the colour changes only between its cells.
func findLattices(r *rack) []lattice {
	const (
		// A cell is at least this high, in pixels and in widths, and higher if it has
		// room for a mark.
		thinnestCell, flattestCell, flattestMarked = 5, 0.25, 0.4
		// The marks' period gives the pitch to within this share, and this part of a row.
		periodError, rowError = 0.04, 0.3
		// Two lattices are one if their pitches differ by less than this share.
		samePitch = 0.02
	)
	f := newProfile(r)
	width := float64(r.shape.width())
	floors := f.floors(width)
	finest := max(thinnestCell, flattestCell*width) / f.scale
	found := f.fitAll(floors, finest, float64(f.rows))
	if period, ok := f.markPeriod(max(finest, flattestMarked*width/f.scale)); ok {
		if marked := f.fitAll(floors[:1], period*(1-periodError)-rowError, period*(1+periodError)+rowError); len(marked) > 0 {
			found = slices.DeleteFunc(found, func(l lattice) bool {
				return l.levels == marked[0].levels && math.Abs(l.pitch/marked[0].pitch-1) < samePitch
			})
			found = slices.Insert(found, 0, marked[0])
		}
	}
	return found
}

// markPeriod returns the distance in rows at which the marks repeat, if they do.
func (f *profile) markPeriod(least float64) (float64, bool) {
	detail := make([]float64, f.rows)
	mean := f.marks[f.rows][0] / float64(f.rows)
	for row := range detail {
		// Smoothing hides the strokes within one mark.
		a, b := max(row-int(least/3), 0), min(row+int(least/3)+1, f.rows)
		detail[row] = (f.marks[b][0]-f.marks[a][0])/float64(b-a) - mean
	}
	echo := make([]float64, f.rows/2)
	for lag := range echo {
		for row, d := range detail[lag:] {
			echo[lag] += d * detail[row]
		}
	}
	// An echo must have leastEcho of the full strength. Every multiple of the period
	// has one too, so a later echo must be louder by a margin.
	const leastEcho, louder = 0.25, 1.2
	best := 0
	for lag := int(least) + 1; lag < len(echo)-1; lag++ {
		if echo[lag] > max(echo[lag-1], echo[lag+1], leastEcho*echo[0]) && (best == 0 || echo[lag] > louder*echo[best]) {
			best = lag
		}
	}
	return float64(best), best > 0 && mean > 2*float64(len(f.sums[0]))
}

// fitAll returns lattices with a pitch within bounds, likeliest first.
func (f *profile) fitAll(floors []int, finest, coarsest float64) []lattice {
	var found []lattice
	for levels := 2; levels <= maxLevels; levels++ {
		for _, floor := range floors {
			if l, ok := f.fit(levels, floor, finest, coarsest); ok {
				found = append(found, l)
			}
		}
	}
	// Finer lattices always fit better, so they have to fit much better.
	// A lowest cell of an odd length is less likely too.
	const noiseShare, oddPrice = 0.05, 3
	noise := f.energy[f.rows] * noiseShare
	rank := func(l lattice) float64 {
		odd := (l.floor-l.first)/l.pitch - 1
		return (l.cost + noise) * float64(l.levels+1) * (1 + oddPrice*odd*odd)
	}
	slices.SortStableFunc(found, func(a, b lattice) int { return cmp.Compare(rank(a), rank(b)) })
	return found
}

func (f *profile) fit(levels, floor int, finest, coarsest float64) (lattice, bool) {
	const (
		// A round base makes the lowest cell look this many pitches long.
		shortestLowest, longestLowest = 0.6, 1.55
		// This share of all variety is added to each cost, so that two near-perfect
		// fits compare as equal.
		noiseShare = 1.0 / 300
	)
	noise := f.energy[f.rows] * noiseShare
	var best lattice
	least := math.Inf(1)
	for top := 0; top < floor*2/3; top++ {
		for first := floor - 2; first > top; first-- {
			pitch := float64(first-top) / float64(levels-1)
			lowest := float64(floor-first) / pitch
			if lowest > longestLowest || pitch < finest {
				break
			}
			if lowest < shortestLowest || pitch > coarsest {
				continue
			}
			trim := int(cellEnd*pitch + halfway)
			whole, core := f.spread(0, top)+f.spread(first, floor), f.spread(0, top-trim)+f.spread(first+trim, floor-trim)
			marks := f.offCentre(first, min(first+int(pitch+halfway), f.rows))
			for i, a := 1, top; i < levels; i++ {
				b := top + int(float64(i)*pitch+halfway)
				whole, core, marks, a = whole+f.spread(a, b), core+f.spread(a+trim, b-trim), marks+f.offCentre(a, b), b
			}
			if cost := whole + core + marks; cost < least {
				least = cost
				best = lattice{levels, float64(first)*f.scale - halfway, float64(floor)*f.scale - halfway, pitch * f.scale, whole + noise, core + noise}
			}
		}
	}
	return best, best.levels > 0
}
