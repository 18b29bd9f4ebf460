package languages

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"github.com/unstuck/unstuck/internal/say"
)

var placeholder = regexp.MustCompile(`\{\{\.(\w+)\}\}`)

// messagesOf reads a language's file as go-i18n does, less the words that people type.
func messagesOf(t *testing.T, tag string) map[string]*i18n.Message {
	t.Helper()
	messages := map[string]*i18n.Message{}
	file, err := i18n.ParseMessageFileBytes(say.File(tag), tag+".toml", map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range file.Messages {
		if !strings.HasPrefix(m.ID, "understood.") {
			messages[m.ID] = m
		}
	}
	return messages
}

func formsOf(m *i18n.Message) []string {
	return slices.DeleteFunc([]string{m.Zero, m.One, m.Two, m.Few, m.Many, m.Other}, func(form string) bool { return form == "" })
}

// argumentsOf returns the sorted names that a template uses, but for the count,
// which a singular may spell out.
func argumentsOf(template string) []string {
	var names []string
	for _, match := range placeholder.FindAllStringSubmatch(template, -1) {
		if match[1] != say.Count {
			names = append(names, match[1])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestEveryLanguageHasEveryMessageAndArgument(t *testing.T) {
	english := messagesOf(t, say.EnglishTag)
	if len(All()) < 6 {
		t.Errorf("there are only %d languages", len(All()))
	}
	for _, l := range All()[1:] {
		own := messagesOf(t, l.Tag)
		bundle := i18n.NewBundle(language.Make(l.Tag))
		if err := bundle.AddMessages(language.Make(l.Tag), slices.Collect(maps.Values(own))...); err != nil {
			t.Fatal(err)
		}
		for id, want := range english {
			if own[id] == nil {
				t.Errorf("%s lacks %s", l.Tag, id)
				continue
			}
			for _, form := range formsOf(own[id]) {
				if got, want := argumentsOf(form), argumentsOf(want.Other); !slices.Equal(got, want) {
					t.Errorf("%s: %s has the arguments %v, not %v", l.Tag, id, got, want)
				}
			}
			const count = "{{.Count}}"
			if strings.Contains(own[id].Other, count) != strings.Contains(want.Other, count) {
				t.Errorf("%s: %s differs from the English in its count", l.Tag, id)
			}
			counts := []any{nil}
			if want.One != "" || own[id].One != "" && strings.Contains(want.Other, count) {
				counts = []any{0, 1, 2, 5, 11, 21, 102}
			} else if own[id].One != "" {
				t.Errorf("%s: %s has plural forms, and no count to choose one", l.Tag, id)
			}
			for _, n := range counts {
				if _, err := i18n.NewLocalizer(bundle, l.Tag).Localize(&i18n.LocalizeConfig{MessageID: id, PluralCount: n}); err != nil {
					t.Errorf("%s: %v", l.Tag, err)
				}
			}
			delete(own, id)
		}
		for id := range own {
			t.Errorf("%s has %s, and English does not", l.Tag, id)
		}
	}
}

// Lengths in characters, without the arguments.
const (
	// Two labels share a row on a phone, and one with arguments has a row to itself.
	longestLabel, longestWideLabel = 22, 32
	// Three may share a row, and then wrap between their words.
	longestWordInLabel = 13
	// Discord refuses a longer description of a command.
	longestDescription = 100
)

// statedLimits returns the limits that the English file's comments state, as in
// "at most 45 characters", for the next message. With "each" after it, the limit
// holds for all that follow without a break.
func statedLimits() map[string]int {
	stated := regexp.MustCompile(`(?i)at most (\d+) characters( each)?`)
	limits, limit, each := map[string]int{}, 0, false
	for line := range strings.SplitSeq(string(say.File(say.EnglishTag)), "\n") {
		if key, _, isMessage := strings.Cut(line, " = "); isMessage && line[0] != '#' {
			limits[strings.TrimSuffix(strings.TrimSuffix(key, ".one"), ".other")] = limit
			if !each && !strings.HasSuffix(key, ".one") {
				limit = 0
			}
		} else if limit = 0; stated.MatchString(line) {
			found := stated.FindStringSubmatch(line)
			limit, _ = strconv.Atoi(found[1])
			each = found[2] != ""
		}
	}
	return limits
}

func TestEveryTextFitsItsPlace(t *testing.T) {
	limits := statedLimits()
	for _, l := range All() {
		for id, m := range messagesOf(t, Tag(l)) {
			for _, form := range formsOf(m) {
				text, isLabel, limit := placeholder.ReplaceAllString(form, ""), strings.HasPrefix(id, "button."), limits[id]
				switch {
				case limit > 0:
				case isLabel && text == form:
					limit = longestLabel
				case isLabel:
					limit = longestWideLabel
				case strings.HasPrefix(id, "command."):
					limit = longestDescription
				default:
					continue
				}
				longWord := slices.ContainsFunc(strings.Fields(text), func(w string) bool { return utf8.RuneCountInString(w) > longestWordInLabel })
				if utf8.RuneCountInString(text) > limit || isLabel && longWord {
					t.Errorf("%s: %s is too long, for a limit of %d or in one word: %q", Tag(l), id, limit, form)
				}
			}
		}
	}
}

func TestALanguageIsFoundByAnyOfItsTags(t *testing.T) {
	for header, want := range map[string]string{"pt-BR": "pt", "es-419,en;q=0.5": "es", "ja, ru;q=0.8": "ru", "en-GB,de": "en", "": "en", ";;": "en"} {
		if got := Tag(Accepted(header)); got != want {
			t.Errorf("%q gives %s, want %s", header, got, want)
		}
	}
}

func TestPluralsFollowTheLanguage(t *testing.T) {
	portuguese, _ := Lookup("pt")
	if got := portuguese.Say(say.New("narrate.moves", "Count", 0)); got != "0 jogadas" {
		t.Errorf("got %q for no moves", got)
	}
	russian, _ := Lookup("ru")
	for n, want := range map[int]string{1: " 1 день", 3: " 3 дня", 11: " 11 дней", 21: " 21 день"} {
		if got := russian.Say(say.New("stats.streak", "Count", n)); !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want it to end with %q", got, want)
		}
	}
}
