package main

import (
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
	"github.com/unstuck/unstuck/internal/testkit/easel"
	"github.com/unstuck/unstuck/internal/testkit/lesson"
	"github.com/unstuck/unstuck/internal/vision"
)

// train.py repeats these sizes, and the fields of box and tubeLabel.
const (
	windowColumns, windowRows = 192, 224
	maxBoxes, maxCells        = 32, 10
	tubesPerScene             = 8
	// absent stands for a row that a tube does not have.
	absent = -1000
)

// A box is a place in the pixels of a window. Unused ones are zero.
type box struct{ X, Y, Width, Height float32 }

// finderExample cuts a window from a scene, mostly where the board is.
func finderExample(r easel.Dice, pic *vision.Picture, scene lesson.Scene) (window []uint8, boxes [maxBoxes]box) {
	step := math.Sqrt(float64(pic.W*pic.H) / (model.FinderPixels * r.Between(0.6, 1.4)))
	x, y := r.Between(0, float64(pic.W)), r.Between(0, float64(pic.H))
	if len(scene.Places) > 0 && r.Chance(0.88) {
		a, b := easel.Pick(r, scene.Places...), easel.Pick(r, scene.Places...)
		x, y = (a.X+b.X)/2, (a.Top+b.Foot)/2+r.Between(-30, 30)
	}
	start := func(middle, length float64, limit int) float64 {
		return max(min(middle-length/2, float64(limit)-length), 0)
	}
	frame := model.Frame{StepX: step * r.Between(0.93, 1.07), StepY: step, Columns: windowColumns, Rows: windowRows}
	frame.Left, frame.Top = start(x, windowColumns*frame.StepX, pic.W), start(y, windowRows*step, pic.H)
	count := 0
	for _, p := range scene.Places {
		if p.Kind != model.Nothing && count < maxBoxes {
			boxes[count] = box{
				X: float32((p.X - frame.Left) / frame.StepX), Y: float32(((p.Top+p.Foot)/2 - frame.Top) / step),
				Width: float32(p.Width / frame.StepX), Height: float32((p.Foot - p.Top) / step),
			}
			count++
		}
	}
	return frame.View(pic), boxes
}

// A tubeLabel is a place in the pixels of its own view.
type tubeLabel struct {
	Kind, Style, Short, Pitch, Top, Foot, Badge, Peep, Axis float32
	CellY, CellX, Hidden                                    [maxCells]float32
}

// inspectorExamples returns views of some of a scene's places, and of a few spots
// where there is none, as far off as the finder might put them.
func inspectorExamples(r easel.Dice, pic *vision.Picture, scene lesson.Scene) (views []uint8, labels []tubeLabel) {
	width, length := r.Between(15, 50), r.Between(60, 180)
	if len(scene.Places) > 0 {
		width, length = easel.Pick(r, scene.Places...).Width, 0
		for _, p := range scene.Places {
			length = max(length, p.Foot-p.Top)
		}
	}
	width, length = width*math.Exp(0.07*r.NormFloat64()), length*math.Exp(0.035*r.NormFloat64())
	places := slices.Clone(scene.Places)
	r.Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
	// Obstacles are rare, so they come first.
	slices.SortStableFunc(places, func(a, b lesson.Place) int { return int(b.Kind - a.Kind) })
	for i := range tubesPerScene {
		p := emptySpot(r, pic, scene.Places, width, length)
		if len(scene.Decoys) > 0 && r.Chance(0.7) {
			p = easel.Pick(r, scene.Decoys...)
		}
		switch {
		case len(places) == 0 || i > 5 && r.Chance(0.4):
		case i < 2 || len(places) <= tubesPerScene:
			p = places[i%len(places)]
		default:
			p = places[len(places)+1-i]
		}
		frame := model.TubeFrame(p.X+0.05*width*r.NormFloat64(), p.Foot+0.017*length*r.NormFloat64(), width, length)
		views, labels = append(views, frame.View(pic)...), append(labels, newTubeLabel(p, scene.Style, frame))
	}
	return views, labels
}

// emptySpot returns a place with nothing there, often in line with a row.
func emptySpot(r easel.Dice, pic *vision.Picture, places []lesson.Place, width, length float64) lesson.Place {
	for range 50 {
		spot := lesson.Place{X: r.Between(0, float64(pic.W)), Foot: r.Between(length/2, float64(pic.H))}
		if len(places) > 0 && r.Chance(0.4) {
			spot.Foot = easel.Pick(r, places...).Foot
		}
		if !slices.ContainsFunc(places, func(p lesson.Place) bool {
			return math.Abs(p.X-spot.X) < 0.7*width && math.Abs(p.Foot-spot.Foot) < 0.6*length
		}) {
			return spot
		}
	}
	return lesson.Place{X: -width}
}

func newTubeLabel(p lesson.Place, style model.Style, frame model.Frame) tubeLabel {
	row := func(y float64) float32 { return float32((y - frame.Top) / frame.StepY) }
	column := func(x float64) float32 { return float32((x - frame.Left) / frame.StepX) }
	label := tubeLabel{
		Kind: float32(p.Kind), Style: float32(style), Pitch: float32(max(p.Pitch/frame.StepY, 1)),
		Top: row(p.Top), Foot: row(p.Foot), Badge: absent, Peep: absent, Axis: column(p.X),
	}
	if p.Short {
		label.Short = 1
	}
	if p.Badge != nil {
		label.Badge = row(p.Badge.Y)
	}
	if p.Peep != nil {
		label.Peep = row(p.Peep.Y)
	}
	for i := range maxCells {
		label.CellY[i] = absent
		if i < len(p.Cells) {
			label.CellY[i], label.CellX[i] = row(p.Cells[i].Y), column(p.Cells[i].X)
			if p.Cells[i].Hidden {
				label.Hidden[i] = 1
			}
		}
	}
	return label
}
