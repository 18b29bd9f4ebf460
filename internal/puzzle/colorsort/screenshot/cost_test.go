package screenshot

import (
	"image"
	"runtime"
	"testing"
	"time"

	"golang.org/x/image/draw"
)

// BenchmarkCost compares Read, decoding included, with decoding alone. Its
// memory is all that Read allocates, freed or not, so at least its peak.
func BenchmarkCost(b *testing.B) {
	samples := loadSamples(b)
	if *morePictures != "" {
		samples = loadFolder(b, *morePictures)
	}
	for _, s := range samples {
		b.Run(s.name, func(b *testing.B) { measureCost(b, s.file) })
		resent := resend(b, s.file, 1280, 75, draw.ApproxBiLinear)
		b.Run("resent-"+s.name, func(b *testing.B) { measureCost(b, resent) })
	}
}

func measureCost(b *testing.B, file []byte) {
	var img image.Image
	decoding, reading := newMeter(), newMeter()
	for b.Loop() {
		decoding.measure(b, func() (err error) { img, err = decode(file); return err })
		reading.measure(b, func() error { _, err := readFile(file); return err })
	}
	size := float64(imageBytes(img))
	b.ReportMetric(float64(reading.fastest), "ns/op")
	b.ReportMetric(float64(reading.fastest)/float64(decoding.fastest), "time/decode")
	b.ReportMetric(float64(reading.allocated)/size, "memory/image")
	b.ReportMetric(float64(decoding.allocated)/size, "decoder-memory/image")
}

// A meter keeps the fastest run, which other work on the machine disturbed least.
type meter struct {
	fastest   time.Duration
	allocated uint64
}

func newMeter() *meter { return &meter{fastest: time.Hour} }

func (m *meter) measure(b *testing.B, f func() error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	if err := f(); err != nil {
		b.Fatal(err)
	}
	m.fastest = min(m.fastest, time.Since(start))
	runtime.ReadMemStats(&after)
	m.allocated = after.TotalAlloc - before.TotalAlloc
}

func imageBytes(img image.Image) int {
	if ycc, ok := img.(*image.YCbCr); ok {
		return len(ycc.Y) + len(ycc.Cb) + len(ycc.Cr)
	}
	return 4 * img.Bounds().Dx() * img.Bounds().Dy()
}
