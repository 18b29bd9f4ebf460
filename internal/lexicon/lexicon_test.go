package lexicon

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/say"
)

func TestColorsAreKnownInEveryLanguage(t *testing.T) {
	for want, names := range map[string]string{
		"red":       "red Reds rojo ROJAS vermelha красный красной rot rotes rouge rouges 🔴 红色 czerwona",
		"light red": "light-red hellrot rojo-claro светло-красный rouge-clair L_RED",
		"sky":       "lightblue hellblau azul-claro голубая bleu-ciel",
		"forest":    "dark-green dunkelgrün verde-escuro тёмно-зелёный vert-foncé",
	} {
		for name := range strings.FieldsSeq(names) {
			if hue, ok := HueOf(name); !ok || hue.Plain().String() != want {
				t.Errorf("%q is %q, want %q", name, hue.Plain(), want)
			}
		}
	}
	for _, name := range []string{"", "light", "r", "empty", "серия"} {
		if hue, ok := HueOf(name); ok {
			t.Errorf("%q is the colour %q", name, hue)
		}
	}
}

func TestNoWordMeansTwoColors(t *testing.T) {
	seen := map[string]string{}
	for _, v := range vocabularies() {
		for word, e := range v {
			if other := seen[word]; e.color != "" && other != "" && other != e.color {
				t.Errorf("%q is %s and %s", word, other, e.color)
			}
			seen[word] = cmp.Or(e.color, seen[word])
		}
	}
}

func TestEveryLanguageHasTheWordsThatReadersNeed(t *testing.T) {
	const needed = "empty top bottom tube tubes closed fill_only frozen only until key numbers ordinals light dark talk filler " +
		"color.red color.orange color.yellow color.green color.blue color.purple color.pink color.brown color.gray"
	languages := say.Understood()
	for _, tag := range strings.Fields("en es pt ru de fr") {
		if languages[tag] == nil {
			t.Errorf("%s has no words", tag)
		}
	}
	for tag, lists := range languages {
		for key := range strings.FieldsSeq(needed) {
			if lists[key] == "" {
				t.Errorf("%s lacks understood.%s", tag, key)
			}
		}
		for key, list := range lists {
			_, inEnglish := languages["en"][key]
			if !inEnglish || list == "" && tag != "en" || senseOfKey[key] == Unknown && key != "endings" && !strings.HasPrefix(key, "color.") {
				t.Errorf("%s: understood.%s is unknown or malformed", tag, key)
			}
		}
	}
}

func TestAWordTakesItsSenseFromItsLine(t *testing.T) {
	for line, want := range map[string][]Sense{
		"no tubes":           {Not, Tubes},
		"vazio no fundo":     {Empty, Filler, Bottom},
		"3rd, one at a time": {Ordinal, Stop, Singly},
		"две пустые колбы 🙏": {Number, Empty, Tubes},
	} {
		words := Words(line)
		if !slices.EqualFunc(words, want, Word.Is) {
			t.Errorf("%q: %+v", line, words)
		}
	}
}

func TestWeights(t *testing.T) {
	for line, want := range map[string]Weight{
		"thanks a lot, Bob!": Harmless, "stuck on level 12 for 3 days": Harmless, "can you solve this one?": Harmless,
		"merci beaucoup": Harmless, "qwfp zxcv": Strange, "2 unopened": Telling, "it is upside down": Telling, "one is empty": Telling,
	} {
		if got := Weigh(Words(line), Empty, false); got != want {
			t.Errorf("%q weighs %d, want %d", line, got, want)
		}
	}
}

func FuzzWords(f *testing.F) {
	f.Add("Tube 3rd: hellblau, one at a time 🔴\xff")
	f.Fuzz(func(t *testing.T, line string) {
		end := 0
		for _, w := range Words(line) {
			if w.Start < end || line[w.Start:w.End] != w.Text {
				t.Fatalf("%+v is not in place", w)
			}
			end = w.End
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		for _, lists := range say.Understood() {
			newVocabulary(lists)
		}
	}
}
