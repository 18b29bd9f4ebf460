package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	xdraw "golang.org/x/image/draw"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/colorsort/screenshot"
	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver/rushhour"
)

// levels are solvable, and leave to the right.
var levels = []string{
	"BB.C.. D..C.E DAAC.E D..FFE ..G... ..GHH.",
	"...... ...B.. AA.B.C .DDD.C ...... ......",
	".BBB.. DCC... D.GFEE AAGFIH .xx.IH KKJJIx",
	"NNBBBC DEE..C D.FGGC AAF.HI JJKKHI LL.MMM",
	"..B.. ..B.C AAD.C ..D.. EE...",
	"BB..C.. ..D.C.E ..D...E AAF.G.. H.F.G.. H...II. .JJ..KK",
}

// canonical renames the blocks other than A in reading order.
func canonical(text string) string {
	start := 0
	if strings.HasPrefix(text, "exit:") {
		start = strings.Index(text, "\n")
	}
	names := map[rune]rune{'A': 'A', 'x': 'x', '.': '.', '\n': '\n'}
	return text[:start] + strings.Map(func(r rune) rune {
		if names[r] == 0 {
			names[r] = rune("BCDEFGHIJKLMNQSTUVWYZ"[len(names)-4])
		}
		return names[r]
	}, text[start:])
}

func read(t testing.TB, file []byte) (puzzle.Sighting, bool) {
	t.Helper()
	seen, err := puzzle.ReadPicture(t.Context(), file, Read)
	if err != nil && !errors.Is(err, puzzle.ErrNotMine) {
		t.Fatal(err)
	}
	return seen, err == nil
}

type verdict string

const exact, unsure, missed, misread verdict = "exact", "unsure", "no board", "wrong but sure"

// judge reads a picture, and fails if it is wrong but sure.
func judge(t testing.TB, name string, file []byte, want string) verdict {
	t.Helper()
	seen, found := read(t, file)
	oneLine := strings.NewReplacer("\n", " ").Replace
	switch want = canonical(want); {
	case !found:
		t.Logf("%s: no board", name)
		return missed
	case !seen.Sure():
		t.Logf("%s: %s %v, right %v: %s", name, seen.Doubts[0].Why.ID(), seen.Doubts[0].Spots, seen.Text == want, oneLine(seen.Text))
		return unsure
	case seen.Text != want:
		t.Errorf("%s is wrong but sure: %s, want %s", name, oneLine(seen.Text), oneLine(want))
		return misread
	}
	return exact
}

// exactShare reads so many scenes.
func exactShare(t testing.TB, firstSeed uint64, count int) float64 {
	verdicts := map[verdict]int{}
	for i := range count {
		seed := firstSeed + uint64(i)
		s := newScene(levels[i%len(levels)], seed)
		verdicts[judge(t, fmt.Sprint("seed ", seed), s.file(), s.want())]++
	}
	return float64(verdicts[exact]) / float64(count)
}

func TestScenesAreReadExactly(t *testing.T) {
	count := 24
	if testing.Short() {
		count = 2
	}
	if share := exactShare(t, 0, count); share < 0.9 {
		t.Errorf("%.0f%% are exact", 100*share)
	}
}

func TestMisleadingScenesAreNotMisread(t *testing.T) {
	// Plain walls among cars or outlines, and cars that frame a part of the board.
	for _, i := range []int{62, 164, 179} {
		s := newScene(levels[i%len(levels)], uint64(1_000_000+i))
		judge(t, fmt.Sprint("scene ", i), s.file(), s.want())
	}
}

func TestAPartOfABoardIsNeverTakenForTheWhole(t *testing.T) {
	for seed := range uint64(6) {
		if testing.Short() && seed > 0 {
			break
		}
		covered, cropped := newScene(levels[0], seed), newScene(levels[3], seed)
		covered.cover(float64(seed%4)+0.2, float64(seed%4)+1.5)
		cropped.img = cropped.img.SubImage(image.Rect(0, 0, 9999, int(cropped.top+5*cropped.pitch))).(*image.RGBA)
		for _, s := range []*scene{covered, cropped} {
			if seen, found := read(t, s.file()); found && seen.Sure() {
				t.Errorf("seed %d: sure of\n%s", seed, seen.Text)
			}
		}
	}
}

