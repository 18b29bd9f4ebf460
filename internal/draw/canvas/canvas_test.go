package canvas

import (
	"bytes"
	"image/color"
	"math"
	"slices"
	"testing"
	"unicode"

	"github.com/unstuck/unstuck/internal/palette"
)

var black, white = Hex(0x000000), Hex(0xffffff)

// ink returns the area that white covers on a black canvas.
func ink(c *Canvas) float64 {
	sum := 0.0
	for _, index := range c.pix {
		sum += float64(c.colors.entries[index].G) / 0xff
	}
	return sum
}

func TestShapesCoverTheirArea(t *testing.T) {
	for name, tc := range map[string]struct {
		draw func(*Canvas)
		area float64
	}{
		"rect":       {func(c *Canvas) { c.Rect(Rect{10, 10, 30, 20}, white) }, 600},
		"faded":      {func(c *Canvas) { c.Rect(Rect{10, 10, 30, 20}, Fade(white, 0.5)) }, 300},
		"off canvas": {func(c *Canvas) { c.Circle(Pt(0, 0), 40, white) }, math.Pi * 400},
		"circle":     {func(c *Canvas) { c.Circle(Pt(100, 100), 20.5, white) }, math.Pi * 20.5 * 20.5},
		"cup":        {func(c *Canvas) { c.Cup(Rect{10, 10, 40, 60}, 0, 99, white) }, 1600 + math.Pi*200},
		"ring":       {func(c *Canvas) { c.Ring(Pt(100, 100), 50, 6, white) }, 2 * math.Pi * 50 * 6},
		"triangle":   {func(c *Canvas) { c.Polygon([]Point{{5, 5}, {95, 20}, {5, 65}}, white) }, 2700},
		"cut off":    {func(c *Canvas) { c.Polygon([]Point{{-50, -50}, {50, -50}, {50, 50}, {-50, 50}}, white) }, 2500},
		"line":       {func(c *Canvas) { c.Line([]Point{{20, 20}, {50, 60}, {110, 140}}, 10, white) }, 1500 + math.Pi*25},
		"arrow":      {func(c *Canvas) { c.Arrow([]Point{{20, 100}, {150, 100}}, 10, white) }, 1000 + 600 + math.Pi*25/2},
		"clipped":    {func(c *Canvas) { c.Clipped(Rect{0, 0, 50, 200}, func() { c.Circle(Pt(50, 50), 30, white) }) }, math.Pi * 450},
	} {
		c := New(200, 200, black)
		tc.draw(c)
		if got := ink(c); math.Abs(got-tc.area) > tc.area*0.02 {
			t.Errorf("%s covers %.0f pixels, want %.0f", name, got, tc.area)
		}
		c.Release()
	}
}

func TestEdgesAreSmooth(t *testing.T) {
	c := New(50, 50, black)
	c.Circle(Pt(25, 25), 20, white)
	if n := len(c.Image().Palette); n != full+1 {
		t.Errorf("a disc has %d shades, want %d", n, full+1)
	}
}

func TestAFullPaletteKeepsReservedColorsAndItsLastEntry(t *testing.T) {
	c := New(100, 100, black)
	kept := Hex(0x123456)
	c.Reserve(kept)
	for i := range uint32(2000) {
		c.Circle(Pt(float64(i%100), float64(i/20)), 9, Hex(i*0x9e3779))
	}
	c.Rect(Rect{0, 0, 1, 1}, kept)
	if img := c.Image(); len(img.Palette) != maxColors || img.At(0, 0) != color.Color(kept) {
		t.Errorf("the palette has %d entries and shows %v for %v", len(img.Palette), img.At(0, 0), kept)
	}
}

func TestSpriteDrawsOnceAndCopies(t *testing.T) {
	direct, copied, calls := New(90, 30, black), New(90, 30, black), 0
	for i := range 3 {
		r := Rect{float64(30 * i), 0, 30, 30}
		direct.Circle(r.Center(), 12, white)
		copied.Sprite("disc", r, func() {
			calls++
			copied.Circle(r.Center(), 12, white)
		})
	}
	if calls != 1 || !bytes.Equal(direct.pix, copied.pix) {
		t.Errorf("the sprite was drawn %d times, or its copies differ", calls)
	}
}

func TestLabelIsCentredAndFits(t *testing.T) {
	c := New(100, 100, black)
	c.Label("HH", Pt(50, 50), c.Fit("HH", 80, 60), white)
	var xs, ys []int
	for i, index := range c.pix {
		if index != 0 {
			xs, ys = append(xs, i%100), append(ys, i/100)
		}
	}
	left, right, top, bottom := slices.Min(xs), slices.Max(xs), slices.Min(ys), slices.Max(ys)
	if right-left > 60 || right-left < 45 || math.Abs(float64(left+right-99)) > 2 || math.Abs(float64(top+bottom-99)) > 2 {
		t.Errorf("the label spans %d to %d across and %d to %d down", left, right, top, bottom)
	}
}

func TestTheFontHasEveryLabel(t *testing.T) {
	for r := range rune(0x600) {
		if !unicode.IsGraphic(r) {
			continue
		}
		for _, name := range []string{string(r), string([]rune{r, r, r})} {
			for _, letter := range palette.Labels([]string{name})[name] {
				if !HasGlyph(letter) {
					t.Errorf("%q gets a label with %q, which the font lacks", name, letter)
				}
			}
		}
	}
	if HasGlyph('红') {
		t.Error("HasGlyph claims a character that the font lacks")
	}
}

func TestCut(t *testing.T) {
	path := []Point{{0, 0}, {10, 0}, {10, 10}}
	if got, want := Cut(path, 5, 15), []Point{{5, 0}, {10, 0}, {10, 5}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := Cut(path, 30, 40); !slices.Equal(got, path[2:]) {
		t.Errorf("past the end, got %v", got)
	}
}
