package encode

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"time"
)

const (
	// unchanged is the transparent palette entry, which lets the frame before
	// show through.
	unchanged = 255
	// tick is the unit of a GIF's delays.
	tick = 10 * time.Millisecond
)

// A Film collects the frames of a looping GIF, and keeps only the rectangle in
// which each differs from the one before.
type Film struct {
	gif     gif.GIF
	shown   []uint8
	palette color.Palette
}

// Add appends a frame that shows for a while. Frames must have one size, and
// each palette must extend the one before and have at most 255 entries.
func (f *Film) Add(img *image.Paletted, delay time.Duration) {
	f.palette = img.Palette
	if f.shown == nil {
		f.shown = bytes.Repeat([]uint8{unchanged}, len(img.Pix))
	}
	area := f.changed(img)
	if area.Empty() {
		f.gif.Delay[len(f.gif.Delay)-1] += int(delay / tick)
		return
	}
	frame := image.NewPaletted(area, nil)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		at := img.PixOffset(area.Min.X, y)
		now, shown := img.Pix[at:at+area.Dx()], f.shown[at:at+area.Dx()]
		out := frame.Pix[frame.PixOffset(area.Min.X, y):]
		for x, index := range now {
			if out[x] = index; index == shown[x] {
				out[x] = unchanged
			}
		}
		copy(shown, now)
	}
	f.gif.Image = append(f.gif.Image, frame)
	f.gif.Delay = append(f.gif.Delay, int(delay/tick))
	f.gif.Disposal = append(f.gif.Disposal, gif.DisposalNone)
}

func (f *Film) changed(img *image.Paletted) image.Rectangle {
	var area image.Rectangle
	width := img.Rect.Dx()
	for y := range img.Rect.Dy() {
		now, shown := img.Pix[y*width:(y+1)*width], f.shown[y*width:(y+1)*width]
		if bytes.Equal(now, shown) {
			continue
		}
		from, to := 0, width
		for now[from] == shown[from] {
			from++
		}
		for now[to-1] == shown[to-1] {
			to--
		}
		area = area.Union(image.Rect(from, y, to, y+1))
	}
	return area
}

// GIF encodes the frames added so far.
func (f *Film) GIF() ([]byte, error) {
	palette := make(color.Palette, unchanged+1)
	for i := copy(palette, f.palette); i < unchanged; i++ {
		palette[i] = color.Black
	}
	palette[unchanged] = color.Transparent
	for _, frame := range f.gif.Image {
		frame.Palette = palette
	}
	if len(f.gif.Image) > 0 {
		size := f.gif.Image[0].Rect.Size()
		f.gif.Config = image.Config{ColorModel: palette, Width: size.X, Height: size.Y}
	}
	var out bytes.Buffer
	if err := gif.EncodeAll(&out, &f.gif); err != nil {
		return nil, fmt.Errorf("encode the animation: %w", err)
	}
	return out.Bytes(), nil
}
