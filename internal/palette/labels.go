package palette

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const longestLabel = 2

// Labels returns the label of each name, as [Assign] does.
func Labels(names []string) map[string]string {
	names = distinct(names)
	labels := make(map[string]string, len(names))
	used := map[string]bool{}
	claim := func(name, label string) {
		if labels[name] == "" && drawable(label) && !used[skeleton(label)] {
			labels[name], used[skeleton(label)] = label, true
		}
	}

	// A name that is short enough is its own label, in capitals unless case
	// tells it from another.
	spellings := map[string]int{}
	for _, name := range names {
		spellings[strings.ToUpper(name)]++
	}
	for _, name := range names {
		// In a series from c1 to c10 and on, all go by their numbers.
		stem := strings.TrimRight(name, "0123456789")
		if stem != "" && stem != name && slices.Contains(names, stem+"10") {
			continue
		}
		if upper := strings.ToUpper(name); spellings[upper] == 1 {
			claim(name, upper)
		} else {
			claim(name, name)
		}
	}

	// A lone initial is not used where two words share it: "B" could be either
	// of blue and brown.
	options := map[string][]string{}
	wanted := map[string]int{}
	for _, name := range names {
		if options[name] = abbreviations(name); len(options[name]) > 0 {
			wanted[options[name][0]]++
		}
	}
	for _, name := range names {
		if o := options[name]; len(o) > 0 && wanted[o[0]] == 1 {
			claim(name, o[0])
		}
	}
	for _, name := range names {
		for _, label := range options[name] {
			if utf8.RuneCountInString(label) == longestLabel && !used[skeleton(strings.ToUpper(label))] {
				claim(name, label)
			}
		}
	}

	spare := 0
	for _, name := range names {
		for ; labels[name] == ""; spare++ {
			if labels[name] = spareLabel(spare); used[skeleton(labels[name])] {
				labels[name] = ""
			}
		}
	}
	return labels
}

// Obvious reports whether people would take label for name without a legend.
func Obvious(name, label string) bool {
	if strings.EqualFold(name, label) {
		return true
	}
	words := split(name)
	if len(words) == 0 || !drawableWords(words) {
		return false
	}
	if len(words) <= 2 && words[len(words)-1] == label {
		return true
	}
	return wishOf(name).strength <= derived && slices.Contains(abbreviations(name), label)
}

// abbreviations lists the labels that suit a name, the best first.
func abbreviations(name string) []string {
	words := split(name)
	if len(words) == 0 || !drawableWords(words) {
		words = split(wishOf(name).english)
	}
	if len(words) == 0 {
		return nil
	}
	var options []string
	first, last := []rune(words[0]), words[len(words)-1]
	initial := string(unicode.ToUpper(first[0]))
	if len(words) == 1 {
		options = append(options, initial)
	} else {
		if _, err := strconv.Atoi(last); err == nil && wishOf(name).strength == silent {
			options = append(options, last)
		}
		options = append(options, initial+string(unicode.ToUpper([]rune(last)[0])))
	}
	if usual, ok := usualLabels[strings.ToLower(strings.Join(words, ""))]; ok {
		options = append(options, usual)
	}
	for _, r := range slices.Concat(first[1:], []rune(strings.Join(words[1:], ""))) {
		options = append(options, initial+string(unicode.ToLower(r)))
	}
	return options
}

// usualLabels are for the words whose first two letters would mislead.
var usualLabels = map[string]string{"black": "Bk", "gray": "Gy", "grey": "Gy", "green": "Gn"}

// spareLabel counts A to Z, then A1 to Z9, then on in plain numbers.
func spareLabel(n int) string {
	const letters = 26
	switch letter := string(rune('A' + n%letters)); {
	case n < letters:
		return letter
	case n < 10*letters:
		return letter + strconv.Itoa(n/letters)
	}
	return strconv.Itoa(n)
}

func drawableWords(words []string) bool {
	return !strings.ContainsFunc(strings.Join(words, ""), func(r rune) bool { return !InFont(r) })
}

func drawable(label string) bool {
	n := utf8.RuneCountInString(label)
	return n > 0 && n <= longestLabel && drawableWords([]string{label})
}

// InFont reports whether r is a letter or digit that the Go fonts have.
func InFont(r rune) bool {
	covered := r <= 'ž' || 'Α' <= r && r <= 'ώ' || 'Ѐ' <= r && r <= 'џ'
	return covered && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// skeleton maps the labels that look the same to one string.
func skeleton(label string) string {
	const (
		foreign = "АВЕКМНОРСТХІЈЅаеорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧοΓΠΦ"
		usual   = "ABEKMHOPCTXIJSaeopcyxijsABEZHIKMNOPTYXoГПФ"
	)
	from, to := []rune(foreign), []rune(usual)
	return strings.Map(func(r rune) rune {
		if i := slices.Index(from, r); i >= 0 {
			return to[i]
		}
		return r
	}, label)
}
