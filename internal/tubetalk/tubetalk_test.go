package tubetalk

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/lexicon"
)

func TestOrder(t *testing.T) {
	for want, remarks := range map[Order][]string{
		BottomFirst: {
			"bottom first", "starting from the bottom", "bottom-up", "Bottom -> top", "to the top from the bottom", "first is the bottom",
			"the top is on the right", "last one is the top", "left = bottom, right = top", "bottom,middle,top", "top last",
			"bottom to top, left to right", "rightmost is top", "de abajo hacia arriba", "desde el fondo", "de baixo para cima",
			"снизу вверх", "начиная со дна", "von unten nach oben", "de bas en haut", "en partant du bas", "top right bottom left",
		},
		TopFirst: {"top to bottom", "from the top down", "the bottom is last", "de arriba a abajo", "сверху вниз", "von oben", "de haut en bas"},
		Unsaid:   {"Top row:", "bottom row", "not bottom first", "top first, bottom first", "red is on top", "the bottom"},
	} {
		for _, remark := range remarks {
			f := Read(remark)
			if f.Order != want || want != Unsaid && lexicon.Weigh(f.Rest, Telling, false) != lexicon.Harmless {
				t.Errorf("%q: %+v, want the order %d", remark, f, want)
			}
		}
	}
}

func TestCountsAndRules(t *testing.T) {
	two, extra := Empties{Said: true, Count: 2}, Empties{Said: true, Count: 2, Extra: true}
	for remark, want := range map[string]Facts{
		"plus 2 spare tubes":                   {Empties: extra},
		"+2":                                   {Empties: extra},
		"the last two have nothing in them":    {Empties: two},
		"empty tubes: 2":                       {Empties: two},
		"и две пустые колбы":                   {Empties: two},
		"dazu zwei leere Flaschen":             {Empties: extra},
		"tubes 4 and 5 are empty":              {Empties: Empties{Said: true, Count: 2, At: []int{4, 5}}},
		"tube four empty tube five empty":      {Empties: Empties{Said: true, Count: 2, At: []int{4, 5}}},
		"the first two are empty":              {Empties: Empties{Said: true, Count: 2, At: []int{1, 2}}},
		"there is an empty one too":            {Empties: Empties{Said: true, Count: 1}},
		"the rest are empty":                   {Empties: Empties{Said: true, Count: Several}},
		"no empty tubes":                       {Empties: Empties{Said: true}},
		"stage 12, 3 full and 2 empty bottles": {Filled: 3, Empties: two},
		"5 tubes 2 empty":                      {Tubes: 5, Empties: two},
		"colours 3 height 4":                   {Colors: 3, Height: 4},
		"height 4, 5 tubes":                    {Tubes: 5, Height: 4},
		"ball rules please":                    {Rules: "ball"},
		"only one ball at a time":              {Rules: "ball"},
		"Ball Sort level 12":                   {NamesBalls: true},
		"each column is a tube":                {Columns: true},
		"r = red, b = blue, 0 = empty":         {},
	} {
		got := Read(remark)
		weight := lexicon.Weigh(got.Rest, Telling, false)
		if got.Rest = nil; !reflect.DeepEqual(got, want) || weight != lexicon.Harmless {
			t.Errorf("%q: %+v with the weight %d, want %+v", remark, got, weight, want)
		}
	}
}

func TestObstacles(t *testing.T) {
	board := Board{{"r", "blue", "r"}, {"blue", "light-green"}}
	for remark, want := range map[string]string{
		"tube 3 has a red curtain":                          "[3] [closed until r]",
		"a light green curtain on tube 2":                   "[2] [closed until light-green]",
		"el tubo 3 tiene una cortina azul":                  "[3] [closed until blue]",
		"в колбе 3 красная штора":                           "[3] [closed until r]",
		"only takes blue":                                   "[] [only blue]",
		"the 2nd bottle only takes r":                       "[2] [only r]",
		"Flasche 1 nimmt nur blau":                          "[1] [only blue]",
		"frozen":                                            "[] [fill-only] [closed]",
		"tubes 1 and 2 are frozen until tube 3 or 4":        "[1 2] [fill-only until tube 3 or 4] [closed until tube 3 or 4]",
		"tube 2 is clay":                                    "[2] [fill-only]",
		"tube 2 is locked until 2 more tubes are finished":  "[2] [closed until 2 more]",
		"tube 2 opens when red is done":                     "[2] [closed until r]",
		"tube 2 is locked, key in tube 1, 3rd from the top": "[2] [closed until key 1:1]",
		"tube 2 holds 3":                                    "[2] [size 3]",
		"tube 2 is not frozen":                              "",
		"tube 2 is locked until tubes 3 and 4 are done":     "",
		"tube 2 is locked on tuesdays qwfp":                 "",
		"2 tubes are frozen":                                "",
		"tube 2 has a red and blue curtain":                 "",
	} {
		got := ""
		if o, ok := ReadObstacle(remark, board); ok {
			got = fmt.Sprint(o.Tubes, " ", strings.Join(o.Brackets, " "))
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", remark, got, want)
		}
	}
}

func FuzzRemarks(f *testing.F) {
	f.Add("tube 2 is locked, key in tube 1, 3rd from the top")
	f.Add("stage 12, 3 full and 2 empty bottles, bottom first")
	f.Fuzz(func(t *testing.T, remark string) {
		if e := Read(remark).Empties; e.Count > mostEmpties || e.At != nil && len(e.At) != e.Count {
			t.Errorf("%+v", e)
		}
		if o, ok := ReadObstacle(remark, Board{{"r", "b"}}); ok && len(o.Brackets) == 0 {
			t.Errorf("%+v", o)
		}
	})
}
