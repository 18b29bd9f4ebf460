package screenshot

import (
	"context"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
)

// A search looks for the board in one copy of a picture.
type search struct {
	ctx context.Context
	pic *picture
	// best may be nil, or come from a coarser copy.
	best *guess
	// seen has the racks that were read, as found and as completed.
	seen, completed []*rack
}

// run tries the likeliest and cheapest readings first, until one is sure.
func (s *search) run() {
	seeds := findSeeds(s.pic, clearEdge)
	first := min(len(seeds), 1)
	steps := []func(){
		func() { s.readTubes(seeds[:first], clearEdge) },
		func() { s.readPoles(poleThresholds[:2]) },
		func() { s.readTubes(seeds[first:], clearEdge) },
		func() { s.readPoles(poleThresholds[2:]) },
		func() { s.readAroundCurtains(seeds) },
		func() { s.readTubes(findSeeds(s.pic, faintEdge), faintEdge) },
	}
	// Once large tubes or poles have been found, a finer copy serves only to see
	// them better, and the first three steps do that.
	if found := s.best; found != nil && found.boardLike() && found.area >= ampleArea*found.pic.factor*found.pic.factor {
		steps = steps[:3]
	}
	for _, step := range steps {
		if s.over() {
			return
		}
		step()
	}
}

func (s *search) over() bool { return s.ctx.Err() != nil || s.best != nil && s.best.sure() }

// offer keeps g, which may be nil, if it is the best so far.
func (s *search) offer(g *guess) {
	if g != nil && g.beats(s.best) {
		s.best = g
	}
}

// readTubes finds all tubes that look like each seed's, and reads them.
func (s *search) readTubes(seeds []seed, threshold uint8) {
	for _, sd := range seeds {
		if s.over() {
			return
		}
		shape := traceOutline(s.pic, sd, threshold)
		if shape == nil || s.best != nil && s.best.dwarfs(shape.width()*shape.height()*s.pic.factor*s.pic.factor) {
			continue
		}
		found := arrange(s.pic, shape, shape.findAll(s.pic))
		if found == nil || slices.ContainsFunc(s.seen, found.same) {
			continue
		}
		r := found.completed()
		s.seen, s.completed = append(s.seen, found), append(s.completed, r)
		g := interpret(r)
		if g == nil {
			continue
		}
		g.locate(s.pic, r.layout())
		if doubt := r.doubt(); !doubt.IsZero() {
			g.tubeDoubt = doubt
		} else if g.tubeDoubt.IsZero() && slices.ContainsFunc(s.completed, r.within) {
			g.tubeDoubt = say.New("screenshot.stray_tube")
		}
		s.offer(g)
	}
}

// readAroundCurtains starts afresh, without the seeds' boxes that are curtains.
func (s *search) readAroundCurtains(seeds []seed) {
	if s.pic.veil(seeds); s.pic.veiled != nil {
		s.seen, s.completed = nil, nil
		s.readTubes(findSeeds(s.pic, clearEdge), clearEdge)
		s.pic.veiled = nil
	}
}

// poleThresholds are those of the masks in which poles are looked for, the
// likeliest first. A low one keeps faint poles, and a high one loses shadows
// and patterns.
var poleThresholds = []uint8{12, 22, 36, 7, 56}

// readPoles reads the picture as nuts or hoops.
func (s *search) readPoles(thresholds []uint8) {
	for _, threshold := range thresholds {
		if s.over() {
			return
		}
		mask := s.pic.foreground(threshold)
		rows := s.pic.findPoles(mask)
		poles := slices.Concat(rows...)
		if len(poles) >= minTubes && len(poles) <= maxTubes && slices.ContainsFunc(poles, (*pole).isBare) && !slices.ContainsFunc(poles, s.pic.inGlass) {
			s.offer(newStand(s.pic, rows).read(mask))
		}
	}
}
