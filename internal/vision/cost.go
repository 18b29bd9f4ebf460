package vision

import (
	"time"

	"github.com/unstuck/unstuck/internal/say"
)

const (
	// MaxBytes is the size of the largest file that [Decode] accepts.
	MaxBytes = 20 << 20
	// MaxMemory is the most that one decode may take, and the budget that all
	// share. It admits a progressive JPEG from a 24-megapixel camera.
	MaxMemory = 192 << 20

	maxPixels = 25_000_000
	// maxSide is about ten screens of a scrolling screenshot.
	maxSide = 30_000
	// maxScans leaves room above the 10 of a usual progressive JPEG, and the 18
	// of one in CMYK.
	maxScans = 32
	// blockSide is what decoders round a picture's sides up to, at most.
	blockSide = 32
	// nanosPerFileByte is the time to undo the entropy coding.
	nanosPerFileByte = 25
)

// A Cost is what decoding a file takes, reckoned from its headers.
type Cost struct {
	// Memory is in bytes, beyond the file itself.
	Memory int64
	// Work is roughly the time on one core of a small server.
	Work time.Duration
}

// Reckon returns the cost of decoding a file, or the error with which [Decode]
// would refuse it. It decodes nothing, and takes at most one pass over the file.
func Reckon(file []byte) (Cost, error) {
	_, _, cost, err := survey(file)
	return cost, err
}

func survey(file []byte) (format, header, Cost, error) {
	f, known := sniff(file)
	if !known {
		return f, header{}, Cost{}, say.Error("picture.unknown_format")
	}
	if len(file) > MaxBytes {
		return f, header{}, Cost{}, say.Error("picture.too_many_bytes", "Limit", MaxBytes>>20)
	}
	h, ok := f.survey(file)
	if !ok || h.width == 0 || h.height == 0 {
		return f, h, Cost{}, f.damaged()
	}
	pixels := float64(h.width+blockSide) * float64(h.height+blockSide)
	cost := Cost{
		Memory: int64(pixels*h.bytesPerPixel) + h.tables,
		Work:   time.Duration(pixels*h.nanosPerPixel + nanosPerFileByte*float64(len(file))),
	}
	var err error
	switch {
	case int64(h.width)*int64(h.height) > maxPixels:
		err = say.Error("picture.too_many_pixels", "Width", h.width, "Height", h.height, "Limit", maxPixels/1_000_000)
	case max(h.width, h.height) > maxSide:
		err = say.Error("picture.too_long", "Width", h.width, "Height", h.height, "Limit", maxSide)
	case h.scans > maxScans:
		err = say.Error("picture.too_many_scans", "Scans", h.scans, "Limit", maxScans)
	case cost.Memory > MaxMemory:
		err = say.Error("picture.too_costly", "Format", f.name, "Memory", int(cost.Memory>>20), "Limit", MaxMemory>>20)
	}
	return f, h, cost, err
}
