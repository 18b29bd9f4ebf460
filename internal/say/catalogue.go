package say

import (
	"embed"
	"iter"
	"strconv"
	"strings"
	"sync"
)

// The catalogue has a file for each language, in TOML as go-i18n reads it. The
// solver packages may not depend on a TOML library, so the files keep to one
// plain form, a message a line:
//
//	upload.expired = "Sorry, I no longer have that file."
//	narrate.moves.one = "{{.Count}} move"
//	narrate.moves.other = "{{.Count}} moves"
//
//go:embed catalogue/*.toml
var catalogue embed.FS

// EnglishTag names the file of [English], whose own Tag is empty.
const EnglishTag = "en"

// Tags returns the tag of each file in the catalogue, in alphabetical order.
func Tags() []string {
	files, _ := catalogue.ReadDir("catalogue") // embedded files cannot fail
	tags := make([]string, len(files))
	for i, file := range files {
		tags[i] = strings.TrimSuffix(file.Name(), ".toml")
	}
	return tags
}

// File returns the catalogue's file for one of [Tags].
func File(tag string) []byte {
	data, _ := catalogue.ReadFile("catalogue/" + tag + ".toml")
	return data
}

// entries yields each key of a file, with its value still in quotes.
func entries(file string) iter.Seq2[string, string] {
	return func(yield func(key, quoted string) bool) {
		for line := range strings.Lines(file) {
			key, quoted, found := strings.Cut(strings.TrimSpace(line), " = ")
			if found && !strings.HasPrefix(key, "#") && !yield(key, quoted) {
				return
			}
		}
	}
}

// understoodPrefix starts the keys that list words which people type. They are
// no messages, but stand in the catalogue so that a language is one file.
const understoodPrefix = "understood."

// Templates returns the templates of one of [Tags], by their keys.
func Templates(tag string) map[string]string {
	templates := map[string]string{}
	for key, quoted := range entries(string(File(tag))) {
		if !strings.HasPrefix(key, understoodPrefix) {
			templates[key], _ = strconv.Unquote(quoted) // a test checks the form
		}
	}
	return templates
}

// Understood returns, for each language's tag, the lists of words that readers
// know, by their keys without the prefix.
func Understood() map[string]map[string]string {
	languages := map[string]map[string]string{}
	for _, tag := range Tags() {
		languages[tag] = WordLists(string(File(tag)))
	}
	return languages
}

// WordLists returns the "understood" lines of one file.
func WordLists(file string) map[string]string {
	lists := map[string]string{}
	for key, quoted := range entries(file) {
		if name, ok := strings.CutPrefix(key, understoodPrefix); ok {
			lists[name], _ = strconv.Unquote(quoted)
		}
	}
	return lists
}

// allTemplates maps each key of the catalogue to its template in every language.
var allTemplates = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for _, tag := range Tags() {
		for key, template := range Templates(tag) {
			all[key] = append(all[key], template)
		}
	}
	return all
})

// Wordings returns what every language has for t, a message without plurals, up
// to its first argument. It lets people type back what the bot has shown them.
func (t Text) Wordings() []string {
	var wordings []string
	for _, template := range allTemplates()[string(t.id)] {
		words, _, _ := strings.Cut(template, "{{")
		wordings = append(wordings, strings.TrimSpace(words))
	}
	return wordings
}
