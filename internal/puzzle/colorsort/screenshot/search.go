package screenshot

import (
	"context"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
)

// A search looks for the board by the rules, in one copy of a picture.
type search struct {
	ctx context.Context
	pic *picture
	// steps are those still to take, the likeliest and cheapest first.
	steps []func()
	// best may be nil, or come from a coarser copy.
	best *guess
	// seen has the racks that were read, as found and as completed.
	seen, completed []*rack
}

// quickSteps is how many of the steps are likely to succeed, and cheap.
const quickSteps = 3

func newSearch(ctx context.Context, pic *picture, best *guess) *search {
	s := &search{ctx: ctx, pic: pic, best: best}
	seeds := findSeeds(pic, clearEdge)
	first := min(len(seeds), 1)
	s.steps = []func(){
		func() { s.readTubes(seeds[:first], clearEdge) },
		func() { s.readPoles(poleThresholds[:2]) },
		func() { s.readTubes(seeds[first:], clearEdge) },
		func() { s.readPoles(poleThresholds[2:]) },
		func() { s.readAroundCurtains(seeds) },
		func() { s.readTubes(findSeeds(pic, faintEdge), faintEdge) },
	}
	// Once large tubes or poles have been found, a finer copy serves only to see
	// them better, and the quick steps do that.
	if best != nil && best.boardLike() && best.area >= ampleArea*best.pic.factor*best.pic.factor {
		s.steps = s.steps[:quickSteps]
	}
	return s
}

// run takes up to so many more steps, until a guess is sure.
func (s *search) run(steps int) {
	for ; steps > 0 && len(s.steps) > 0 && !s.over(); steps-- {
		s.steps[0]()
		s.steps = s.steps[1:]
	}
}

// finish takes the remaining steps, and then looks in a finer copy if that may help.
func (s *search) finish(photo *vision.Photo) *guess {
	s.run(len(s.steps))
	coarse, fine := s.pic.factor, (s.pic.factor+1)/2
	if s.over() || fine == coarse || s.best != nil && s.best.cellDoubt.IsZero() && s.best.area > ampleArea*coarse*coarse {
		return s.best
	}
	closer := newSearch(s.ctx, newPicture(photo, fine), s.best)
	closer.run(len(closer.steps))
	return closer.best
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
