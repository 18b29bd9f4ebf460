package screenshot

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver/colorsort"
)

const plainText = "red blue yellow\nblue red red\nyellow yellow blue\n* * *"

func plainColors() map[string]color.RGBA {
	return map[string]color.RGBA{"red": {0xcc, 0, 0, 0xff}, "blue": {0, 0x33, 0xcc, 0xff}, "yellow": {0xff, 0xcc, 0, 0xff}}
}

// plainBoard draws plainText as small and as simply as a game could.
func plainBoard() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 170, 120))
	paint := func(r image.Rectangle, c color.Color) {
		draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	paint(img.Rect, color.Black)
	for t, tube := range strings.Split(plainText, "\n") {
		glass := image.Rect(10+40*t, 15, 38+40*t, 101)
		paint(glass, color.White)
		paint(glass.Inset(2), color.Black)
		for i, name := range strings.Fields(tube) {
			if c, ok := plainColors()[name]; ok {
				paint(image.Rect(glass.Min.X+2, 27+24*i, glass.Max.X-2, 51+24*i), c)
			}
		}
	}
	return img
}

func encodePNG(tb testing.TB, img image.Image) []byte {
	tb.Helper()
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		tb.Fatal(err)
	}
	return out.Bytes()
}

// plainFiles returns plainBoard in files that decode to each type of image.
func plainFiles(tb testing.TB) map[string][]byte {
	tb.Helper()
	src := plainBoard()
	as := func(dst draw.Image) draw.Image {
		draw.Draw(dst, src.Rect, src, image.Point{}, draw.Src)
		return dst
	}
	translucent := as(image.NewNRGBA(src.Rect))
	translucent.Set(0, 0, color.Transparent)
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, src, nil); err != nil {
		tb.Fatal(err)
	}
	files := map[string][]byte{
		"png": encodePNG(tb, src), "translucent png": encodePNG(tb, translucent),
		"16-bit png":   encodePNG(tb, as(image.NewRGBA64(src.Rect))),
		"paletted png": encodePNG(tb, as(image.NewPaletted(src.Rect, palette.WebSafe))),
		"jpeg":         photo.Bytes(),
	}
	for _, name := range []string{"lossy.webp", "lossless.webp"} {
		data, err := os.ReadFile("../../../vision/testdata/" + name)
		if err != nil {
			tb.Fatal(err)
		}
		files[name] = data
	}
	return files
}

func TestFormats(t *testing.T) {
	want, err := colorsort.Parse(plainText)
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range plainFiles(t) {
		got, err := readFile(file)
		if err != nil || !got.sure() || got.Draft.String() != want.String() || !slices.Equal(got.Rows, []int{4}) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
		if !vision.IsImage(file[:12]) {
			t.Errorf("%s is not recognised", name)
		}
		for colorName, c := range plainColors() {
			seen := got.Colors[colorName]
			if vision.Step(&rgb{c.R, c.G, c.B}, &rgb{seen[0], seen[1], seen[2]}) > 6 {
				t.Errorf("%s: %s is %v, want %v", name, colorName, seen, c)
			}
		}
	}
}

func TestStandsAreNotCells(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 170, 150))
	draw.Draw(img, img.Rect, plainBoard(), image.Point{}, draw.Src)
	for x := 14; x < 170; x += 40 {
		draw.Draw(img, image.Rect(x, 101, x+20, 122), image.White, image.Point{}, draw.Src)
	}
	if got, err := readImage(img); err != nil || !got.sure() || got.Draft.Height != 3 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBlankIsNoBoard(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {1, 30_000}, {30_000, 2}, {24, 24}, {30, 20_000}, {600, 600}} {
		if _, err := readFile(encodePNG(t, image.NewGray(image.Rectangle{Max: size}))); !errors.Is(err, puzzle.ErrNotMine) {
			t.Errorf("%v: got %v", size, err)
		}
	}
}

// checkReading tests what every reading promises, sure or not.
func checkReading(t interface{ Errorf(string, ...any) }, r reading) {
	if _, err := colorsort.New(r.Draft); r.sure() && err != nil {
		t.Errorf("sure of an invalid board: %v", err)
	}
	tubes := 0
	for _, n := range r.Rows {
		tubes += n
	}
	if tubes != len(r.Draft.Tubes) {
		t.Errorf("rows %v for %d tubes", r.Rows, len(r.Draft.Tubes))
	}
	for _, tube := range r.Draft.Tubes {
		for _, name := range tube.Colors {
			if _, ok := r.Colors[name]; !ok && name != colorsort.Hidden || len(tube.Colors) > max(r.Draft.Height, tube.Size) {
				t.Errorf("tube %v does not fit height %d and colours %v", tube, r.Draft.Height, r.Colors)
			}
		}
	}
	for _, c := range r.Draft.Suspects {
		if c.Tube >= len(r.Draft.Tubes) || c.Level >= max(r.Draft.Height, r.Draft.Tubes[c.Tube].Size) {
			t.Errorf("suspect %v is off the board", c)
		}
	}
}

// deface crops plainBoard by the first four bytes, and draws a rectangle on it
// for each further seven.
func deface(edits []byte) image.Image {
	img := plainBoard()
	if len(edits) < 4 {
		return img
	}
	for e := edits[4:]; len(e) >= 7; e = e[7:] {
		r := image.Rect(int(e[0]), int(e[1]), int(e[0])+int(e[2]), int(e[1])+int(e[3]))
		draw.Draw(img, r, image.NewUniform(color.RGBA{e[4], e[5], e[6], 0xff}), image.Point{}, draw.Src)
	}
	return img.SubImage(image.Rect(int(edits[0]%50), int(edits[1]%50), 170-int(edits[2]%50), 120-int(edits[3]%50)))
}

func TestDefacedBoards(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if r, err := readImage(deface(rapid.SliceOfN(rapid.Byte(), 4, 60).Draw(t, "edits"))); err == nil {
			checkReading(t, r)
		}
	})
}

// FuzzPixels reaches the reader's stages, which few mutated files would.
func FuzzPixels(f *testing.F) {
	f.Add([]byte{9, 14, 11, 18, 50, 30, 20, 20, 0, 200, 0})
	f.Fuzz(func(t *testing.T, edits []byte) {
		if r, err := readImage(deface(edits)); err == nil {
			checkReading(t, r)
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, file := range plainFiles(f) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if r, err := readFile(file); err == nil {
			checkReading(t, r)
		}
	})
}
