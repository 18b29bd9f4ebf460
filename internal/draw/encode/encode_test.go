package encode

import (
	"bytes"
	"image"
	"image/color/palette"
	"image/gif"
	"image/png"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestPNGRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		img := image.NewPaletted(image.Rect(0, 0, rapid.IntRange(1, 40).Draw(t, "w"), rapid.IntRange(1, 40).Draw(t, "h")), palette.Plan9)
		img.Pix = rapid.SliceOfN(rapid.Byte(), len(img.Pix), len(img.Pix)).Draw(t, "pix")
		file, err := PNG(img)
		if err != nil {
			t.Fatal(err)
		}
		decoded, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if got := decoded.(*image.Paletted); got.Rect != img.Rect || !bytes.Equal(got.Pix, img.Pix) || !slices.Equal(got.Palette, img.Palette) {
			t.Fatal("the decoded picture differs")
		}
	})
}

func TestFilmKeepsChangedRectanglesAndJoinsEqualFrames(t *testing.T) {
	img := image.NewPaletted(image.Rect(0, 0, 60, 40), palette.WebSafe)
	for i := range img.Pix {
		img.Pix[i] = uint8(i * i % 200)
	}
	first := slices.Clone(img.Pix)
	var f Film
	f.Add(img, time.Second)
	img.SetColorIndex(10, 5, 210)
	img.SetColorIndex(12, 6, 211)
	f.Add(img, 50*time.Millisecond)
	f.Add(img, 70*time.Millisecond)
	file, err := f.GIF()
	if err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(film.Delay, []int{100, 12}) || film.LoopCount != 0 || film.Disposal[0] != gif.DisposalNone {
		t.Fatalf("got delays %v, loop count %d and disposals %v", film.Delay, film.LoopCount, film.Disposal)
	}
	if !bytes.Equal(film.Image[0].Pix, first) || film.Image[0].Palette[210] != palette.WebSafe[210] {
		t.Error("the first frame differs")
	}
	second := film.Image[1]
	if want := []byte{210, unchanged, unchanged, unchanged, unchanged, 211}; second.Rect != image.Rect(10, 5, 13, 7) || !bytes.Equal(second.Pix, want) {
		t.Errorf("the second frame has %v in %v", second.Pix, second.Rect)
	}
	if _, _, _, alpha := second.At(11, 5).RGBA(); alpha != 0 {
		t.Error("an unchanged pixel is not transparent")
	}
}
