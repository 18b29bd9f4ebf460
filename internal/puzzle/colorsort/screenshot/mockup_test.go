package screenshot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/testkit/mockup"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver/colorsort"
)

func newShot(tb testing.TB, kind mockup.Kind, set mockup.Set, seed uint64, flaw mockup.Flaw) mockup.Shot {
	tb.Helper()
	shot, err := mockup.NewOf(kind, set, seed, flaw)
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
	for seed := range sampleSize(8, 1) {
		shot := newShot(t, mockup.Plain, mockup.Tuning, seed, mockup.Flawless)
		got, err := readFile(shot.File)
		if v := judge(got, err, shot.Draft); v != exact || !slices.Equal(got.Rows, shot.Rows) {
			t.Errorf("seed %d (%s): %s with rows %v, want %v; %s", seed, shot.Style, v, got.Rows, shot.Rows, got.Doubt)
		}
	}
}

func TestKinds(t *testing.T) {
	for _, c := range []struct {
		kind mockup.Kind
		seed uint64
		// shows is a part of the printed board.
		shows string
	}{
		{mockup.Poles, 4, "* [closed]"},
		{mockup.Curtains, 1, "[closed until "},
		{mockup.Poles, 7, ""},
		{mockup.Poles, 10, "?"},
		{mockup.Curtains, 3, "[closed until "},
		{mockup.Unbought, 0, "* [closed]"},
		{mockup.Unbought, 26, "* [closed]"},
		{mockup.Uneven, 1, "[size "},
		{mockup.Uneven, 28, "* [size 2]"},
		{mockup.Repeats, 10, "rules: repeats"},
		{mockup.Twins, 0, ""},
		{mockup.DimBalls, 3, ""},
	}[:sampleSize(12, 2)] {
		t.Run(fmt.Sprint(c.kind, c.seed), func(t *testing.T) {
			shot := newShot(t, c.kind, mockup.Tuning, c.seed, mockup.Flawless)
			wantExact(t, shot.File, shot.Draft)
			seen := sight(t, shot.File)
			if _, err := colorsort.Parse(seen.Text); err != nil || !seen.Sure() || !strings.Contains(seen.Printed, c.shows) || !slices.Equal(seen.Rows, shot.Rows) {
				t.Errorf("rows %v, want %v; %v\n%s", seen.Rows, shot.Rows, err, seen.Printed)
			}
			if asked := len(seen.Questions) == 1 && seen.Questions[0].Topic == puzzle.AskRules; asked != (c.kind == mockup.Poles) {
				t.Errorf("questions: %v", seen.Questions)
			}
		})
	}
}

// The model learnt from other scenes, so all of these are new to it.
func TestModelAlone(t *testing.T) {
	for _, c := range []struct {
		kind mockup.Kind
		seed uint64
	}{{mockup.Poles, 7}, {mockup.Plain, 0}, {mockup.Curtains, 1}, {mockup.Unbought, 26}, {mockup.Uneven, 1}, {mockup.DimBalls, 1}}[:sampleSize(6, 1)] {
		shot := newShot(t, c.kind, mockup.Tuning, c.seed, mockup.Flawless)
		photo, err := vision.Decode(t.Context(), shot.File)
		if err != nil {
			t.Fatal(err)
		}
		if got := newOpinion(askModel(t.Context(), photo)); got == nil || judge(got.reading, nil, shot.Draft) != exact {
			t.Errorf("%s %d: got %+v\nwant %s", c.kind, c.seed, got, canonical(shot.Draft))
		}
	}
}

// sight reads a file as the chat does, and passes the result through storage.
func sight(t *testing.T, file []byte) puzzle.Sighting {
	t.Helper()
	seen, err := puzzle.ReadPicture(t.Context(), file, nil, Read)
	if err != nil {
		t.Fatal(err)
	}
	var stored puzzle.Sighting
	data, err := json.Marshal(seen)
	if err = errors.Join(err, json.Unmarshal(data, &stored)); err != nil {
		t.Fatal(err)
	}
	return stored
}

