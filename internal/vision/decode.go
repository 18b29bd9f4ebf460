package vision

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/webp"

	"github.com/unstuck/unstuck/internal/say"
)

const (
	// MaxBytes is the size of the largest file that [Decode] accepts.
	MaxBytes  = 20 << 20
	maxPixels = 25_000_000
)

type format struct {
	name   string
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

// sniff does not use the image package's registry, which would accept whatever
// formats the rest of the program happens to link.
func sniff(head []byte) (format, bool) {
	switch {
	case bytes.HasPrefix(head, []byte("\x89PNG\r\n\x1a\n")):
		return format{"PNG", png.DecodeConfig, png.Decode}, true
	case bytes.HasPrefix(head, []byte("\xff\xd8\xff")):
		return format{"JPEG", jpeg.DecodeConfig, jpeg.Decode}, true
	case len(head) >= 12 && string(head[:4]) == "RIFF" && string(head[8:12]) == "WEBP":
		return format{"WebP", webp.DecodeConfig, decodeWebP}, true
	}
	return format{}, false
}

// decodeWebP stretches a lossy picture's levels. They are stored in the narrow
// range of video, which image.YCbCr would show as washed-out colours.
func decodeWebP(r io.Reader) (image.Image, error) {
	img, err := webp.Decode(r)
	if translucent, ok := img.(*image.NYCbCrA); ok {
		img = &translucent.YCbCr
	}
	if lossy, ok := img.(*image.YCbCr); ok && err == nil {
		stretch := func(plane []uint8, from, to, span int) {
			var table [256]uint8
			for v := range table {
				table[v] = uint8(min(max(to+(v-from)*255/span, 0), 255))
			}
			for i, v := range plane {
				plane[i] = table[v]
			}
		}
		stretch(lossy.Y, 16, 0, 219)
		stretch(lossy.Cb, 128, 128, 224)
		stretch(lossy.Cr, 128, 128, 224)
	}
	return img, err
}

// IsImage reports whether a file that starts with head is a PNG, JPEG or WebP
// image. Twelve bytes are enough.
func IsImage(head []byte) bool {
	_, ok := sniff(head)
	return ok
}

func decode(data []byte) (image.Image, error) {
	if len(data) > MaxBytes {
		return nil, say.Error("picture.too_many_bytes", "Limit", MaxBytes>>20)
	}
	f, ok := sniff(data)
	if !ok {
		return nil, say.Error("picture.unknown_format")
	}
	config, err := f.config(bytes.NewReader(data))
	if err != nil {
		return nil, f.damaged()
	}
	if int64(config.Width)*int64(config.Height) > maxPixels {
		return nil, say.Error("picture.too_many_pixels", "Width", config.Width, "Height", config.Height, "Limit", maxPixels/1_000_000)
	}
	img, err := f.decode(bytes.NewReader(data))
	if err != nil {
		return nil, f.damaged()
	}
	return img, nil
}

func (f format) damaged() error {
	return say.Error("picture.damaged", "Format", f.name)
}
