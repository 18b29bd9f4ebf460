package palette

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/internal/lexicon"
)

func TestNamesGetTheirColor(t *testing.T) {
	for want, names := range map[uint32][]string{
		red:       {"red", "RED", "r", "🔴", "❤️", "rojo", "красный", "красная", "红色", "빨간색", "czerwona", "أحمر", "blood-red"},
		sky:       {"light blue", "light-blue", "LightBlue", "L_BLUE", "LBLUE", "lb", "hellblau", "azul-claro", "голубой", "🩵"},
		darkGreen: {"dark green", "DGREEN", "dunkelgrün", "тёмно-зелёный", "vert-foncé"},
		yellow:    {"жёлтый", "желтый", "ЖЁЛТАЯ", "y", "💛"},
		0x12ab34:  {"#12ab34"},
	} {
		for _, name := range names {
			if got := Assign([]string{name, "zzz"}, nil)[name].Color; got != rgb(want) {
				t.Errorf("%q is %v, want %v", name, got, rgb(want))
			}
		}
	}
}

func TestEveryColorWordHasAColor(t *testing.T) {
	for _, word := range lexicon.ColorWords() {
		if hue, _ := lexicon.HueOf(word); named[hue.Base] == 0 {
			t.Errorf("%q means %s, which has no colour", word, hue)
		}
	}
}

func TestUsualSetsKeepTheirColors(t *testing.T) {
	for _, set := range []string{
		"blue orange violet brown lime yellow pink cyan gray red purple green white black",
		"Pink Gray Purple DarkGreen Red Orange Green DarkBlue Yellow LightBlue LightGreen Brown",
		"blue sky navy teal olive mint maroon magenta gold red green yellow",
		"🔴 🟠 🟡 🟢 🔵 🟣 🟤 ⚫ ⚪ 🩷 🩵 🩶",
		"r g b y o p c m w k",
	} {
		swatches := Assign(strings.Fields(set), nil)
		for name := range strings.FieldsSeq(set) {
			if want := wishOf(name).colors[0]; swatches[name].Color != want {
				t.Errorf("among %s, %s is %v, want %v", set, name, swatches[name].Color, want)
			}
		}
	}
}

func TestRivalsForOneColor(t *testing.T) {
	got := Assign([]string{"b", "blue", "gray", "grey"}, nil)
	if got["blue"].Color != rgb(blue) || got["b"].Color != rgb(brown) {
		t.Errorf("blue is %v and b is %v, want blue and brown", got["blue"].Color, got["b"].Color)
	}
	if d := toLab(got["grey"].Color).distance(toLab(rgb(gray))); d < clearGap || d > 0.15 {
		t.Errorf("grey is %.3f from gray, want it near but clear", d)
	}
}

func TestFixedColorsAreKeptUnlessTheSame(t *testing.T) {
	one, near := color.RGBA{R: 200, G: 40, B: 40, A: 255}, color.RGBA{R: 215, G: 50, B: 60, A: 255}
	got := Assign([]string{"blue", "green", "twin"}, map[string]color.RGBA{"blue": one, "green": near, "twin": one})
	if got["blue"].Color != one || got["green"].Color != near || got["twin"].Color == one {
		t.Errorf("got %v", got)
	}
}

func closest(swatches map[string]Swatch) float64 {
	least, all := math.Inf(1), slices.Collect(maps.Values(swatches))
	for i, a := range all {
		for _, b := range all[:i] {
			least = min(least, toLab(a.Color).distance(toLab(b.Color)))
		}
	}
	return least
}

func TestMeaninglessNamesGetDistinctColors(t *testing.T) {
	for count, gap := range map[int]float64{4: 0.2, 16: clearGap, 64: alikeGap} {
		var names []string
		for i := range count {
			names = append(names, fmt.Sprint("c", i+1))
		}
		if got := closest(Assign(names, nil)); got < gap {
			t.Errorf("two of %d colours are %.3f apart, want %.3f", count, got, gap)
		}
	}
}

func TestAnyNamesAreToldApartInAnyOrder(t *testing.T) {
	words := lexicon.ColorWords()
	name := rapid.OneOf(rapid.String(), rapid.SampledFrom(words), rapid.StringMatching(`(light-|d)?[a-cA-CаАсС]{1,3}[0-9]{0,2}`))
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfN(name, 1, 40).Draw(t, "names")
		swatches := Assign(names, nil)
		if gap := closest(swatches); gap < alikeGap {
			t.Fatalf("two colours are %.3f apart", gap)
		}
		seen := map[string]bool{}
		for _, s := range swatches {
			if seen[skeleton(s.Label)] || !drawable(s.Label) && s.Label != hiddenName {
				t.Fatalf("the label %q is taken, or cannot be drawn", s.Label)
			}
			seen[skeleton(s.Label)] = true
		}
		if other := Assign(append(rapid.Permutation(names).Draw(t, "order"), names[0]), nil); !maps.Equal(swatches, other) {
			t.Fatal("the order of the names matters")
		}
	})
}

func TestLabels(t *testing.T) {
	for names, want := range map[string]string{
		"red green b":               "R G B",
		"r R":                       "r R",
		"blue black brown":          "Bl Bk Br",
		"green gray pink purple":    "Gn Gy Pi Pu",
		"light-blue DarkGreen lime": "LB DG L",
		"🔴 🟢 黄色 🦄":                  "R G Y A",
		"c1 c2 c10":                 "1 2 10",
		"синий серый cyan":          "Си Се C",
	} {
		labels := Labels(strings.Fields(names))
		var got []string
		for name := range strings.FieldsSeq(names) {
			got = append(got, labels[name])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s get %v, want %s", names, got, want)
		}
	}
}
