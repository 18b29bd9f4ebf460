package edgematch

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/solver"
)

const (
	fourCards = "RT GH BH RH\nBT RH GT GT\nBT BH RT GH\nGH RT RH BT"
	fourRows  = "['RT', 'GH', 'BH', 'RH'] : ['BT', 'RH', 'GT', 'GT']\n['BT', 'BH', 'RT', 'GH'] : ['GH', 'RT', 'RH', 'BT']"
)

// spelt rewrites the sides of s with long colour names, and what follows them.
func spelt(s, head, tail string) string {
	return strings.NewReplacer("R", "red", "G", "green", "B", "violet", "H", head, "T", tail).Replace(s)
}

func TestReadsEveryForm(t *testing.T) {
	sub := strings.ReplaceAll
	eachLine := func(with string) string { return regexp.MustCompile(`(?m)^.*$`).ReplaceAllString(fourCards, with) }
	want := plainCards(mustParse(t, fourCards), map[string]int{})
	for name, text := range map[string]string{
		"rows":              fourRows,
		"slashes":           sub(fourCards, "\n", " / "),
		"rows with slashes": sub(fourRows, "\n", " / "),
		"windows":           "\r\n" + sub(fourRows, "\n", "\r\n") + "\r\n",
		"one line":          sub(fourCards, "\n", " "),
		"commas":            sub(fourCards, " ", ", "),
		"cards by commas":   sub(fourCards, "\n", ", "),
		"sides by bars":     sub(fourCards, " ", "|"),
		"tabs":              sub(fourCards, " ", "\t"),
		"unspaced":          sub(fourCards, " ", ""),
		"lower case":        strings.ToLower(fourRows),
		"mixed case":        strings.Replace(fourCards, "RT GH", "rT Gh", 1),
		"JSON":              "[" + strings.NewReplacer("'", `"`, " :", ",", "\n", ",\n").Replace(fourRows) + "]",
		"smart quotes":      sub(fourRows, "'", "’"),
		"long names":        spelt(fourCards, "-head", "-tail"),
		"long rows":         spelt(fourRows, "-Head", "_TAIL"),
		"spaced ends":       spelt(fourCards, " head", " tail"),
		"glued ends":        spelt(fourCards, "Head", "Tail"),
		"glued initials":    spelt(fourCards, "h", "t"),
		"two-word colours":  sub(spelt(fourRows, " head", "-tail"), "green", "light green"),
		"digits as colours": strings.NewReplacer("R", "1", "G", "2", "B", "3").Replace(fourCards),
		"emoji":             strings.NewReplacer("R", "🐢", "G", "🐸", "B", "❤️").Replace(fourCards),
		"numbered":          eachLine("1. $0"),
		"bare numbers":      eachLine("12 $0"),
		"labelled":          eachLine("Card 3: $0"),
		"bulleted":          eachLine("- $0"),
		"title":             "Crazy Turtle\n" + fourCards,
		"talk below":        fourCards + "\nthanks a lot",
		"two words, spaced": sub(spelt(fourCards, "-head", "-tail"), "green", "light green"),
		"title of sides":    "Great test\n" + fourRows,
		"own output":        "Found 2 unique solutions\n\n" + fourRows,
		"heading":           "top right bottom left\n" + fourCards,
	} {
		readings, err := read(text)
		if err != nil || !slices.Equal(plainCards(readings[0].Puzzle.(*Set), map[string]int{}), want) {
			t.Errorf("%s: got %v, %v", name, readings, err)
		}
		if got := score(text); got < 70 {
			t.Errorf("%s scores %d", name, got)
		}
	}
}

