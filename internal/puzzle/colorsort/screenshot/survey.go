package screenshot

import (
	"context"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
	"github.com/unstuck/unstuck/internal/vision"
)

// A survey is the places of a board as the model sees them, in one copy of the
// picture.
type survey struct {
	pic     *picture
	reports []model.Report
	// width is that of a usual tube, and length that of the longest.
	width, length float64
	// unsettled says that a place may have been left out or made up.
	unsettled bool
}

const (
	// A box of the finder's is believed above likelyBox. Others are inspected only
	// if they line up with those.
	likelyBox = 0.5
	// A belief in a place that is between these two is a doubt.
	unlikelyPlace, likelyPlace = 0.42, 0.55
	ghostDiscount              = 0.8
	// sureBelief is one that the inspector seldom has in what is not there.
	sureBelief = 0.8
	// The finder needs tubes of finderWidth pixels, and the inspector of inspectorWidth.
	finderWidth, inspectorWidth = 11, 24
)

// newSurvey returns nil if the model sees no board.
func newSurvey(ctx context.Context, photo *vision.Photo) *survey {
	size := photo.Size()
	whole := area{0, 0, float64(size.X), float64(size.Y)}
	boxes := findBoard(ctx, photo, whole)
	if len(boxes) == 0 {
		return nil
	}
	if width, length := usualSize(boxes); width < finderWidth*whole.step() {
		// Room is left for a row and some tubes that the first look missed.
		near := around(boxes, 4*width, 1.5*length).within(whole)
		if closer := findBoard(ctx, photo, near); len(closer) > 0 {
			boxes = closer
		}
	}
	width, _ := usualSize(boxes)
	factor := boundedFactor(photo, width/inspectorWidth)
	s := &survey{pic: newPicture(photo, factor)}
	for i := range boxes {
		boxes[i] = boxes[i].Scaled(1 / float64(factor))
	}
	s.inspect(ctx, append(boxes, vacancies(boxes, s.pic)...))
	if s.dropButtons(); len(s.reports) < minTubes || len(s.reports) > maxTubes {
		return nil
	}
	return s
}

// boundedFactor returns the factor nearest to the one wanted whose copy is no coarser
// than the rules' first, and not too large to work on.
func boundedFactor(photo *vision.Photo, wanted float64) int {
	const maxPixels = 4 * workPixels
	return min(max(int(wanted), photo.FactorFor(maxPixels)), photo.FactorFor(workPixels))
}

// An area is a part of the screenshot, in its pixels.
type area struct{ left, top, right, foot float64 }

func around(boxes []model.Box, aside, above float64) area {
	a := area{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
	for _, b := range boxes {
		a = area{min(a.left, b.X-aside), min(a.top, b.Top-above), max(a.right, b.X+aside), max(a.foot, b.Foot+above)}
	}
	return a
}

func (a area) within(b area) area {
	return area{max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.foot, b.foot)}
}

// step is the screenshot's pixels to one of the finder's view of the area.
func (a area) step() float64 {
	return math.Sqrt((a.right - a.left) * (a.foot - a.top) / model.FinderPixels)
}

// findBoard returns the boxes of the largest board in an area. An advert may
// show a smaller one.
func findBoard(ctx context.Context, photo *vision.Photo, a area) []model.Box {
	factor := boundedFactor(photo, a.step())
	f := float64(factor)
	boxes := model.Find(ctx, photo.Shrink(factor), a.left/f, a.top/f, (a.right-a.left)/f, (a.foot-a.top)/f)
	boxes = withoutGaps(boxes)
	var board []model.Box
	best := 0.0
	for _, leader := range boxes {
		if leader.Belief < likelyBox {
			break
		}
		family, size := familyOf(leader, boxes), 0.0
		for _, b := range family {
			size += b.Belief * b.Width * b.Length()
		}
		if len(family) >= 2 && size > best {
			board, best = family, size
		}
	}
	for i := range board {
		board[i] = board[i].Scaled(f)
	}
	return board
}

// withoutGaps leaves out the boxes that are only the gap between two likelier ones,
// whose walls they share.
func withoutGaps(boxes []model.Box) []model.Box {
	// Such a box's middle is within touching widths of theirs, and its belief lower by lead.
	const touching, lead = 1.2, 0.2
	return slices.DeleteFunc(slices.Clone(boxes), func(b model.Box) bool {
		walled := func(side float64) bool {
			return slices.ContainsFunc(boxes, func(other model.Box) bool {
				aside := side * (other.X - b.X)
				return other.Belief > b.Belief+lead && aside > 0 && aside < touching*other.Width && math.Abs(other.Foot-b.Foot) < other.Length()/2
			})
		}
		return walled(-1) && walled(1)
	})
}

// familyOf returns the boxes that stand with the leader, as tubes of one board do.
func familyOf(leader model.Box, boxes []model.Box) []model.Box {
	const (
		// Widths differ by perspective, and a bare pole's is only a guess.
		widthRatio = 1.45
		// Neighbours are within this many widths aside.
		farthest = 7
	)
	family := []model.Box{leader}
	for i := 0; i < len(family); i++ {
		member := family[i]
		for _, b := range boxes {
			rise := math.Abs(b.Foot - member.Foot)
			inRow := rise < leader.Length()/4
			near := math.Abs(b.X-member.X) < farthest*leader.Width && rise < widestRowPitch*max(leader.Length(), member.Length())
			alike := max(b.Width/leader.Width, leader.Width/b.Width) < widthRatio && (inRow || 3*b.Length() > leader.Length())
			if near && alike && member.Belief >= likelyBox && (inRow || b.Belief >= likelyBox/2) && !slices.Contains(family, b) {
				family = append(family, b)
			}
		}
	}
	return family
}

