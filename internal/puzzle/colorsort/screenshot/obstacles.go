package screenshot

import (
	"image"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
)

// The walls of an unbought tube have at most ghostContrast of the contrast of the
// others. On a patterned background they may seem to have up to dimContrast.
const ghostContrast, dimContrast = 0.45, 0.62

// A signTest is the least step at the edges of a padlock, and how many times the
// boldest step in the background beside it that must be.
type signTest struct{ step, times int }

// What passes only for a faintSign may be a padlock, or the background.
var plainSign, faintSign = signTest{50, 2}, signTest{18, 1}

// addUnbought adds the extra tube that a game sells, if the place after the last
// tube has part of one, with a padlock on it or much fainter than the rest.
func (r *rack) addUnbought() {
	l := r.layout()
	next := l.next()
	at, w := r.corner(next), r.shape.width()
	if at.X+w >= r.pic.W-1 || !l.with(next).regular() {
		return
	}
	// A short tube's rim and base are no sign, and only its foot can be compared.
	top, shape, margin := at.Y+r.shape.height()/4, r.shape, 3+w/10
	if left, right := r.wallTops(at); min(left, right) > top && min(left, right) < next.foot-w/2 {
		top, shape = min(left, right)+margin, r.shape.foot(0)
	}
	boldest := 0.0
	for dx := -2; dx <= 2; dx++ {
		_, left := r.pic.cover(shape.left, at.Add(image.Pt(dx, 0)), image.Point{}, true, 0)
		_, right := r.pic.cover(shape.right, at.Add(image.Pt(dx, 0)), image.Point{}, true, 0)
		boldest = max(boldest, left, right)
	}
	faded := boldest < ghostContrast*r.rimStrength(r.tubes[len(r.tubes)-1]) && r.partAt(at, l)
	if (faded || r.bearsSign(round(next.x), top, next.foot-margin, plainSign)) && r.standsClear(next) {
		next.unbought = true
		r.others = append(r.others, next)
	}
}

// standsClear reports whether the foot of a place has the same background as
// that of the first tube of its row, and so is not under a button or a finger.
func (r *rack) standsClear(p place) bool {
	first := r.eachRow()[len(r.rows)-1][0]
	w, level := float64(r.shape.width()), first.Y+r.shape.height()
	below := func(x float64) rgb { return r.pic.colorOf(x, float64(level)+3+w/10, w, 1) }
	own, usual := below(p.x), below(float64(first.X)+w/2)
	return vision.Step(&own, &usual) < boldStep && abs(p.foot-level) <= r.shape.levelSlack()
}

// bearsSign reports whether an empty tube has something on its axis between two
// rows, such as a padlock, that is much bolder than the background around it.
func (r *rack) bearsSign(x, top, bottom int, least signTest) bool {
	// A sign has a top and a bottom at least this many pixels apart, and a
	// horizon behind the tube has one edge.
	const shortestSign = 5
	aside := r.shape.width() / 10
	boldest := func(x int) (second, first int) {
		across := func(y int) rgb {
			return vision.MedianColor([]rgb{r.pic.At(x-aside, y), r.pic.At(x, y), r.pic.At(x+aside, y)})
		}
		var steps []int
		for y := top; y < bottom; y++ {
			above, below := across(y-2), across(y+2)
			steps = append(steps, vision.Step(&above, &below))
			if earlier := len(steps) - shortestSign; earlier > 0 {
				second = max(second, min(steps[len(steps)-1], slices.Max(steps[:earlier])))
			}
			first = max(first, steps[len(steps)-1])
		}
		return second, first
	}
	away := int(r.clearance())
	sign, _ := boldest(x)
	_, left := boldest(x - away)
	_, right := boldest(x + away)
	return sign > least.step && sign > least.times*max(left, right)
}

// markObstacles looks for the tubes that are unlike the rest. The last one, if
// it is empty, is the tube that the game sells. For any other, the player is
// asked what it is.
func (g *grid) markObstacles(result *guess) {
	places := result.layout.places()
	cluttered, clad := g.clutteredTubes(result), g.cladTubes()
	slotted := g.showsSlots(result.counts)
	trailing, free := true, result.free()
	for i, p := range slices.Backward(places) {
		if t := p.tube; t != noTube {
			locked, faded := result.counts[t] == 0 && g.signed(t, plainSign) && !slotted, result.counts[t] == 0 && g.faded(t, result.counts, ghostContrast)
			dim := trailing && result.counts[t] == 0 && g.faded(t, result.counts, dimContrast)
			result.maybeForSale = result.maybeForSale || trailing && result.counts[t] == 0 && (g.signed(t, faintSign) || g.hasFaintestRim(t))
			// A level always leaves the player a tube's worth of free space.
			free -= result.sizes[t]
			places[i].unbought = trailing && free >= result.height && g.standsClear(p) && (faded || locked && !g.showsColor(t, result.groups))
			places[i].unnamed = !places[i].unbought && (clad[t] || result.balanced && (locked || faded || dim || cluttered[t]))
		}
		trailing = trailing && places[i].unbought
	}
	result.layout = newLayout(places, result.layout.width, result.layout.height)
}

