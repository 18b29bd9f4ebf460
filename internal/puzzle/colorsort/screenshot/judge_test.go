package screenshot

import (
	"bytes"
	"context"
	"fmt"
	"image"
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
	// misread is a wrong board reported as sure: the one outcome never allowed.
	misread verdict = "misread"
)

func judge(got reading, err error, want colorsort.Draft) verdict {
	switch {
	case err != nil:
		return noBoard
	case got.Board == nil:
		return unsure
	case canonical(got.Draft) == canonical(want):
		return exact
	}
	return misread
}

// canonical spells a draft with its colours numbered in order of appearance.
func canonical(d colorsort.Draft) string {
	var s strings.Builder
	fmt.Fprint(&s, d.Rules, " ", d.Height)
	numbers := map[string]string{colorsort.Hidden: colorsort.Hidden}
	for _, tube := range d.Tubes {
		s.WriteString(" /")
		for _, name := range tube.Colors {
			if numbers[name] == "" {
				numbers[name] = fmt.Sprint(len(numbers))
			}
			s.WriteString(" " + numbers[name])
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
	for _, v := range []verdict{exact, unsure, noBoard, misread} {
		b.ReportMetric(float64(t[v]), string(v))
	}
	b.ReportMetric(0, "ns/op")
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
