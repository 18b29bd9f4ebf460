// Package lexicon knows the words that people type around a puzzle, in every
// language of the catalogue: colours, numbers, "empty", "top", "curtain",
// "thanks". It gives words their senses, and leaves sentences to its callers.
//
// The solver packages import it, so it uses only the standard library, x/text
// and say.
package lexicon

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/unstuck/unstuck/internal/say"
)

// A Sense is a set of meanings. The catalogue's English file explains each.
type Sense uint64

// The senses. Unknown is the lack of any.
const (
	Color Sense = 1 << iota
	Light
	Dark
	Number
	Ordinal
	Article
	Tube
	Tubes
	Empty
	Spare
	Full
	Top
	Bottom
	Left
	Right
	From
	To
	Last
	Sequence
	Next
	Row
	Column
	Colors
	Height
	Rules
	Ball
	Water
	Singly
	PerMove
	Closed
	FillOnly
	Frozen
	Only
	Until
	Key
	Finished
	Remove
	Hidden
	Exit
	Target
	Car
	And
	Or
	Not
	Reversed
	Beware
	Level
	Time
	Talk
	Filler
	// Stop is punctuation that ends a clause.
	Stop
	ordinalEnding

	Unknown Sense = 0
)

var senseOfKey = map[string]Sense{
	"light": Light, "dark": Dark, "numbers": Number, "ordinals": Ordinal, "ordinal_endings": ordinalEnding,
	"article": Article, "tube": Tube, "tubes": Tubes, "empty": Empty, "spare": Spare, "full": Full,
	"top": Top, "bottom": Bottom, "from_top": From | Top, "from_bottom": From | Bottom, "left": Left, "right": Right,
	"from": From, "to": To, "last": Last, "order": Sequence, "next": Next, "row": Row, "column": Column, "colors": Colors,
	"height": Height, "rules": Rules, "ball": Ball, "water": Water, "singly": Singly, "per_move": PerMove, "closed": Closed,
	"fill_only": FillOnly, "frozen": Frozen, "only": Only, "until": Until, "key": Key, "finished": Finished,
	"remove": Remove, "hidden": Hidden, "exit": Exit, "target": Target, "car": Car, "and": And, "or": Or, "not": Not,
	"reversed": Reversed | Beware, "beware": Beware, "level": Level, "time": Time, "talk": Talk, "filler": Filler,
}

// An entry is what one language means by a word or a phrase.
type entry struct {
	sense Sense
	// value is that of a Number or an Ordinal.
	value int
	// color is the English name of a Color.
	color string
}

// A vocabulary maps one language's words and phrases, folded, to their entries.
type vocabulary map[string]entry

//go:embed others.toml
var otherLanguages string

// vocabularies has English first, and last a few words of other languages.
var vocabularies = sync.OnceValue(func() []vocabulary {
	languages := say.Understood()
	all := []vocabulary{newVocabulary(languages["en"])}
	delete(languages, "en")
	for _, tag := range slices.Sorted(maps.Keys(languages)) {
		all = append(all, newVocabulary(languages[tag]))
	}
	return append(all, newVocabulary(say.WordLists(otherLanguages)))
})

func newVocabulary(lists map[string]string) vocabulary {
	v := vocabulary{}
	endings := append(strings.Split(lists["endings"], ","), "")
	for i := range endings {
		endings[i] = Fold(endings[i])
	}
	for key, list := range lists {
		meaning := entry{sense: senseOfKey[key]}
		if color, ok := strings.CutPrefix(key, "color."); ok {
			meaning = entry{sense: Color, color: color}
		}
		for i, forms := range strings.Split(list, ",") {
			if meaning.sense&(Number|Ordinal) != 0 {
				meaning.value = i + 1
			}
			for form := range strings.SplitSeq(forms, "|") {
				stem, inflected := strings.CutSuffix(form, "*")
				stem = Fold(stem)
				v.add(stem, meaning)
				for i := 0; inflected && i < len(endings); i++ {
					v.add(stem+endings[i], meaning)
				}
			}
		}
	}
	return v
}

func (v vocabulary) add(word string, meaning entry) {
	if old := v[word]; word != "" && meaning.sense != Unknown {
		v[word] = entry{old.sense | meaning.sense, max(old.value, meaning.value), cmp.Or(old.color, meaning.color)}
	}
}

// longestWord bounds the work that one word can cause, in bytes.
const longestWord = 160

// Fold drops what does not change a word's meaning: case, accents, variation
// selectors and the gaps within it.
func Fold(word string) string {
	folded := make([]byte, 0, len(word))
	for _, r := range norm.NFD.String(word[:min(len(word), longestWord)]) {
		switch {
		case 'a' <= r && r <= 'z':
			folded = append(folded, byte(r))
		case r == 'ß':
			folded = append(folded, "ss"...)
		case !unicode.In(r, unicode.Mn, unicode.P, unicode.Z, unicode.C):
			folded = utf8.AppendRune(folded, unicode.ToLower(r))
		}
	}
	return string(folded)
}

// Means reports whether a word has one of the senses, in any language.
func Means(word string, senses Sense) bool {
	_, ok := find(Fold(word), senses)
	return ok
}

func find(folded string, senses Sense) (entry, bool) {
	for _, v := range vocabularies() {
		if e := v[folded]; e.sense&senses != 0 {
			return e, true
		}
	}
	return entry{}, false
}

// NumberOf returns the value of a word such as "two" or "dos", or zero.
func NumberOf(word string) int {
	e, _ := find(Fold(word), Number)
	return e.value
}

// IsEmpty is Means with the sense Empty. Every clean board asks it, so it loads
// only those words.
func IsEmpty(word string) bool {
	return len(word) > 2 && emptyWords()[Fold(word)].sense != Unknown
}

var emptyWords = sync.OnceValue(func() vocabulary {
	all := vocabulary{}
	for _, lists := range append(slices.Collect(maps.Values(say.Understood())), say.WordLists(otherLanguages)) {
		maps.Copy(all, newVocabulary(map[string]string{"empty": lists["empty"], "endings": lists["endings"]}))
	}
	return all
})
