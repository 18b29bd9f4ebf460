package model_test

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
	"github.com/unstuck/unstuck/internal/testkit/lesson"
	"github.com/unstuck/unstuck/internal/vision"
)

// This fails if the weights, the layers here and the views of the trainer no
// longer belong together. Its seeds are not among those trained on.
func TestNetworksKnowTheirLessons(t *testing.T) {
	const firstSeed = 9_000_000
	scenes := uint64(12)
	if testing.Short() {
		scenes = 1
	}
	var places, found, counted int
	for seed := range scenes {
		scene, err := lesson.New(firstSeed + seed)
		if err != nil {
			t.Fatal(err)
		}
		open := slices.DeleteFunc(scene.Places, func(p lesson.Place) bool { return p.Kind != model.Open })
		if len(open) == 0 {
			continue
		}
		pic, length := vision.NewPhoto(scene.Image).Shrink(1), 0.0
		for _, p := range open {
			length = max(length, p.Foot-p.Top)
		}
		var frames []model.Frame
		for _, p := range open {
			frames = append(frames, model.TubeFrame(p.X, p.Foot, p.Width, length))
		}
		boxes := model.Find(t.Context(), pic, 0, 0, float64(pic.W), float64(pic.H))
		for i, r := range model.Inspect(t.Context(), pic, frames) {
			p := open[i]
			if places++; slices.ContainsFunc(boxes, func(b model.Box) bool {
				return b.Belief > 0.5 && math.Abs(b.X-p.X) < p.Width/4 && math.Abs(b.Foot-p.Foot) < length/10
			}) {
				found++
			}
			spots := slices.DeleteFunc(r.Spots, func(s model.Spot) bool { return s.Belief < 0.5 })
			if slices.EqualFunc(spots, p.Cells, func(s model.Spot, c lesson.Cell) bool { return math.Abs(s.Y-c.Y) < p.Pitch/3 }) {
				counted++
			}
		}
	}
	if places == 0 || 5*found < 4*places || 5*counted < 4*places {
		t.Errorf("of %d tubes, %d were found and %d had the right cells", places, found, counted)
	}
}

func TestNetworksStopWithTheContext(t *testing.T) {
	scene, err := lesson.New(1)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	pic := vision.NewPhoto(scene.Image).Shrink(1)
	if boxes := model.Find(ctx, pic, 0, 0, float64(pic.W), float64(pic.H)); boxes != nil {
		t.Errorf("found %v", boxes)
	}
	if reports := model.Inspect(ctx, pic, []model.Frame{model.TubeFrame(50, 200, 30, 120)}); reports != nil {
		t.Errorf("reported %v", reports)
	}
}