// signed reports whether the empty tube t bears a sign.
func (g *grid) signed(t int, least signTest) bool {
	w, tube := g.shape.width(), g.tubes[t]
	// A neck and a round base have edges of their own.
	top := tube.Y + tube.drop + max((g.shape.height()-tube.drop)/4, w*3/4)
	return g.bearsSign(tube.X+w/2, top, tube.Y+int(g.floor)-w/2, least)
}

// showsSlots reports whether the game marks its free cells, which could pass for signs:
// there are tubes with some cells and two or more free, and all have such marks.
func (g *grid) showsSlots(counts []int) bool {
	found := false
	for t, n := range counts {
		if n == 0 || n > slices.Max(counts)-2 {
			continue
		}
		free := g.cells[t][n]
		if found = g.bearsSign(round(free.x), round(free.y-g.pitch), round(free.y), faintSign); !found {
			break
		}
	}
	return found
}

// showsColor reports whether an empty tube's sign has one of the board's vivid
// colours, as a tag that admits only that colour has.
func (g *grid) showsColor(t int, groups []group) bool {
	for y := g.tubes[t].Y; y < g.tubes[t].Y+g.shape.height(); y += 2 {
		c := g.pic.colorOf(g.middle(t), float64(y), float64(g.shape.width())/5, 2).Lab()
		if c.Chroma() > dullChroma && slices.ContainsFunc(groups, func(o group) bool { return c.Distance(o.center) < distinctShades }) {
			return true
		}
	}
	return false
}

// faded reports whether an empty tube has less than a share of the contrast of
// the others in its row.
func (g *grid) faded(t int, counts []int, contrast float64) bool {
	// Only above their contents can tubes be compared, by this many pitches.
	const aboveContents = 0.3
	strength := func(tube int, below float64) float64 {
		total := 0.0
		for _, pt := range slices.Concat(g.shape.left, g.shape.right) {
			at := pt.Add(g.tubes[tube].Point)
			if float64(pt.Y) < below && pt.Y > g.shape.width()/5+g.tubes[t].drop && g.pic.Inside(at.X, at.Y) {
				total += float64(slices.Max(g.pic.GX[at.Y*g.pic.W+at.X-1:][:3]))
			}
		}
		return total
	}
	alone := g.rows[len(g.rows)-1] == 1 && t == len(g.tubes)-1
	brighter, others := 0, 0
	for other, tube := range g.tubes {
		// The background, and so the contrast, may change from row to row.
		if other == t || 2*abs(tube.Y-g.tubes[t].Y) > g.shape.height() && !alone {
			continue
		}
		free := g.first - (float64(counts[other]-1)+aboveContents)*g.pitch - 1
		if strength(other, free) == 0 {
			continue // it is full to its rim
		}
		if others++; strength(t, free) < contrast*strength(other, free) {
			if brighter++; counts[other] == 0 {
				return true
			}
		}
	}
	return 3*brighter > 2*others
}

// hasFaintestRim reports whether a tube's rim is as much fainter than every other as a
// ghost's is. That is a mere hint, since contents that reach a rim make it bolder.
func (g *grid) hasFaintestRim(t int) bool {
	own := g.rimStrength(g.tubes[t])
	return all(g.tubes, func(other match) bool { return other == g.tubes[t] || own < ghostContrast*g.rimStrength(other) })
}

// clutteredTubes says which tubes have a cell with something on it, such as a
// key, a chain or a tag, that the other cells of its colour and its level lack.
func (g *grid) clutteredTubes(result *guess) map[int]bool {
	const (
		// The samples cover this share of a cell each way, which fits inside a ball.
		reach, samplesAcross = 0.3, 9
		// moreInk is the share of a cell that the smallest key or tag covers.
		moreInk = 0.09
		// A step counts as ink more and more from faintInk, which is bolder than shading,
		// to fullInk. With one threshold, an icon near it would come and go.
		faintInk, fullInk = 40, 100
		// The ink of one icon varies by this factor with where the samples fall.
		inkNoise = 1.5
	)
	ink := func(c cell) float64 {
		rx, ry, inked := reach*min(float64(g.shape.width()), g.pitch), reach*g.pitch, 0.0
		if c.level == result.counts[c.tube]-1 {
			c.y, ry = c.y+ry/4, ry*3/4 // clear of the surface
		}
		if c.level == 0 {
			rx, ry = rx*2/3, ry*2/3 // clear of a round base
		}
		offset := func(n int) float64 { return float64(2*n)/(samplesAcross-1) - 1 }
		for i := range samplesAcross {
			var column [samplesAcross]rgb
			for j := range column {
				column[j] = g.pic.At(round(c.x+rx*offset(i)), round(c.y+ry*offset(j)))
			}
			// A streak of gloss runs the length of a column, and is no ink.
			usual := vision.MedianColor(column[:])
			for _, p := range column {
				inked += min(max(float64(vision.Step(&p, &usual)-faintInk)/(fullInk-faintInk), 0), 1)
			}
		}
		return inked / (samplesAcross * samplesAcross)
	}
	groups := append(slices.Clone(result.groups), group{cells: result.hidden})
	inks, atLevel := map[cell]float64{}, make([][]float64, g.levels)
	for _, shade := range groups {
		for _, c := range shade.cells {
			inks[c] = ink(c)
			atLevel[c.level] = append(atLevel[c.level], inks[c])
		}
	}
	found := map[int]bool{}
	for _, shade := range groups {
		for _, c := range shade.cells {
			usual := vision.Quantile(atLevel[c.level], median)
			for _, other := range shade.cells {
				if other.tube != c.tube {
					usual = max(usual, inks[other])
				}
			}
			if inks[c] > inkNoise*usual+moreInk && !c.lifted && !shade.inOneTube() {
				found[c.tube] = true
			}
		}
		for _, c := range g.oddIcons(shade) {
			found[c.tube] = true
		}
	}
	return found
}

