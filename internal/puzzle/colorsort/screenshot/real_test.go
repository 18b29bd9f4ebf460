package screenshot

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A sample is a screenshot of a real game, and its board.
type sample struct {
	name string
	file []byte
	want colorsort.Draft
}

func loadSamples(tb testing.TB) []sample {
	tb.Helper()
	read := func(name string) []byte {
		data, err := os.ReadFile(cases.Shared(tb, "screenshots", name))
		if err != nil {
			tb.Fatal(err)
		}
		return data
	}
	var samples []sample
	for line := range strings.Lines(string(read("boards.tsv"))) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		s := sample{name: fields[0], file: read(fields[0]), want: colorsort.Draft{Rules: colorsort.Rules(fields[1])}}
		for tube := range strings.SplitSeq(fields[4], " / ") {
			colors := strings.Fields(strings.ReplaceAll(tube, "*", ""))
			s.want.Tubes, s.want.Height = append(s.want.Tubes, colorsort.Tube{Colors: colors}), max(s.want.Height, len(colors))
		}
		samples = append(samples, s)
	}
	return samples
}

// resend does to a picture what a messenger does: it scales the longer side
// and saves a JPEG.
func resend(tb testing.TB, file []byte, side, quality int, scaler draw.Scaler) []byte {
	tb.Helper()
	img, err := decode(file)
	if err != nil {
		tb.Fatal(err)
	}
	size := img.Bounds().Size()
	scaled := image.NewRGBA(image.Rectangle{Max: size.Mul(side).Div(max(size.X, size.Y))})
	scaler.Scale(scaled, scaled.Bounds(), img, img.Bounds(), draw.Src, nil)
	var out bytes.Buffer
	if err := jpeg.Encode(&out, scaled, &jpeg.Options{Quality: quality}); err != nil {
		tb.Fatal(err)
	}
	return out.Bytes()
}

func wantExact(t *testing.T, file []byte, want colorsort.Draft) {
	t.Helper()
	got, err := readFile(file)
	if v := judge(got, err, want); v != exact {
		t.Errorf("%s (%q, %v)\n got %s\nwant %s", v, got.Doubt, err, canonical(got.Draft), canonical(want))
	}
}

func TestRealScreenshots(t *testing.T) {
	for i, s := range loadSamples(t) {
		if testing.Short() && i%6 != 0 {
			continue
		}
		t.Run(s.name, func(t *testing.T) {
			wantExact(t, s.file, s.want)
			wantExact(t, resend(t, s.file, 1280, 75, draw.ApproxBiLinear), s.want)
		})
	}
}

// BenchmarkResent counts the verdicts on real screenshots at other sizes and
// qualities. Run it with -benchtime 1x.
func BenchmarkResent(b *testing.B) {
	samples := loadSamples(b)
	for _, c := range []struct{ side, quality int }{{1280, 75}, {1280, 30}, {2560, 85}, {1000, 60}, {800, 75}, {640, 75}, {480, 75}} {
		b.Run(fmt.Sprintf("%dpx-q%d", c.side, c.quality), func(b *testing.B) {
			for b.Loop() {
				verdicts := tally{}
				for _, s := range samples {
					got, err := readFile(resend(b, s.file, c.side, c.quality, draw.CatmullRom))
					if v := verdicts.add(judge(got, err, s.want)); v != exact {
						b.Log(s.name, v, got.Doubt)
					}
				}
				verdicts.report(b)
			}
		})
	}
}
