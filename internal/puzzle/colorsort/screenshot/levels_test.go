package screenshot

import (
	"slices"
	"testing"

	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot/model"
)

func TestSpotsBecomeCells(t *testing.T) {
	l := levels{first: 30, pitch: 20}
	for name, c := range map[string]struct {
		// spots has the y and the belief of each, over a foot at 100.
		spots [][2]float64
		want  []float64
	}{
		"a base is no cell":           {[][2]float64{{91, 0.7}, {70, 0.9}, {51, 0.9}}, []float64{70, 51}},
		"a missed cell is supplied":   {[][2]float64{{70, 0.99}, {30, 0.99}}, []float64{70, 50, 30}},
		"a weak cell bears others":    {[][2]float64{{70, 0.2}, {50, 0.99}}, []float64{70, 50}},
		"a weak top is left out":      {[][2]float64{{70, 0.9}, {50, 0.3}}, []float64{70}},
		"a glint does not float":      {[][2]float64{{30, 0.8}}, nil},
		"two peaks are a single cell": {[][2]float64{{74, 0.6}, {69, 0.9}}, []float64{69}},
	} {
		r := model.Report{Foot: 100}
		for _, s := range c.spots {
			r.Spots = append(r.Spots, model.Spot{Y: s[0], Belief: s[1]})
		}
		var got []float64
		for _, s := range filled(l.align(r), even) {
			got = append(got, s.Y)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