// oddIcons returns the cells whose icon is unlike any other of their colour,
// while those are all alike.
func (g *grid) oddIcons(shade group) []cell {
	const (
		// Cells are compared in batches, to bound the work.
		batch = 8
		// Specks and bubbles are never trueCopy alike.
		oddIcon, trueCopy = 0.5, 0.88
	)
	// A round base distorts the lowest cells.
	cells := slices.DeleteFunc(slices.Clone(shade.cells), func(c cell) bool { return c.level == 0 || c.lifted })
	if !all(cells, cell.showsIcon) {
		return nil
	}
	var odd []cell
	for cells := range slices.Chunk(cells, batch) {
		var loners []cell
		copies := 0
		for i, likeness := range g.pic.iconLikenesses(cells, min(g.pitch, float64(g.shape.width()))) {
			if likeness[i] = 0; slices.Max(likeness) < oddIcon {
				loners = append(loners, cells[i])
			} else if slices.Max(likeness) > trueCopy {
				copies++
			}
		}
		if len(loners) == 1 && copies == len(cells)-1 && copies > 0 {
			odd = append(odd, loners...)
		}
	}
	return odd
}

func (g group) inOneTube() bool {
	return all(g.cells, func(c cell) bool { return c.tube == g.cells[0].tube })
}

// cladTubes says which tubes have something around them, such as ice, clay or a
// collar: on both sides, at some height, a colour that the others have not.
func (g *grid) cladTubes() map[int]bool {
	// The sides are sampled this far outside the walls, in widths and pixels.
	const outside, blur = 0.06, 2
	w, h := float64(g.shape.width()), float64(g.shape.height())
	found, mask, first := map[int]bool{}, g.pic.foreground(coverThresholds[0]), 0
	distance := w/2 + outside*w + blur
	for _, row := range g.eachRow() {
		streaks := map[int]int{}
		lowestRim := slices.MaxFunc(row, func(a, b match) int { return a.drop - b.drop }).drop
		for depth := float64(lowestRim) + w/2; depth < h && len(row) >= minTubes && distance <= g.clearance+blur; depth += w / 4 {
			odd := g.oddOnBothSides(first, len(row), depth, distance, mask)
			for t := first; t < first+len(row); t++ {
				// Something in the background may pass by at a height or two.
				if streaks[t]++; !slices.Contains(odd, t) {
					streaks[t] = 0
				} else if streaks[t] > 2 {
					found[t] = true
				}
			}
		}
		first += len(row)
	}
	return found
}

// oddOnBothSides returns those of n tubes from first on whose surroundings, at a
// depth and a distance, are foreground and unlike those of most.
func (g *grid) oddOnBothSides(first, n int, depth, distance float64, mask *vision.Mask) []int {
	sides := make([][2]rgb, n)
	var samples []rgb
	for i := range sides {
		for j, side := range []float64{-distance, distance} {
			sides[i][j] = g.pic.colorOf(g.middle(first+i)+side, float64(g.tubes[first+i].Y)+depth, 0, float64(g.shape.width())/4)
		}
		samples = append(samples, sides[i][:]...)
	}
	usual := vision.MedianColor(samples)
	var odd []int
	for i, pair := range sides {
		x, y := g.middle(first+i), g.tubes[first+i].Y+int(depth)
		left, right := pair[0], pair[1]
		between := slices.ContainsFunc(g.others, func(p place) bool { return math.Abs(p.x-x) < 2*p.width && abs(p.foot-y) < g.shape.height() })
		if min(vision.Step(&left, &usual), vision.Step(&right, &usual)) > boldStep && vision.Step(&left, &right) < boldStep &&
			mask.At(round(x-distance), y) && mask.At(round(x+distance), y) && !between {
			odd = append(odd, first+i)
		}
	}
	return odd
}
