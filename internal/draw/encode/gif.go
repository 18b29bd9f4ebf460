package encode

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"time"
)

const (
	// unchanged is the transparent palette entry, which lets the frame before
	// show through.
	unchanged = 255
	// tick is the unit of a GIF's delays.
	tick         = 10 * time.Millisecond
	bitsPerPixel = 8
	longestBlock = 255
)

// The fixed parts of a GIF.
const (
	gifSignature = "GIF89a"
	// gifScreen announces one palette of 256 colours for all frames.
	gifScreen   = "\xf7\x00\x00"
	loopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	// frameControl says that the frame stays, and has a transparent entry.
	frameControl = "\x21\xf9\x04\x05"
	frameStart   = ','
	gifEnd       = ';'
)

// A Film makes a looping GIF. It compresses each frame as it comes, and only
// the rectangle in which that differs from the frame before.
type Film struct {
	size    image.Point
	palette color.Palette
	shown   []uint8
	frames  []byte
	// lastDelay is where in frames the last frame's delay is.
	lastDelay int
	lzw       lzw.Writer
	packed    bytes.Buffer
	err       error
}

// Add appends a frame that shows for a while. Frames must have one size, and
// each palette must extend the one before and have at most 255 entries.
func (f *Film) Add(img *image.Paletted, delay time.Duration) {
	f.size, f.palette = img.Rect.Size(), img.Palette
	if f.shown == nil {
		f.shown = bytes.Repeat([]uint8{unchanged}, len(img.Pix))
	}
	if area := f.changed(img); !area.Empty() && f.err == nil {
		f.err = f.appendFrame(img, area)
	}
	ticks := f.frames[f.lastDelay:]
	binary.LittleEndian.PutUint16(ticks, uint16(min(int(binary.LittleEndian.Uint16(ticks))+int(delay/tick), math.MaxUint16)))
}

func (f *Film) changed(img *image.Paletted) image.Rectangle {
	var area image.Rectangle
	width := f.size.X
	for y := range f.size.Y {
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

func (f *Film) appendFrame(img *image.Paletted, area image.Rectangle) error {
	f.frames = append(f.frames, frameControl...)
	f.lastDelay = len(f.frames)
	f.frames = append(appendNumbers(f.frames, 0), unchanged, 0, frameStart)
	f.frames = append(appendNumbers(f.frames, area.Min.X, area.Min.Y, area.Dx(), area.Dy()), 0, bitsPerPixel)

	f.packed.Reset()
	f.lzw.Reset(&f.packed, lzw.LSB, bitsPerPixel)
	row := make([]uint8, area.Dx())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		at := img.PixOffset(area.Min.X, y)
		now, shown := img.Pix[at:at+len(row)], f.shown[at:at+len(row)]
		for x, index := range now {
			row[x] = index
			if index == shown[x] {
				row[x] = unchanged
			}
		}
		copy(shown, now)
		if _, err := f.lzw.Write(row); err != nil {
			return err
		}
	}
	if err := f.lzw.Close(); err != nil {
		return err
	}
	for block := range slices.Chunk(f.packed.Bytes(), longestBlock) {
		f.frames = append(append(f.frames, byte(len(block))), block...)
	}
	f.frames = append(f.frames, 0)
	return nil
}

// Size returns how many bytes the frames so far take.
func (f *Film) Size() int { return len(f.frames) }

// GIF returns the file, which needs at least one frame.
func (f *Film) GIF() ([]byte, error) {
	if f.err != nil {
		return nil, fmt.Errorf("encode the animation: %w", f.err)
	}
	header := append(appendNumbers([]byte(gifSignature), f.size.X, f.size.Y), gifScreen...)
	var palette [3 << bitsPerPixel]byte
	copy(palette[:], appendPalette(nil, f.palette))
	return slices.Concat(header, palette[:], []byte(loopForever), f.frames, []byte{gifEnd}), nil
}

func appendNumbers(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.LittleEndian.AppendUint16(data, uint16(n))
	}
	return data
}
