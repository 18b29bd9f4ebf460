package rules

import (
	"cmp"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/vision"
)

// A patch is squares that no seam parts: a block, a wall or some of the floor.
type patch struct {
	squares []square
	bounds  area
	color   vision.Lab
}

// straight reports whether p has the shape of a block or a wall.
func (p patch) straight() bool {
	return min(p.bounds.size(xAxis), p.bounds.size(yAxis)) == 1 && len(p.squares) <= board.LongestBlock
}

// axis returns the way that a block slides.
func (p patch) axis() axis {
	if p.bounds.size(yAxis) > 1 {
		return yAxis
	}
	return xAxis
}

// A layout is the blocks and the walls of a board, each in reading order.
type layout struct {
	area
	blocks, walls []patch
	// unclear are the squares that are neither plainly floor nor plainly not.
	unclear []square
}

func (l layout) same(m layout) bool {
	samePatch := func(p, q patch) bool { return p.bounds == q.bounds }
	return slices.EqualFunc(l.blocks, m.blocks, samePatch) && slices.EqualFunc(l.walls, m.walls, samePatch)
}

// A parting says how strongly a square is parted from the next on an axis.
type parting func(at square, a axis) int

// partings returns the ways to part squares, the most trusted first. Seams part
// blocks that have outlines or gaps, whatever their colours.
func (s *survey) partings() []parting {
	var all []parting
	for i := range gauges {
		all = append(all, func(at square, a axis) int { return s.face(at).seams[i][a] })
	}
	return append(all, s.byColors)
}

// byColors parts blocks in a game that draws its grid over them, and so has to
// give neighbours different colours.
func (s *survey) byColors(at square, a axis) int {
	const stepsPerUnit = 2 // puts a distance in CIELAB on the scale of a seam
	return int(stepsPerUnit * s.face(at).color.Distance(s.face(at.moved(a, 1)).color))
}

// seamLimits are the strengths from which a seam is taken to part two squares.
// No one value suits both wood grain and hairlines, so all are tried.
var seamLimits = []int{5, 7, 9, 12, 15, 19, 24, 30, 37, 46, 57, 70, 86, 105}

// A poll is the layouts that the seam limits give, with the votes of each.
type poll struct {
	layout
	votes int
	// rival is the next layout, if it has any votes.
	rival      layout
	rivalVotes int
}

// poll lays r out at each seam limit. Where seams are clearly stronger than
// grain, a long run of limits gives the same layout.
func (s *survey) poll(r area, parted parting) poll {
	var tally []poll
	for _, limit := range seamLimits {
		l, ok := s.layOut(r, s.patches(r, parted, limit))
		if !ok {
			continue
		}
		if i := slices.IndexFunc(tally, func(p poll) bool { return p.same(l) }); i >= 0 {
			tally[i].votes++
		} else {
			tally = append(tally, poll{layout: l, votes: 1})
		}
	}
	tally = append(tally, poll{}, poll{})
	slices.SortStableFunc(tally, func(a, b poll) int { return cmp.Compare(b.votes, a.votes) })
	tally[0].rival, tally[0].rivalVotes = tally[1].layout, tally[1].votes
	return tally[0]
}

// patches floods r from each square, up to the partings that reach limit.
func (s *survey) patches(r area, parted parting, limit int) []patch {
	var all []patch
	var seen [board.MostSize][board.MostSize]bool
	visit := func(at square) (first bool) {
		mark := &seen[at[0]-r.first[0]][at[1]-r.first[1]]
		first, *mark = !*mark, true
		return first
	}
	for start := range r.squares() {
		if !visit(start) {
			continue
		}
		p := patch{squares: []square{start}, bounds: area{start, start}}
		for i := 0; i < len(p.squares); i++ {
			at := p.squares[i]
			p.color = p.color.Plus(s.face(at).color)
			for _, a := range axes {
				p.bounds.first[a], p.bounds.end[a] = min(p.bounds.first[a], at[a]), max(p.bounds.end[a], at[a]+1)
				if next := at.moved(a, 1); r.has(next) && parted(at, a) < limit && visit(next) {
					p.squares = append(p.squares, next)
				}
				if before := at.moved(a, -1); r.has(before) && parted(before, a) < limit && visit(before) {
					p.squares = append(p.squares, before)
				}
			}
		}
		p.color = p.color.Times(1 / float64(len(p.squares)))
		all = append(all, p)
	}
	return all
}

