package screenshot

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"strconv"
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
	return loadFolder(tb, cases.Shared(tb, "screenshots"))
}

// loadFolder reads a boards.tsv, whose columns are a file, its rules, who
// labelled it, its source and its board.
func loadFolder(tb testing.TB, folder string) []sample {
	tb.Helper()
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			tb.Fatal(err)
		}
		return data
	}
	var samples []sample
	for line := range strings.Lines(string(read("boards.tsv"))) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		samples = append(samples, sample{fields[0], read(fields[0]), parseLabel(fields[1], fields[4])})
	}
	return samples
}

// parseLabel keeps a board as it is written. The solver's parser would fill in
// the hidden cells that the counts force.
func parseLabel(rules, board string) colorsort.Draft {
	rules, repeats := strings.CutSuffix(rules, " repeats")
	d := colorsort.Draft{Rules: colorsort.Rules(strings.TrimPrefix(rules, "unknown")), Repeats: repeats}
	for text := range strings.SplitSeq(board, " / ") {
		cells, bracket, _ := strings.Cut(text, "[")
		tube := colorsort.Tube{Colors: strings.Fields(strings.ReplaceAll(cells, "*", ""))}
		switch words := strings.Fields(strings.TrimSuffix(bracket, "]")); {
		case len(words) == 2:
			tube.Size, _ = strconv.Atoi(words[1])
		case len(words) == 3:
			tube.Barrier.Until.Color = words[2]
			fallthrough
		case len(words) == 1:
			tube.Barrier.Kind = colorsort.Closed
		}
		if d.Tubes = append(d.Tubes, tube); tube.Size == 0 {
			d.Height = max(d.Height, len(strings.Fields(cells)))
		}
	}
	return d
}

var morePictures = flag.String("pictures", "", "a folder of labelled screenshots, with a boards.tsv")

// TestMorePictures counts the verdicts on a folder that -pictures names.
func TestMorePictures(t *testing.T) {
	if *morePictures == "" {
		t.Skip("no folder given with -pictures")
	}
	verdicts := tally{}
	for _, s := range loadFolder(t, *morePictures) {
		got, err := readFile(s.file)
		v := verdicts.add(judge(got, err, s.want))
		if v != exact {
			t.Logf("%s: %s %s %s %v\n got %s\nwant %s", s.name, v, got.Retake, got.Doubt, got.Unnamed, canonical(got.Draft), canonical(s.want))
		}
		if v == misread {
			t.Fail()
		}
	}
	t.Log(verdicts)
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

// What is left of a board can add up, above all if cells are hidden.
func TestCoveredOrCroppedScreenshotsAreNotMisread(t *testing.T) {
	for i, s := range loadSamples(t) {
		if i%6 != 0 && s.name != "yuantailing-100.png" {
			continue
		}
		whole, err := decode(resend(t, s.file, 1280, 75, draw.ApproxBiLinear))
		if err != nil {
			t.Fatal(err)
		}
		w, h := whole.Bounds().Dx(), whole.Bounds().Dy()
		for name, spoil := range map[string]struct{ kept, covered image.Rectangle }{
			"covered":           {whole.Bounds(), image.Rect(w/30, h*27/100, w-w/30, h*38/100)},
			"cropped at a side": {kept: image.Rect(0, 0, w*3/4, h)},
		} {
			img := image.NewRGBA(spoil.kept)
			draw.Draw(img, spoil.kept, whole, image.Point{}, draw.Src)
			draw.Draw(img, spoil.covered, image.White, image.Point{}, draw.Src)
			if got, err := readImage(img); judge(got, err, s.want) != exact && got.Retake.IsZero() {
				t.Errorf("%s, %s: no other picture is asked for: %s, %v", s.name, name, canonical(got.Draft), err)
			}
		}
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
