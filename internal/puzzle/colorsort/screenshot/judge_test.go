package screenshot

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A verdict is how a reading compares with the truth.
type verdict string

const (
	exact   verdict = "exact"
	unsure  verdict = "unsure"
	noBoard verdict = "no-board"
	// cautious is right, but leaves out a tube on sale, which changes no solution,
	// or has "?" for a cell that peeps out below a curtain.
	cautious verdict = "cautious"
	// misread is a wrong board reported as sure: the one outcome never allowed.
	misread verdict = "misread"
)

func judge(got reading, err error, want colorsort.Draft) verdict {
	switch {
	case err != nil:
		return noBoard
	case !got.sure():
		return unsure
	case canonical(got.Draft) == canonical(want):
		return exact
	case canonical(got.Draft)+" / [closed]" == canonical(want), canonical(got.Draft) == canonical(withoutPeeps(want, got.Draft)):
		return cautious
	}
	return misread
}

// withoutPeeps hides the cells of want's closed tubes that got has hidden.
func withoutPeeps(want, got colorsort.Draft) colorsort.Draft {
	want.Tubes = slices.Clone(want.Tubes)
	for t, tube := range want.Tubes[:min(len(want.Tubes), len(got.Tubes))] {
		if seen := got.Tubes[t].Colors; !tube.Barrier.IsZero() && len(seen) == len(tube.Colors) && all(seen, func(c string) bool { return c == colorsort.Hidden }) {
			want.Tubes[t].Colors = seen
		}
	}
	return want
}

// canonical spells a draft with its colours numbered in order of appearance.
func canonical(d colorsort.Draft) string {
	var s strings.Builder
	fmt.Fprint(&s, d.Rules, " repeats=", d.Repeats)
	tallest := 0
	for _, tube := range d.Tubes {
		tallest = max(tallest, cmp.Or(tube.Size, d.Height))
	}
	fmt.Fprint(&s, " height=", tallest)
	numbers := map[string]string{colorsort.Hidden: colorsort.Hidden, "": ""}
	number := func(name string) string {
		if _, known := numbers[name]; !known {
			numbers[name] = fmt.Sprint(len(numbers) - 1)
		}
		return numbers[name]
	}
	for _, tube := range d.Tubes {
		s.WriteString(" /")
		for _, name := range tube.Colors {
			s.WriteString(" " + number(name))
		}
		if size := cmp.Or(tube.Size, d.Height); size != tallest {
			fmt.Fprintf(&s, " [size %d]", size)
		}
		if tube.Barrier.Until.Color = number(tube.Barrier.Until.Color); !tube.Barrier.IsZero() {
			s.WriteString(" " + tube.Barrier.String())
		}
	}
	return s.String()
}

type tally map[verdict]int

func (t tally) add(v verdict) verdict {
	t[v]++
	return v
}

func (t tally) report(b *testing.B) {
	for _, v := range []verdict{exact, cautious, unsure, noBoard, misread} {
		b.ReportMetric(float64(t[v]), string(v))
	}
	b.ReportMetric(0, "ns/op")
}

func read(ctx context.Context, photo *vision.Photo) (reading, error) {
	return newGlance(ctx, photo).finish(ctx, photo)
}

func readFile(file []byte) (reading, error) {
	photo, err := vision.Decode(context.Background(), file)
	if err != nil {
		return reading{}, err
	}
	return read(context.Background(), photo)
}

func readImage(img image.Image) (reading, error) {
	return read(context.Background(), vision.NewPhoto(img))
}

func decode(file []byte) (image.Image, error) {
	img, _, err := image.Decode(bytes.NewReader(file))
	return img, err
}