// usualSize returns the width of most boxes, and the length of the longest.
func usualSize(boxes []model.Box) (width, length float64) {
	// Lengths within this share of the longest are one length, measured roughly.
	const sameLength = 0.93
	var widths, lengths []float64
	for _, b := range boxes {
		if b.Belief >= likelyBox {
			widths, lengths = append(widths, b.Width), append(lengths, b.Length())
		}
	}
	longest := slices.Max(lengths)
	return vision.Quantile(widths, median), vision.Quantile(slices.DeleteFunc(lengths, func(l float64) bool { return l < sameLength*longest }), median)
}

// vacancies returns the places at which the finder may have missed a faint tube:
// in the gaps of rows, after the last tube, and beside rows that are out of line.
func vacancies(boxes []model.Box, pic *picture) []model.Box {
	width, length := usualSize(boxes)
	var places []place
	for _, b := range boxes {
		// A row of nothing but stubs is most likely buttons.
		tallBeside := func(other model.Box) bool {
			return other.Length() > buttonShare*length && math.Abs(other.Foot-b.Foot) < length/2
		}
		if b.Belief >= likelyBox && slices.ContainsFunc(boxes, tallBeside) {
			places = append(places, place{x: b.X, width: width, foot: round(b.Foot)})
		}
	}
	l := newLayout(places, width, length)
	var found []model.Box
	// A layout with a hole is itself a reason to believe in a tube.
	belief := likelyBox / 2
	if l.regular() {
		belief = 0
	}
	add := func(x float64, foot int) {
		b := model.Box{Belief: belief, X: x, Width: width, Top: float64(foot) - length, Foot: float64(foot)}
		if x > -width/3 && x < float64(pic.W)+width/3 && !slices.ContainsFunc(boxes, b.Overlaps) && !slices.ContainsFunc(found, b.Overlaps) {
			found = append(found, b)
		}
	}
	if add(l.next().x, l.next().foot); l.regular() {
		return found
	}
	for _, row := range l.rows {
		spacing, last := min(l.spacing(row), l.spacing(nil)), row[len(row)-1]
		add(row[0].x-spacing, row[0].foot)
		add(last.x+spacing, last.foot)
		for i, p := range row[1:] {
			steps := round((p.x - row[i].x) / spacing)
			for step := 1; step < steps; step++ {
				add(row[i].x+(p.x-row[i].x)*float64(step)/float64(steps), p.foot)
			}
		}
	}
	return found
}

// inspect keeps the reports on the boxes in which the inspector sees something.
func (s *survey) inspect(ctx context.Context, boxes []model.Box) {
	s.width, s.length = usualSize(boxes)
	var frames []model.Frame
	for _, b := range boxes {
		frames = append(frames, model.TubeFrame(b.X, b.Foot, s.width, s.length))
	}
	for i, r := range model.Inspect(ctx, s.pic.Picture, frames) {
		if r.Kind == model.Covered || r.Kind == model.Spoilt || r.Kind == model.Nothing {
			r.Top, r.Foot = boxes[i].Top, boxes[i].Foot
		}
		// The two networks vote on whether there is a place, the inspector twice.
		belief := (boxes[i].Belief + 2*(1-r.KindBeliefs[model.Nothing])) / 3
		switch r.Kind {
		case model.Unbought:
			// Backgrounds have ghosts of their own, and leaving one out does no harm.
			belief = min(ghostDiscount*belief, boxes[i].Belief)
		case model.Spoilt:
			// The finder is not taught to find a tube that is mostly lost.
			belief = max(belief, r.KindBeliefs[model.Spoilt])
		default:
		}
		if belief >= likelyPlace && r.Kind != model.Nothing {
			s.reports = append(s.reports, r)
		} else if belief > unlikelyPlace && !s.isStub(r) && r.KindBeliefs[model.Open] > r.KindBeliefs[model.Unbought] {
			// A tube that is for sale changes no solution, but one that is open does.
			s.unsettled = true
		}
	}
}

// buttonShare is the length of a button or a one-cell tube, at most, as a share of
// the longest tube's.
const buttonShare = 0.62

func (s *survey) isStub(r model.Report) bool { return r.Foot-r.Top < buttonShare*s.length }

// dropButtons leaves out the rows that have nothing but stubs which may be
// buttons, unless that is one stub, below the rest and as close as they are.
func (s *survey) dropButtons() {
	likeButton := func(p place) bool {
		r := s.reports[p.tube]
		return r.Kind == model.Unbought || s.isStub(r) && r.KindBeliefs[model.Open] < sureBelief
	}
	l := s.layout()
	var kept []model.Report
	for i, row := range l.rows {
		above := layout{rows: l.rows[:i], width: l.width, height: l.height}
		follows := i > 0 && len(row) == 1 && len(kept) == len(above.places()) &&
			above.leavesRowAt(float64(row[0].foot-l.rows[i-1][0].foot)) && above.with(row[0]).regular()
		if follows || !all(row, likeButton) {
			for _, p := range row {
				kept = append(kept, s.reports[p.tube])
			}
		}
	}
	s.reports = kept
}

// layout has a place for each report, with its index for a tube.
func (s *survey) layout() layout {
	var places []place
	for i, r := range s.reports {
		places = append(places, place{x: r.X, width: s.width, foot: round(r.Foot), tube: i})
	}
	return newLayout(places, s.width, s.length)
}
