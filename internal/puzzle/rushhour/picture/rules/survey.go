package rules

import (
	"image"
	"iter"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/vision"
)

// A square is a column and a row of a lattice, indexed by axis.
type square [2]int

func (s square) moved(a axis, n int) square {
	s[a] += n
	return s
}

func (s square) point() image.Point { return image.Pt(s[xAxis], s[yAxis]) }

// An area is the squares from first up to, but not including, end.
type area struct{ first, end square }

func (r area) size(a axis) int { return r.end[a] - r.first[a] }

func (r area) rectangle() image.Rectangle { return image.Rectangle{r.first.point(), r.end.point()} }

func (r area) has(s square) bool { return s.point().In(r.rectangle()) }

// squares yields them in reading order.
func (r area) squares() iter.Seq[square] {
	return func(yield func(square) bool) {
		for y := r.first[yAxis]; y < r.end[yAxis]; y++ {
			for x := r.first[xAxis]; x < r.end[xAxis]; x++ {
				if !yield(square{x, y}) {
					return
				}
			}
		}
	}
}

// A survey is what the picture shows in and between the squares of a lattice,
// as far as any board around its origin could reach.
type survey struct {
	pic   *vision.Picture
	combs [2]comb
	area
	faces [surveySize][surveySize]face
	edges map[stretch]int
}

// The lattice's window may miss a sparse board by a few squares, so the survey
// starts before it.
const (
	surveyMargin = board.MostSize - board.UsualSize + 1
	surveySize   = board.UsualSize + 2*surveyMargin
)

func (s *survey) face(at square) *face { return &s.faces[at[0]+surveyMargin][at[1]+surveyMargin] }

// A face is what one square shows.
type face struct {
	color vision.Lab
	// redness is how much of it has the colour that games give the target, from
	// 0 to 1.
	redness float64
	// seams are the steps in colour towards the next square, by each gauge and on
	// each axis.
	seams [len(gauges)][2]int
}

// A gauge is one way to measure a seam. Lengths are in squares.
type gauge struct {
	// band is how far from the grid line the seam may be.
	band float64
	// margin is left out at both ends of the seam, where corners are rounded.
	margin float64
	// spared is the share of the rest that may show no edge.
	spared float64
}

// gauges are tried in this order.
var gauges = [...]gauge{
	// Most games: past seamReach by what the lattice may be off, and long enough
	// that an ornament does not count.
	{band: 0.18, margin: 0.17, spared: 0.2},
	// Cars, whose windows would pass for seams a little way off the line.
	{band: 0.06, margin: 0.17, spared: 0.2},
	// Blocks with round ends, which meet only in the middle.
	{band: 0.18, margin: faceMargin, spared: 0.5},
}

const (
	// samplesAcross is how many points are sampled each way on a face, and along
	// a seam.
	samplesAcross = 7
	// blurWidth is half the width over which a scaled edge is spread, in squares.
	blurWidth = 0.03
)

func newSurvey(pic *vision.Picture, grid board.Grid) *survey {
	s := &survey{pic: pic, edges: map[stretch]int{}}
	for _, a := range axes {
		s.combs[a] = comb{grid.Origin[a], grid.Pitch[a]}
		s.first[a], s.end[a] = -surveyMargin, board.UsualSize+surveyMargin
		for s.size(a) > 0 && s.combs[a].at(float64(s.first[a])+faceMargin) < 0 {
			s.first[a]++
		}
		for s.size(a) > 0 && s.combs[a].at(float64(s.end[a])-faceMargin) > s.extent(a) {
			s.end[a]--
		}
	}
	for at := range s.squares() {
		*s.face(at) = s.measure(at)
	}
	return s
}

// window is the squares in which a lattice was found.
var window = area{end: square{board.UsualSize, board.UsualSize}}

// leastTints are those of the floor, a block and the target.
const leastTints = 3

// tints counts the unlike colours of the window's squares. Graph paper has every
// frame that could be asked for, and too few of these.
func (s *survey) tints() int {
	var seen []vision.Lab
	for at := range window.squares() {
		if s.has(at) && nearest(s.face(at).color, seen) > alike {
			seen = append(seen, s.face(at).color)
		}
	}
	return len(seen)
}

// extent returns the picture's size in pixels.
func (s *survey) extent(a axis) int { return [2]int{s.pic.W, s.pic.H}[a] }

// pixel returns the colour at u across axis a and v along it.
func (s *survey) pixel(a axis, u, v int) vision.RGB {
	if a == yAxis {
		u, v = v, u
	}
	return s.pic.At(u, v)
}

// samplePoints returns evenly spread pixels over the faces from first to end.
func (c comb) samplePoints(first, end int) []int { return c.pointsWithin(first, end, faceMargin) }

func (c comb) pointsWithin(first, end int, margin float64) []int {
	points := make([]int, 0, (end-first)*samplesAcross)
	for n := first; n < end; n++ {
		for i := range samplesAcross {
			points = append(points, c.at(float64(n)+margin+(1-2*margin)*float64(i)/(samplesAcross-1)))
		}
	}
	return points
}

func (s *survey) measure(at square) face {
	var f face
	var points [2][]int
	for _, a := range axes {
		points[a] = s.combs[a].samplePoints(at[a], at[a]+1)
	}
	samples := make([]vision.RGB, 0, samplesAcross*samplesAcross)
	for _, y := range points[yAxis] {
		for _, x := range points[xAxis] {
			samples = append(samples, s.pic.At(x, y))
			f.redness += redness(s.pic.At(x, y)) / float64(cap(samples))
		}
	}
	f.color = vision.MedianColor(samples).Lab()
	for _, a := range axes {
		line := float64(at[a] + 1)
		for i, g := range gauges {
			along := s.combs[a.other()].pointsWithin(at[a.other()], at[a.other()]+1, g.margin)
			f.seams[i][a] = s.straightEdge(a, line-g.band, line+g.band, along, g.spared)
		}
	}
	return f
}

// straightEdge returns the strongest step in colour, on any line between from
// and to, that all but the share spared of the points show. Asking many points
// of one line to agree tells an edge from grain and ornament.
func (s *survey) straightEdge(a axis, from, to float64, points []int, spared float64) int {
	c := s.combs[a]
	blur := max(int(blurWidth*c.pitch+0.5), 1)
	steps := make([]int, len(points))
	strongest := 0
	for u := c.at(from); u <= c.at(to); u++ {
		for i, v := range points {
			before, after := s.pixel(a, u-blur, v), s.pixel(a, u+blur, v)
			steps[i] = vision.Step(&before, &after)
		}
		strongest = max(strongest, vision.Quantile(steps, spared))
	}
	return strongest
}
