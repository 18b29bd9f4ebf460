package vision

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"
)

// scene paints rectangles of one colour on a background that drifts from dark
// at the top to light at the bottom.
func scene(things ...image.Rectangle) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 200, 120))
	for y := range 120 {
		draw.Draw(img, image.Rect(0, y, 200, y+1), image.NewUniform(color.Gray{uint8(40 + y)}), image.Point{}, draw.Src)
	}
	for _, r := range things {
		draw.Draw(img, r, image.NewUniform(color.RGBA{220, 40, 40, 255}), image.Point{}, draw.Src)
	}
	return img
}

func TestForegroundIsThingsButNotLines(t *testing.T) {
	img := scene(image.Rect(30, 20, 60, 90), image.Rect(100, 0, 101, 120))
	// A soft edge lets the flood into the thing.
	for x := range 30 {
		mix := func(from, to int) uint8 { return uint8(from + (to-from)*x/30) }
		draw.Draw(img, image.Rect(60+x, 80, 61+x, 85), image.NewUniform(color.RGBA{mix(220, 122), mix(40, 122), mix(40, 122), 255}), image.Point{}, draw.Src)
	}
	mask := NewPhoto(img).Shrink(1).Foreground(12)
	for at, want := range map[image.Point]bool{{45, 40}: true, {10, 5}: false, {10, 115}: false, {100, 60}: false, {150, 60}: false} {
		if mask.At(at.X, at.Y) != want {
			t.Errorf("%v: want %v", at, want)
		}
	}
}

func TestFiguresIgnoreShadowsAndPartAtWaists(t *testing.T) {
	shadow, neck := image.Rect(10, 60, 40, 80), image.Rect(126, 50, 135, 53)
	things := []image.Rectangle{image.Rect(40, 20, 61, 80), image.Rect(120, 10, 141, 50), image.Rect(120, 53, 141, 100)}
	figures := NewPhoto(scene(append(things, shadow, neck)...)).Shrink(1).Foreground(12).Figures()
	for _, r := range things {
		// The mask is a pixel larger all round, and a waist may go to either part.
		if !slices.ContainsFunc(figures, func(f Figure) bool {
			return math.Abs(f.Axis-float64(r.Min.X+10)) <= 1 && abs(f.Start-r.Min.Y) <= 2 && abs(f.End-r.Max.Y) <= 3 && slices.Max(f.Widths) <= float64(r.Dx()+4)
		}) {
			t.Errorf("no figure for %v in %v", r, figures)
		}
	}
}
