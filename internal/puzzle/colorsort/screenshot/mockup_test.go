package screenshot

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/testkit/mockup"
	"github.com/unstuck/unstuck/solver/colorsort"
)

func newShot(tb testing.TB, set mockup.Set, seed uint64, flaw mockup.Flaw) mockup.Shot {
	tb.Helper()
	shot, err := mockup.New(set, seed, flaw)
	if err != nil {
		tb.Fatal(err)
	}
	return shot
}

// sampleSize is smaller under -short, which the slow race detector runs with.
func sampleSize(full, short uint64) uint64 {
	if testing.Short() {
		return short
	}
	return full
}

func TestMockups(t *testing.T) {
	for seed := range sampleSize(14, 2) {
		shot := newShot(t, mockup.Tuning, seed, mockup.Flawless)
		got, err := readFile(shot.File)
		if v := judge(got, err, shot.Draft); v != exact || !slices.Equal(got.Rows, shot.Rows) {
			t.Errorf("seed %d (%s): %s with rows %v, want %v; %s", seed, shot.Style, v, got.Rows, shot.Rows, got.Doubt)
		}
	}
}

func TestLiftedBall(t *testing.T) {
	shot := newShot(t, mockup.Tuning, 85, mockup.Flawless)
	if !strings.Contains(shot.Style, "lifted") {
		t.Fatalf("the seed no longer lifts a ball: %s", shot.Style)
	}
	wantExact(t, shot.File, shot.Draft)
}

func flaws() []mockup.Flaw {
	return []mockup.Flaw{mockup.WrongCell, mockup.CutTube, mockup.ShortTube, mockup.Padlock}
}

func TestFlawsAreDoubted(t *testing.T) {
	for _, flaw := range flaws() {
		for seed := range sampleSize(2, 0) {
			shot := newShot(t, mockup.Tuning, seed, flaw)
			got, err := readFile(shot.File)
			if err != nil || got.Board != nil || got.Doubt.IsZero() || len(got.Draft.Tubes) == 0 {
				t.Errorf("%s, seed %d (%s): want a draft and a doubt, got %+v, %v", flaw, seed, shot.Style, got, err)
			}
		}
	}
}

func TestMiscountMarksTheOddColors(t *testing.T) {
	shot := newShot(t, mockup.Tuning, 0, mockup.WrongCell)
	got, err := readFile(shot.File)
	if err != nil || canonical(got.Draft) != canonical(shot.Draft) {
		t.Fatalf("the draft should show the picture as it is: got %s, %v", got.Draft, err)
	}
	counts := map[string]int{}
	for _, tube := range got.Draft.Tubes {
		for _, name := range tube.Colors {
			counts[name]++
		}
	}
	for i, tube := range got.Draft.Tubes {
		for j, name := range tube.Colors {
			ringed := slices.Contains(got.Draft.Suspects, colorsort.Cell{Tube: i, Level: len(tube.Colors) - 1 - j})
			if odd := counts[name] != got.Draft.Height; ringed != odd {
				t.Errorf("tube %d: %s occurs %d times, but suspect is %v", i+1, name, counts[name], ringed)
			}
		}
	}
}

func TestButtonsAreNoBoard(t *testing.T) {
	for seed := range sampleSize(3, 1) {
		if got, err := readFile(newShot(t, mockup.Tuning, seed, mockup.NoBoard).File); !errors.Is(err, puzzle.ErrNotMine) {
			t.Errorf("seed %d: got %+v, %v", seed, got, err)
		}
	}
}

// The sweeps count verdicts on seeds that no tuning used. Run them with
// -benchtime 1000x, or any other number of screenshots.
const firstSweepSeed = 3_000_000

func BenchmarkSweep(b *testing.B) {
	b.Run("tuning", func(b *testing.B) { sweep(b, mockup.Tuning, mockup.Flawless) })
	b.Run("held-out", func(b *testing.B) { sweep(b, mockup.HeldOut, mockup.Flawless) })
}

// BenchmarkFlaws should count only unsure and no-board. A covered tube may
// also be exact, if enough of it shows.
func BenchmarkFlaws(b *testing.B) {
	for _, flaw := range append(flaws(), mockup.Covered, mockup.NoBoard) {
		b.Run(string(flaw), func(b *testing.B) { sweep(b, mockup.HeldOut, flaw) })
	}
}

func sweep(b *testing.B, set mockup.Set, flaw mockup.Flaw) {
	verdicts := tally{}
	for seed := uint64(firstSweepSeed); b.Loop(); seed++ {
		shot := newShot(b, set, seed, flaw)
		got, err := readFile(shot.File)
		if verdicts.add(judge(got, err, shot.Draft)) == misread {
			b.Logf("misread seed %d: %s", seed, shot.Style)
		}
	}
	verdicts.report(b)
}
