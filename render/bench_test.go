package render_test

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"testing"
	"time"

	"github.com/unstuck/unstuck/render"
)

// BenchmarkSheet draws and encodes a 40-step, 14-tube sheet. Its "of-rgba" is
// that time over the time image/png takes just to encode the picture as RGBA.
func BenchmarkSheet(b *testing.B) {
	board, res := fortySteps(b)
	picture := decode(b, onlySheet(b, board, res, render.Options{}))
	rgba := image.NewRGBA(picture.Bounds())
	draw.Draw(rgba, rgba.Rect, picture, image.Point{}, draw.Src)

	var out bytes.Buffer
	const rounds = 5
	baseline := time.Duration(1 << 62)
	for range rounds {
		out.Reset()
		start := time.Now()
		if err := png.Encode(&out, rgba); err != nil {
			b.Fatal(err)
		}
		baseline = min(baseline, time.Since(start))
	}

	b.ReportAllocs()
	var sheet []byte
	for b.Loop() {
		sheet = onlySheet(b, board, res, render.Options{})
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(baseline), "of-rgba")
	b.ReportMetric(float64(baseline.Microseconds())/1000, "rgba-ms")
	b.ReportMetric(float64(len(sheet)), "file-bytes")
}

func BenchmarkFrame(b *testing.B) {
	board, res := fortySteps(b)
	b.ReportAllocs()
	var file []byte
	for b.Loop() {
		file = frame(b, board, res.Moves[:4], render.Options{})
	}
	b.ReportMetric(float64(len(file)), "file-bytes")
}

func BenchmarkAnimation(b *testing.B) {
	board, res := fortySteps(b)
	b.ReportAllocs()
	var file []byte
	for b.Loop() {
		file = animation(b, board, res.Moves)
	}
	b.ReportMetric(float64(len(file)), "file-bytes")
}
