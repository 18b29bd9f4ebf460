// Package encode writes paletted pictures as PNG and GIF files. It frames the
// compressed data itself, since image/png is tied to a compressor that takes
// twice as long and image/gif holds every frame until the last.
package encode

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"sync"

	"github.com/klauspost/compress/zlib"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	// pngFormat ends the header: 8 bits a pixel, paletted, deflated, with the
	// usual filters and no interlacing.
	pngFormat = "\x08\x03\x00\x00\x00"
)

// A compressor takes longer to set up than a small picture takes to encode.
type compressor struct {
	zlib *zlib.Writer
	out  bytes.Buffer
}

var compressors = sync.Pool{New: func() any {
	c := new(compressor)
	c.zlib, _ = zlib.NewWriterLevel(&c.out, zlib.BestSpeed) // fails only for a level that does not exist
	return c
}}

// PNG encodes img, whose colours must be opaque.
func PNG(img *image.Paletted) ([]byte, error) {
	c := compressors.Get().(*compressor)
	defer compressors.Put(c)
	if err := c.compress(img); err != nil {
		return nil, fmt.Errorf("encode the picture: %w", err)
	}
	header := binary.BigEndian.AppendUint32(nil, uint32(img.Rect.Dx()))
	header = binary.BigEndian.AppendUint32(header, uint32(img.Rect.Dy()))

	const framing = 1024 // the most that all but the pixels take
	file := append(make([]byte, 0, framing+c.out.Len()), pngSignature...)
	file = appendChunk(file, "IHDR", append(header, pngFormat...))
	file = appendChunk(file, "PLTE", appendPalette(nil, img.Palette))
	file = appendChunk(file, "IDAT", c.out.Bytes())
	return appendChunk(file, "IEND", nil), nil
}

func (c *compressor) compress(img *image.Paletted) error {
	c.out.Reset()
	c.zlib.Reset(&c.out)
	// Each row starts with its filter, and zero is none.
	row := make([]byte, 1+img.Rect.Dx())
	for y := range img.Rect.Dy() {
		copy(row[1:], img.Pix[y*img.Stride:])
		if _, err := c.zlib.Write(row); err != nil {
			return err
		}
	}
	return c.zlib.Close()
}

func appendChunk(file []byte, name string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, name...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

func appendPalette(data []byte, palette color.Palette) []byte {
	for _, c := range palette {
		r, g, b, _ := c.RGBA()
		data = append(data, byte(r>>8), byte(g>>8), byte(b>>8))
	}
	return data
}
