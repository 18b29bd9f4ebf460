package typed

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/say"
)

// fewestSpokenColors is how many colour words show that the small words around
// them are no initials of colours.
const fewestSpokenColors = 4

// spoken reads tubes in sentences, typed or dictated: "tube one red blue tube
// two ...", "The first has red, blue and green. The next ...". A bare "then", a
// comma or a number may start a tube or not, so there is a layout for each.
func spoken(lines []string) []layout {
	s := strings.Join(lines, "\n")
	if strings.Contains(s, "|") {
		return nil
	}
	words := lexicon.Words(s)
	colors := 0
	for _, w := range words {
		colors += pick(w.Is(lexicon.Color), 1, 0)
	}
	var all []layout
	for _, d := range []dictation{{}, {thenPartsTubes: true}, {commaPartsTubes: true}, {numberPartsTubes: true}} {
		if d.thenPartsTubes && lexicon.Senses(words)&lexicon.Next == 0 || d.commaPartsTubes && !strings.Contains(s, ",") ||
			d.numberPartsTubes && (len(lines) > 1 || colors < fewestSpokenColors || words[0].Value != 1) {
			continue
		}
		d.text, d.words, d.inWords = s, words, colors >= fewestSpokenColors
		if l, ok := d.layout(); ok {
			all = append(all, l)
		}
	}
	return all
}

// A dictation is a text being cut into tubes, word by word.
type dictation struct {
	text    string
	words   []lexicon.Word
	inWords bool

	thenPartsTubes, commaPartsTubes, numberPartsTubes bool

	pieces []string
	// open is the tube being read, and named says that a marker began it.
	open    string
	named   bool
	dropped []string
}

func (d *dictation) is(i int, senses lexicon.Sense) bool {
	return 0 <= i && i < len(d.words) && d.words[i].Is(senses)
}

func (d *dictation) layout() (l layout, ok bool) {
	end := 0
	for i := 0; i < len(d.words); {
		d.open += d.text[end:d.words[i].Start]
		i += d.read(i)
		if end = d.words[i-1].End; strings.HasPrefix(d.text[end:], "?") && d.words[i-1].Is(lexicon.Talk|lexicon.Filler) {
			end++ // a question, and no hidden cell
		}
	}
	d.open += d.text[end:]
	if d.closeTube(); len(d.dropped) == 0 || len(d.pieces) < 2 || len(d.pieces) > maxLines {
		return l, false
	}
	l.pieces, l.trail = d.pieces, l.noted(say.New("typed.sentences"))
	if rest := strings.TrimSpace(strings.Join(d.dropped, " ")); rest != "" {
		l.trail = l.leaving(aside{strings.Join(strings.Fields(rest), " "), below})
	}
	return l, true
}

// cells returns the open tube without the punctuation that dropped words leave.
func (d *dictation) cells() string {
	cells := strings.Trim(d.open, " \t:='’")
	if d.named {
		cells = strings.TrimPrefix(cells, "- ")
	}
	return cells
}

func (d *dictation) closeTube() {
	if piece := d.cells(); piece != "" {
		d.pieces = append(d.pieces, piece)
	} else if d.named {
		d.pieces = append(d.pieces, "nameless") // a tube of which nothing is said must not add up
	}
	d.open, d.named = "", false
}

// read takes in word i and any that go with it, and returns how many they are.
func (d *dictation) read(i int) int {
	w := d.words[i]
	if n := d.restAreEmpty(i); n > 0 {
		d.dropped = append(d.dropped, ",", d.text[w.Start:d.words[i+n-1].End], ",")
		return n
	}
	if n, count := d.emptyTubes(i); n > 0 {
		d.named = false
		d.closeTube()
		d.pieces, d.dropped = append(d.pieces, slices.Repeat([]string{star}, count)...), append(d.dropped, "")
		return n
	}
	if n := d.marker(i); n > 0 {
		if d.cells() != "" || !d.named {
			d.closeTube()
		}
		d.named, d.dropped = true, append(d.dropped, "")
		return n
	}
	initial := !d.inWords && utf8.RuneCountInString(w.Text) <= 2
	switch {
	case w.Is(lexicon.Stop):
		if d.open += " "; (w.Text != "," || d.commaPartsTubes) && w.Text != "(" && w.Text != ")" && d.cells() != "" {
			d.closeTube()
		}
	case w.Is(lexicon.Level) && d.is(i+1, lexicon.Number):
		return 2
	case w.Is(lexicon.Color|lexicon.Light|lexicon.Dark|lexicon.Empty|lexicon.Number) || w.Sense == lexicon.Unknown || initial && !among(" is ", w.Text) || w.Text == "+":
		d.open += w.Text
	case w.Is(lexicon.Hidden):
		d.open, d.dropped = d.open+" ? ", append(d.dropped, "")
	default:
		d.open, d.dropped = d.open+" ", append(d.dropped, w.Text)
	}
	return 1
}