func TestErrorsNameTheFault(t *testing.T) {
	edit := func(s, old, with string) string { return strings.Replace(s, old, with, 1) }
	for text, want := range map[string]string{
		edit(fourCards, "GT GT", "GT"):                          "line 2: card 2 has 3 sides",
		edit(fourCards, "RT GH", "RT"):                          "line 1: card 1 has 3 sides",
		edit(fourCards, "GT GT", "GT GT GT"):                    "line 2: card 2 has 5 sides",
		edit(fourCards, "RT", "RX"):                             `line 1, card 1: "RX" is not a side`,
		edit(fourCards, "BH RT", "B RT"):                        `line 3, card 3: "B" is not a side`,
		edit(fourRows, "'RH', 'BT'", "'RH'"):                    "line 2: card 4 has 3 sides",
		edit(spelt(fourCards, "-head", "-tail"), "t-tail", "t"): `line 2, card 2: "violet" is not a side`,
		"Turtles\n" + edit(fourCards, "GT GT", "GT G\x1bT"):     `line 3, card 2: "G\x1bT" is not a side`,
		strings.ReplaceAll(fourCards, "\n", " ") + " RT":        "line 1 has 17 sides",
		fourCards + "\nRT GH BH RH":                             "5 cards do not make a square: that takes 4 or 9",
		"RT GH BH RH":                                           "has 1 card, but the smallest grid",
		strings.Repeat("RT GH BH RH\n", 81):                     "81 cards, and the limit is 64",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
		if got := score(text); got < 50 {
			t.Errorf("%q scores %d", text, got)
		}
	}
	if _, err := Parse(strings.Repeat("RT ", 30_000)); err == nil || !strings.Contains(err.Error(), "64 KiB") {
		t.Errorf("a huge text gave %v", err)
	}
}

func TestOtherTextScoresLow(t *testing.T) {
	for _, text := range []string{
		"", "hello", "what is it about that hat", "oh it is not at eight", "XX.B.\n...B.", "#####\n#@$.#\n#####",
		"violet peach mint violet\nmint peach violet peach\nmint mint violet peach\n* * * *",
		"violet peach mint ash\nmint peach violet ash\nmint ash violet peach\nash mint violet peach",
		"4\nA4:horizontal:2",
	} {
		if got := score(text); got >= 50 {
			t.Errorf("%q scores %d", text, got)
		}
	}
}

func TestLoneColourIsPointedOut(t *testing.T) {
	readings, err := read(strings.Replace(fourCards, "GT GT", "GT FT", 1))
	if want := []string{`No other side has the colour of "FT" on card 2.`}; err != nil || !slices.Equal(readings[0].Notes, want) {
		t.Errorf("got %v, %v", readings, err)
	}
}

func TestApply(t *testing.T) {
	set := mustParse(t, fourCards)
	for m, want := range map[solver.Move]string{
		"1r0 2r0 3r0":     "the arrangement has 3 of the 4 cards",
		"1r0 2r0 3r0 3r1": "card 3 is used twice",
		"1r0 2r0 3r0 5r0": "there is no card 5",
		"1r0 2r0 3r0 4r4": `"4r4" is not a card's number`,
	} {
		if _, err := set.Apply(m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", m, err, want)
		}
	}
	card := mustApply(t, mustApply(t, set, "2r0 3r3 1r0 4r0"), "2r2 1r0 3r0 4r0").Cards()[0]
	if card.Number != 3 || card.Turns != 1 || card.Sides[top].Text != "GH" || set.String() != fourRows {
		t.Errorf("after two moves the first card is %+v, and the start is\n%v", card, set)
	}
}

func FuzzRead(f *testing.F) {
	for _, s := range []string{fourCards, "Title\n" + fourRows, spelt(fourRows, " head", "-tail"), strings.Repeat("1. rtghbhrh / ", 4)} {
		f.Add(s, "2r1 1r0 4r3 3r2")
	}
	f.Fuzz(func(t *testing.T, text, move string) {
		if got := score(text); got < 0 || got > 100 {
			t.Errorf("score %d", got)
		}
		readings, err := read(text)
		if err != nil {
			return
		}
		set := readings[0].Puzzle.(*Set)
		if next, err := set.Apply(solver.Move(move)); err == nil {
			set = next.(*Set)
		}
		again := mustParse(t, set.String())
		if !slices.EqualFunc(again.Cards(), set.Cards(), func(a, b Card) bool { return a.Sides == b.Sides }) {
			t.Errorf("%v came back as %v", set, again)
		}
		if _, err := solver.Solve(&expiring{t.Context(), 2}, set, solver.Options{Fast: true}); err != nil {
			t.Error(err)
		}
	})
}
