package screenshot

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/webp"
)

const (
	// MaxBytes is the size of the largest file that [Read] accepts.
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
		return format{"WebP", webp.DecodeConfig, webp.Decode}, true
	}
	return format{}, false
}

// IsImage reports whether a file that starts with head is a PNG, JPEG or WebP
// image. Twelve bytes are enough.
func IsImage(head []byte) bool {
	_, ok := sniff(head)
	return ok
}

func decode(data []byte) (image.Image, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("the picture is over the limit of %d MB: crop it or save it as a JPEG", MaxBytes>>20)
	}
	f, ok := sniff(data)
	if !ok {
		return nil, errors.New("the file is not a PNG, JPEG or WebP picture")
	}
	config, err := f.config(bytes.NewReader(data))
	if err != nil {
		return nil, f.unreadable(err)
	}
	if int64(config.Width)*int64(config.Height) > maxPixels {
		return nil, fmt.Errorf("the picture is %d by %d pixels, over the limit of %d megapixels: crop it or scale it down",
			config.Width, config.Height, maxPixels/1_000_000)
	}
	img, err := f.decode(bytes.NewReader(data))
	if err != nil {
		return nil, f.unreadable(err)
	}
	return img, nil
}

func (f format) unreadable(err error) error {
	return fmt.Errorf("the %s picture is damaged or of an unusual kind (%w): take a new screenshot", f.name, err)
}
