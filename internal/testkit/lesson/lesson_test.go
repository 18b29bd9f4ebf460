package lesson

import (
	"reflect"
	"testing"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
)

func TestScenesRepeatAndHoldTheirLabels(t *testing.T) {
	scenes := uint64(12)
	if testing.Short() {
		scenes = 1
	}
	for seed := range scenes {
		scene, err := New(seed)
		again, _ := New(seed)
		if err != nil || !reflect.DeepEqual(scene, again) {
			t.Fatalf("seed %d gives two scenes, or %v", seed, err)
		}
		for i, p := range scene.Places {
			if p.Kind == model.Covered && len(p.Cells) > 0 || p.Kind == model.Open && p.Badge != nil {
				t.Errorf("seed %d: place %d is of kind %d, but has %+v", seed, i, p.Kind, p)
			}
			below := p.Foot
			if scene.Style == model.Poles {
				// Seen from above, a piece reaches lower than the foot of a pole with no base.
				below += p.Width / 2
			}
			for _, c := range p.Cells {
				if c.Y >= below || c.Y < p.Top || c.X < p.X-p.Width/2 || c.X > p.X+p.Width/2 {
					t.Errorf("seed %d: a cell at %v, %v is out of place in %+v", seed, c.X, c.Y, p)
				}
				below = c.Y
			}
		}
	}
}

func TestLotsRepeatAndHoldTheirLabels(t *testing.T) {
	for seed := range uint64(8) {
		lot, err := NewLot(seed)
		again, _ := NewLot(seed)
		if err != nil || !reflect.DeepEqual(lot, again) {
			t.Fatalf("seed %d gives two scenes, or %v", seed, err)
		}
		if size := lot.Board.Size; len(lot.Roles) != size[0]*size[1] || !lot.Target.In(lot.Board.Squares()) {
			t.Errorf("seed %d: %d roles and the target %v on a board of %v", seed, len(lot.Roles), lot.Target, size)
		}
	}
}