func TestHeldOutStylesAreNeverMisread(t *testing.T) {
	for seed := range sampleSize(2, 1) {
		for _, kind := range []mockup.Kind{mockup.Plain, mockup.Poles}[:sampleSize(2, 1)] {
			shot := newShot(t, kind, mockup.HeldOut, seed, mockup.Flawless)
			if got, err := readFile(shot.File); judge(got, err, shot.Draft) == misread {
				t.Errorf("seed %d (%s)\n got %s\nwant %s", seed, shot.Style, canonical(got.Draft), canonical(shot.Draft))
			}
		}
	}
}

// Each of these passes the checksum when it is misread, or looks as if it had an obstacle.
func TestWhatTheChecksumCannotSee(t *testing.T) {
	for name, c := range map[string]struct {
		kind       mockup.Kind
		set        mockup.Set
		seed       uint64
		flaw       mockup.Flaw
		mayBeAsked bool
	}{
		"a grey piece is not hidden":            {mockup.Poles, mockup.HeldOut, 4_000_017, mockup.Flawless, true},
		"gloss does not part one colour in two": {mockup.Repeats, mockup.HeldOut, 100_015, mockup.Flawless, false},
		"a finished tube is not tinted glass":   {mockup.Repeats, mockup.HeldOut, 100_017, mockup.Flawless, false},
		"similar icons part one shade":          {mockup.Twins, mockup.HeldOut, 100_013, mockup.Flawless, false},
		"faint icons part one shade":            {mockup.Twins, mockup.HeldOut, 4_000_016, mockup.Flawless, false},
		"a ghost beside full tubes":             {mockup.Unbought, mockup.Tuning, 4_000_151, mockup.Flawless, true},
		"dim balls are not liquid":              {mockup.DimBalls, mockup.Tuning, 4_000_019, mockup.Flawless, true},
		"stripes hide no empty tube":            {mockup.DimBalls, mockup.Tuning, 4_000_068, mockup.Flawless, true},
		"a grid adds no empty tube":             {mockup.DimBalls, mockup.Tuning, 4_000_151, mockup.Flawless, true},
		"a grey patch is not white in shadow":   {mockup.Curtains, mockup.HeldOut, 4_000_197, mockup.Flawless, true},
		"a short tube centres its row":          {mockup.Uneven, mockup.HeldOut, 4_000_063, mockup.Flawless, true},
		"one tall tube keeps its top cell":      {mockup.Uneven, mockup.HeldOut, 4_000_102, mockup.Flawless, true},
		"a suspected ghost is asked about":      {mockup.Unbought, mockup.Tuning, 5_000_065, mockup.Flawless, true},
		"a finished pole is not for sale":       {mockup.Poles, mockup.HeldOut, 5_000_036, mockup.Flawless, true},
		"hidden balls are not liquid":           {mockup.Unbought, mockup.HeldOut, 5_000_105, mockup.Flawless, true},
		"no tube is full":                       {mockup.DimBalls, mockup.HeldOut, 5_000_170, mockup.Flawless, true},
		"a shared miscount is not tried again":  {mockup.Plain, mockup.HeldOut, 6_000_096, mockup.WrongCell, true},
		"a faint icon is no key":                {mockup.Plain, mockup.Tuning, 100_016, mockup.Flawless, false},
		"an icon is no question mark":           {mockup.Curtains, mockup.Tuning, 100_016, mockup.Flawless, false},
		"a short last tube counts":              {mockup.Uneven, mockup.HeldOut, 100_023, mockup.Flawless, false},
		"a dull padlock counts":                 {mockup.Unbought, mockup.Tuning, 100_000, mockup.Flawless, true},
		"a key on a hidden cell is no colour":   {mockup.Plain, mockup.Tuning, 100_002, mockup.Key, true},
	} {
		t.Run(name, func(t *testing.T) {
			shot := newShot(t, c.kind, c.set, c.seed, c.flaw)
			got, err := readFile(shot.File)
			if v := judge(got, err, shot.Draft); v != exact && (v != unsure || !c.mayBeAsked) {
				t.Errorf("%s (%s)\n got %s\nwant %s", v, got.Doubt, canonical(got.Draft), canonical(shot.Draft))
			}
		})
	}
}

func TestLiftedBall(t *testing.T) {
	shot := newShot(t, mockup.Plain, mockup.Tuning, 85, mockup.Flawless)
	if !strings.Contains(shot.Style, "lifted") {
		t.Fatalf("the seed no longer lifts a ball: %s", shot.Style)
	}
	wantExact(t, shot.File, shot.Draft)
}