func TestABoardWithNoSolutionIsDoubted(t *testing.T) {
	seen, _ := read(t, newScene("BB.C.. ...C.. AA..x. D..EE. D..F.. ...F..", 2).file())
	if len(seen.Doubts) != 1 || seen.Doubts[0].Why.ID() != "blocks.doubt.unsolvable" {
		t.Errorf("doubts %v of\n%s", seen.Doubts, seen.Text)
	}
}

func TestOtherGridsAreNotBoards(t *testing.T) {
	for name, level := range map[string]string{
		"nine squares a side": "BB..C.DD. ..E.C...F ..E..GG.F .HH...I.. AA.J..I.K ...J.LL.K M.NN....K M...QQ.S. .TT....S.",
		"a wide piece":        "BB.C.. BB.C.E .AAC.E D..FFE D.G... ..GHH.",
	} {
		for seed := range uint64(2) {
			if seen, found := read(t, newScene(level, seed).file()); found && seen.Sure() {
				t.Errorf("%s, seed %d: sure of\n%s", name, seed, seen.Text)
			}
		}
	}
}

func TestColorSortIsNotTakenForBlocks(t *testing.T) {
	if testing.Short() {
		t.Skip("it decodes every screenshot")
	}
	names, _ := filepath.Glob(filepath.Join(cases.Shared(t, "screenshots"), "*.??g"))
	for _, name := range names {
		file, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if seen, found := read(t, file); found {
			t.Errorf("%s is read as\n%s", filepath.Base(name), seen.Text)
		}
	}
}

func TestReadingEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, vision.NewPhoto(newScene(levels[0], 0).img)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(uint8(1), uint8(1), []byte{0})
	f.Add(uint8(150), uint8(90), []byte{0, 90, 200, 200, 30, 255, 90})
	f.Fuzz(func(t *testing.T, width, height uint8, tiles []byte) {
		img := image.NewGray(image.Rect(0, 0, int(width)+1, int(height)+1))
		for i := range img.Pix {
			if len(tiles) > 0 {
				img.Pix[i] = tiles[(i%img.Stride/14+i/img.Stride/14*board.MostSize)%len(tiles)]
			}
		}
		if seen, err := Read(t.Context(), vision.NewPhoto(img)); err == nil && seen.Sure() {
			if _, err := rushhour.Parse(seen.Text); err != nil {
				t.Errorf("sure of\n%s\n%v", seen.Text, err)
			}
		}
	})
}

// BenchmarkScenes gives the share of scenes, not tuned on, that are read exactly.
func BenchmarkScenes(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(100*exactShare(b, 4_000_000, 1000), "%exact")
	}
}

// BenchmarkRead gives the time to read a phone's screenshot, over that to decode it.
// Colour sort's reader comes first, as it does in the bot.
func BenchmarkRead(b *testing.B) {
	small := newScene(levels[0], 0).img
	phone := image.NewRGBA(image.Rect(0, 0, 1080, 1080*small.Rect.Dy()/small.Rect.Dx()))
	xdraw.BiLinear.Scale(phone, phone.Rect, small, small.Rect, xdraw.Src, nil)
	var file bytes.Buffer
	if err := jpeg.Encode(&file, phone, nil); err != nil {
		b.Fatal(err)
	}
	var decoding, reading time.Duration
	for b.Loop() {
		start := time.Now()
		if _, err := jpeg.Decode(bytes.NewReader(file.Bytes())); err != nil {
			b.Fatal(err)
		}
		decoded := time.Now()
		if seen, err := puzzle.ReadPicture(b.Context(), file.Bytes(), screenshot.Read, Read); err != nil || !seen.Sure() {
			b.Fatal("no sure board", err)
		}
		decoding, reading = decoding+decoded.Sub(start), reading+time.Since(decoded)
	}
	b.ReportMetric(float64(reading)/float64(decoding), "x-decoding")
}
