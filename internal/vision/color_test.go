package vision

import (
	"regexp"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func anyColor() *rapid.Generator[RGB] {
	return rapid.Custom(func(t *rapid.T) RGB { return RGB(rapid.SliceOfN(rapid.Byte(), 3, 3).Draw(t, "rgb")) })
}

func TestMedianColorAgreesWithSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		samples := rapid.SliceOfN(anyColor(), 1, 30).Draw(t, "samples")
		for channel, got := range MedianColor(samples) {
			var values []uint8
			for _, s := range samples {
				values = append(values, s[channel])
			}
			if want := Quantile(values, 0.5); got != want {
				t.Fatalf("channel %d: got %d, want %d", channel, got, want)
			}
		}
	})
}

func TestWordStepAgreesWithStep(t *testing.T) {
	word := func(c RGB) uint64 { return uint64(c[0]) | uint64(c[1])<<16 | uint64(c[2])<<32 }
	rapid.Check(t, func(t *rapid.T) {
		a, b := anyColor().Draw(t, "a"), anyColor().Draw(t, "b")
		if got, want := int(wordStep(word(a), word(b))), Step(&a, &b); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}

func TestNamesAreUniqueWords(t *testing.T) {
	plain := regexp.MustCompile(`^[a-z]+[0-9]*$`)
	rapid.Check(t, func(t *rapid.T) {
		names := NameColors(rapid.SliceOfN(anyColor(), 1, 64).Draw(t, "colors"))
		for i, name := range names {
			if !plain.MatchString(name) || slices.Contains(names[:i], name) {
				t.Fatalf("%q in %v", name, names)
			}
		}
	})
}

func TestNames(t *testing.T) {
	got := NameColors([]RGB{{255, 0, 0}, {0, 0, 255}, {135, 206, 235}, {0, 0, 96}, {0, 160, 0}, {170, 255, 40}, {128, 128, 128}, {255, 165, 0}})
	if want := []string{"red", "blue", "sky", "navy", "green", "lime", "grey", "orange"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