// marker returns how many words from i start the next tube: "tube two", "the
// second bottle", "next one", "then".
func (d *dictation) marker(i int) int {
	w, next := d.words[i], d.nextTube()
	noun := d.is(i+1, lexicon.Tube) || d.is(i+1, lexicon.Number) && d.words[i+1].Value == 1 && !d.is(i+2, lexicon.Color)
	switch {
	case w.Is(lexicon.Tube|lexicon.Level) && i+1 < len(d.words) && numberHeard(d.words[i+1]) == next:
		return 2
	case d.numberPartsTubes && w.Is(lexicon.Number) && w.Value == next:
		return 1
	case w.Is(lexicon.Ordinal) && w.Value == next, w.Is(lexicon.Last) && next > 1, w.Is(lexicon.Next) && (noun || d.thenPartsTubes):
		return pick(noun, 2, 1)
	case w.Is(lexicon.Spare|lexicon.Article) && d.is(i+1, lexicon.Tube):
		return 2
	}
	return 0
}

func (d *dictation) nextTube() int { return len(d.pieces) + pick(d.cells() != "", 2, 1) }

// misheard are what speech recognition makes of numbers.
var misheard = map[string]int{"won": 1, "to": 2, "too": 2, "tree": 3, "for": 4, "fore": 4, "ate": 8}

func numberHeard(w lexicon.Word) int {
	return pick(w.Is(lexicon.Number), w.Value, misheard[strings.ToLower(w.Text)])
}

// pastFiller returns the first word from i on that is more than "tubes are".
func (d *dictation) pastFiller(i int) int {
	for d.is(i, lexicon.Filler|lexicon.Tube|lexicon.Tubes|lexicon.Spare) && !d.is(i, lexicon.Empty) {
		i++
	}
	return i
}

// restAreEmpty returns how many words from i say "the others are empty", which
// takes a total to make sense of.
func (d *dictation) restAreEmpty(i int) int {
	j := d.pastFiller(i + 1)
	if !d.is(i, lexicon.Spare) || d.is(i, lexicon.Article|lexicon.And) || j == i+1 || !d.is(j, lexicon.Empty) || d.is(i+1, lexicon.Tube) {
		return 0
	}
	return j + 1 - i
}

// nextTubes returns how many words from i name the tubes that come next, as in
// "tubes 4 and 5" or "fourth and fifth", and how many tubes those are.
func (d *dictation) nextTubes(i int) (words, count int) {
	j := pick(d.is(i, lexicon.Tube|lexicon.Tubes), i+1, i)
	for ; d.is(j, lexicon.Number|lexicon.Ordinal) && d.words[j].Value == d.nextTube()+count; j++ {
		count, words = count+1, j+1-i
		for d.is(j+1, lexicon.And|lexicon.Stop|lexicon.Filler) {
			j++
		}
	}
	return words, count
}

// emptyTubes returns how many words from i say "two empty tubes", "the last two
// are empty" or "4 and 5 are empty", and that count. After "tube four", "empty" is
// that tube's own.
func (d *dictation) emptyTubes(i int) (words, count int) {
	if words, count = d.nextTubes(i); count < 2 {
		j := pick(d.is(i, lexicon.Last|lexicon.Spare), i+1, i)
		if !d.is(j, lexicon.Number|lexicon.Article) || d.words[j].Value > mostTold || d.numberPartsTubes && d.words[j].Value == d.nextTube() {
			return 0, 0
		}
		words, count = j+1-i, max(d.words[j].Value, 1)
	}
	j := d.pastFiller(i + words)
	switch {
	case !d.is(j, lexicon.Empty) || d.is(j+1, lexicon.Height|lexicon.Color|lexicon.Number) && !d.is(j-1, lexicon.Tube|lexicon.Tubes):
		return 0, 0
	case d.is(j+1, lexicon.Tubes) || d.is(j+1, lexicon.Tube) && !d.is(j+2, lexicon.Number):
		j++
	}
	return j + 1 - i, count
}

// mostTold is the most empty tubes that a sentence is believed to add.
const mostTold = 8
