package rules

import (
	"cmp"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
)

const (
	// frameReach is how far outside its squares a board's frame may be, in squares.
	frameReach = 0.45
	// frameStep is the faintest step in colour that is taken for a frame.
	frameStep = 6
	// frameGaps is the share of a frame that may be missing: the exit, in the
	// smallest board, and a little more.
	frameGaps = 0.28
	// crossingGaps is the share of an edge through a row that may be missing, as
	// between buttons.
	crossingGaps = 0.2
)

// atPictureEdge reports whether the picture ends at a grid line.
func (s *survey) atPictureEdge(a axis, line int) bool {
	c := s.combs[a]
	return c.at(float64(line)-faceMargin) <= 0 || c.at(float64(line)+faceMargin) >= s.extent(a)
}

// A side is one of an area's four.
type side struct {
	axis axis
	// outward is -1 for the left or the top, and 1 for the right or the bottom.
	outward int
}

var (
	left, right = side{xAxis, -1}, side{xAxis, 1}
	top, bottom = side{yAxis, -1}, side{yAxis, 1}
	sides       = []side{top, left, bottom, right}
)

// line returns the grid line that a side of r lies on.
func (r area) line(of side) int {
	if of.outward < 0 {
		return r.first[of.axis]
	}
	return r.end[of.axis]
}

// allows reports whether r is surveyed, and shares a smallest board's worth with
// the window in which the lattice was found.
func (s *survey) allows(r area) bool {
	for _, a := range axes {
		if r.end[a] > s.end[a] || min(r.end[a], board.UsualSize)-max(r.first[a], 0) < board.LeastSize {
			return false
		}
	}
	return true
}

// A stretch is where a straight edge is looked for: between two positions across
// an axis, in squares, and along all the squares from first to end.
type stretch struct {
	axis       axis
	from, to   float64
	first, end int
	spared     float64
}

// edgeOn is straightEdge for a stretch. Areas share most of theirs.
func (s *survey) edgeOn(st stretch) int {
	step, ok := s.edges[st]
	if !ok {
		step = s.straightEdge(st.axis, st.from, st.to, s.combs[st.axis.other()].samplePoints(st.first, st.end), st.spared)
		s.edges[st] = step
	}
	return step
}

// framed reports whether each side of r has a straight edge, or the picture's end.
func (s *survey) framed(r area) bool {
	for _, on := range sides {
		along, line := on.axis.other(), float64(r.line(on))
		inner, outer := line-float64(on.outward)*seamReach, line+float64(on.outward)*frameReach
		frame := stretch{on.axis, min(inner, outer), max(inner, outer), r.first[along], r.end[along], frameGaps}
		if !s.atPictureEdge(on.axis, r.line(on)) && s.edgeOn(frame) < frameStep {
			return false
		}
	}
	return true
}

// standsAlone reports whether r, which has no frame, is marked out by its blocks:
// some reach each side, and beyond that side there is nothing.
func (s *survey) standsAlone(r area) bool {
	for _, on := range sides {
		along, line := on.axis.other(), r.line(on)
		if line > s.end[on.axis] {
			return false
		}
		if s.atPictureEdge(on.axis, line) {
			continue
		}
		reached := stretch{on.axis, float64(line) - seamReach, float64(line) + seamReach, r.first[along], r.end[along], 1 - 0.5/board.UsualSize}
		next := float64(line) + float64(on.outward)/2
		beyond := stretch{along, float64(r.first[along]) + 0.5, float64(r.end[along]) - 0.5, int(math.Floor(next)), int(math.Floor(next)) + 1, 0}
		if s.edgeOn(reached) < plainSeam || s.edgeOn(beyond) >= plainSeam {
			return false
		}
	}
	return true
}

// crossed reports whether a straight edge runs through the faces of a whole row
// or column of r. That is the true frame, or the edge of a panel, so r reaches
// out of the board.
func (s *survey) crossed(r area) bool {
	for _, a := range axes {
		for n := r.first[a]; n < r.end[a]; n++ {
			faces := stretch{a, float64(n) + faceMargin, float64(n+1) - faceMargin, r.first[a.other()], r.end[a.other()], crossingGaps}
			if s.edgeOn(faces) > plainSeam {
				return true
			}
		}
	}
	return false
}

// mostAreas bounds the work on a tiled floor, where every area is framed.
const mostAreas = 32

// framedAreas returns the areas that a board could fill: the square ones first,
// and the larger before the smaller.
func (s *survey) framedAreas() []area {
	var areas []area
	for first := range s.squares() {
		for size := range (area{square{board.LeastSize, board.LeastSize}, square{board.MostSize + 1, board.MostSize + 1}}).squares() {
			r := area{first, square{first[0] + size[0], first[1] + size[1]}}
			if s.allows(r) && s.framed(r) && !s.crossed(r) {
				areas = append(areas, r)
			}
		}
	}
	oblong := func(r area) int { return min(max(r.size(xAxis)-r.size(yAxis), r.size(yAxis)-r.size(xAxis)), 1) }
	slices.SortStableFunc(areas, func(a, b area) int {
		return cmp.Or(oblong(a)-oblong(b), b.size(xAxis)*b.size(yAxis)-a.size(xAxis)*a.size(yAxis))
	})
	return areas[:min(len(areas), mostAreas)]
}