func TestFlawsAreDoubted(t *testing.T) {
	for _, c := range []struct {
		flaw mockup.Flaw
		seed uint64
		says string
	}{
		{mockup.WrongCell, 1, "don't add up"},
		{mockup.Notification, 1, "a notification or an advert"},
		{mockup.Box, 1, "Tube 2 has something on it"},
		{mockup.Advert, 3, "a notification or an advert"},
		{mockup.Advert, 8, "a notification or an advert"},
		{mockup.NoEmptyTubes, 1, "no empty tube"},
		{mockup.CutTube, 0, "cut off at the edge"},
		{mockup.Covered, 6, "5 has something on it"},
		{mockup.Key, 0, "Tube 2 has something on it"},
		{mockup.Ice, 0, "Tube 2 has something on it"},
	}[:sampleSize(10, 3)] {
		t.Run(fmt.Sprint(c.flaw, c.seed), func(t *testing.T) {
			seen := sight(t, newShot(t, mockup.Plain, mockup.Tuning, c.seed, c.flaw).File)
			said := seen.Retake.String()
			for _, doubt := range seen.Doubts {
				said += doubt.Why.String()
			}
			if seen.Sure() || !strings.Contains(said, c.says) {
				t.Errorf("got %q, want %q", said, c.says)
			}
			asked := slices.ContainsFunc(seen.Questions, func(q puzzle.Question) bool { return q.Topic == puzzle.AskObstacle && q.Part == mockup.FlawedTube })
			if asked != strings.HasPrefix(c.says, "Tube") {
				t.Errorf("questions: %v", seen.Questions)
			}
		})
	}
}

func TestReadingStopsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, vision.NewPhoto(plainBoard())); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestMiscountMarksTheOddColors(t *testing.T) {
	shot := newShot(t, mockup.Plain, mockup.Tuning, 0, mockup.WrongCell)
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
		if got, err := readFile(newShot(t, mockup.Plain, mockup.Tuning, seed, mockup.NoBoard).File); !errors.Is(err, puzzle.ErrNotMine) {
			t.Errorf("seed %d: got %+v, %v", seed, got, err)
		}
	}
}

// The sweeps count verdicts on seeds apart from those for tuning, and fail on a misread.
// Run them with -benchtime 100x, or any other number of screenshots.
const firstSweepSeed = 7_000_000

func BenchmarkSweep(b *testing.B) {
	for _, kind := range []mockup.Kind{mockup.Plain, mockup.Poles, mockup.Curtains, mockup.Unbought, mockup.Uneven, mockup.Repeats, mockup.Twins, mockup.DimBalls} {
		b.Run("tuning/"+string(kind), func(b *testing.B) { sweep(b, kind, mockup.Tuning, mockup.Flawless) })
		b.Run("held-out/"+string(kind), func(b *testing.B) { sweep(b, kind, mockup.HeldOut, mockup.Flawless) })
	}
}

// BenchmarkFlaws should count only unsure and no-board. A covered tube may
// also be exact, if enough of it shows.
func BenchmarkFlaws(b *testing.B) {
	for _, flaw := range []mockup.Flaw{
		mockup.WrongCell, mockup.CutTube, mockup.Covered, mockup.NoEmptyTubes, mockup.Notification, mockup.Advert,
		mockup.Ice, mockup.Key, mockup.Box, mockup.NoBoard,
	} {
		b.Run(string(flaw), func(b *testing.B) { sweep(b, mockup.Plain, mockup.HeldOut, flaw) })
	}
}

func sweep(b *testing.B, kind mockup.Kind, set mockup.Set, flaw mockup.Flaw) {
	verdicts := tally{}
	for seed := uint64(firstSweepSeed); b.Loop(); seed++ {
		shot := newShot(b, kind, set, seed, flaw)
		got, err := readFile(shot.File)
		v := judge(got, err, shot.Draft)
		if v == exact && slices.Contains([]mockup.Flaw{mockup.Ice, mockup.Key}, flaw) {
			v = misread // the cells are right, but the obstacle was missed
		}
		if verdicts.add(v) == misread {
			b.Errorf("misread seed %d: %s", seed, shot.Style)
		}
	}
	if b.Failed() {
		b.Log(verdicts)
	}
	verdicts.report(b)
}