// Distances between colours, in CIELAB.
const (
	// alike is how far apart two patches of one material may be.
	alike = 8
	// mostFloorSpread is how much a painted floor may vary. More means that
	// blocks or an advert have run into it.
	mostFloorSpread = 36
	// clearlyApart is how many times the floor's tolerance a piece must be from it
	// to be beyond doubt.
	clearlyApart = 1.3
)

// layOut sorts patches into floor, blocks and walls, or reports that they make
// no board.
func (s *survey) layOut(r area, patches []patch) (layout, bool) {
	floor := s.plainFloor(patches)
	if len(floor) == 0 {
		return layout{}, false
	}
	farthest := func(from vision.Lab) vision.Lab {
		return slices.MaxFunc(floor, func(c, d vision.Lab) int { return cmp.Compare(c.Distance(from), d.Distance(from)) })
	}
	extreme := farthest(floor[0])
	spread := extreme.Distance(farthest(extreme))
	if spread > mostFloorSpread {
		return layout{}, false
	}
	// A floor that varies where it is known may vary further where it is not.
	tolerance := alike + spread/3
	l := layout{area: r}
	var bare []square
	for _, p := range patches {
		away := nearest(p.color, floor)
		switch {
		case !p.straight() || away < tolerance:
			bare = append(bare, p.squares...)
			continue
		case len(p.squares) == 1:
			l.walls = append(l.walls, p)
		default:
			l.blocks = append(l.blocks, p)
		}
		if away < clearlyApart*tolerance {
			l.unclear = append(l.unclear, p.squares...)
		}
	}
	if !l.plausible() {
		return layout{}, false
	}
	l.unclear = append(l.unclear, s.oddlyParted(bare)...)
	return l, true
}

// plausible reports whether a game could have this layout. One whose blocks all
// lie one way is more likely a row of tubes or buttons.
func (l layout) plausible() bool {
	crossed := slices.ContainsFunc(l.blocks, func(b patch) bool { return b.axis() != l.blocks[0].axis() })
	return crossed && len(l.blocks) >= board.LeastBlocks && 2*len(l.walls) <= len(l.blocks) && !l.splitsBlock()
}

const (
	// plainSeam is a step in colour that no painted floor has by chance.
	plainSeam = 30
	// tileVariety is how many times the faintest of a floor's joints the others are.
	tileVariety = 4
)

// oddlyParted returns the floor squares with a seam between them that the rest
// of the floor lacks. Tiles would all have one, so this is the outline of a block
// or a panel in the floor's colour.
func (s *survey) oddlyParted(floor []square) []square {
	type joint struct {
		squares []square
		seam    int
	}
	var joints []joint
	faintest := math.MaxInt
	for _, at := range floor {
		for _, a := range axes {
			if next := at.moved(a, 1); slices.Contains(floor, next) {
				seam := s.face(at).seams[0][a]
				joints, faintest = append(joints, joint{[]square{at, next}, seam}), min(faintest, seam)
			}
		}
	}
	var odd []square
	for _, j := range joints {
		if j.seam > max(plainSeam, tileVariety*faintest) {
			odd = append(odd, j.squares...)
		}
	}
	return odd
}

// plainFloor returns the colours of squares that can only be floor: those of
// patches that are not straight. On a crowded or a tiled board there are none,
// and the floor is the commonest colour of the lone squares.
func (s *survey) plainFloor(patches []patch) []vision.Lab {
	var open, lone []vision.Lab
	for _, p := range patches {
		if len(p.squares) == 1 {
			lone = append(lone, p.color)
		} else if !p.straight() {
			for _, at := range p.squares {
				open = append(open, s.face(at).color)
			}
		}
	}
	if len(open) > 0 {
		return open
	}
	var commonest []vision.Lab
	for _, c := range lone {
		group := slices.DeleteFunc(slices.Clone(lone), func(d vision.Lab) bool { return c.Distance(d) > alike })
		if len(group) > len(commonest) {
			commonest = group
		}
	}
	return commonest
}

// splitsBlock reports whether a wall looks like a block. Games mark their fixed
// blocks, so that is a part of a block, cut off by its grain or by the area.
func (l layout) splitsBlock() bool {
	return slices.ContainsFunc(l.walls, func(wall patch) bool {
		return slices.ContainsFunc(l.blocks, func(b patch) bool { return b.color.Distance(wall.color) < alike/2 })
	})
}

func nearest(c vision.Lab, others []vision.Lab) float64 {
	least := math.Inf(1)
	for _, d := range others {
		least = min(least, c.Distance(d))
	}
	return least
}
