package puzzle

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"testing"

	"github.com/unstuck/unstuck/internal/vision"
)

func TestCloserLooksComeLast(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	type answer struct {
		seen Sighting
		err  error
	}
	sure := func(text string) answer { return answer{seen: Sighting{Text: text}} }
	unsure := func(text string) answer { return answer{seen: Sighting{Text: text, Doubts: []Doubt{{}}}} }
	none := answer{err: ErrNotMine}
	for _, c := range []struct {
		closer, quick answer
		want          answer
		looksCloser   bool
	}{
		{sure("closer"), sure("quick"), sure("quick"), false},
		{sure("closer"), unsure("quick"), sure("closer"), true},
		{unsure("closer"), unsure("quick"), unsure("quick"), true},
		{unsure("closer"), none, unsure("closer"), true},
		{none, none, none, true},
	} {
		lookedCloser := false
		slow := func(context.Context, *vision.Photo) (Sighting, error) {
			return Sighting{}, CloserLook(func() (Sighting, error) {
				lookedCloser = true
				return c.closer.seen, c.closer.err
			})
		}
		quick := func(context.Context, *vision.Photo) (Sighting, error) { return c.quick.seen, c.quick.err }
		seen, err := ReadPicture(t.Context(), file.Bytes(), slow, quick)
		if seen.Text != c.want.seen.Text || !errors.Is(err, c.want.err) || lookedCloser != c.looksCloser {
			t.Errorf("%+v: got %q and %v, and looked closer: %v", c, seen.Text, err, lookedCloser)
		}
	}
}
