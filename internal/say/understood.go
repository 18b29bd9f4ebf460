package say

import (
	"embed"
	"io/fs"
	"strconv"
	"strings"
)

// understoodPrefix starts the keys that list words which people type. They are
// no messages, but stand in the catalogue so that a language is one file.
const understoodPrefix = "understood."

//go:embed catalogue/*.toml
var catalogueFiles embed.FS

// Understood returns, for each language's tag, the lists of words that readers
// know, by their keys without the prefix.
func Understood() map[string]map[string]string {
	languages := map[string]map[string]string{}
	files, _ := catalogueFiles.ReadDir("catalogue") // embedded files cannot fail
	for _, file := range files {
		data, _ := catalogueFiles.ReadFile("catalogue/" + file.Name())
		if lists := WordLists(string(data)); len(lists) > 0 {
			tag, _, _ := strings.Cut(file.Name(), ".")
			languages[tag] = lists
		}
	}
	return languages
}

// WordLists returns the "understood" lines of one catalogue file.
func WordLists(file string) map[string]string {
	lists := map[string]string{}
	for line := range strings.Lines(file) {
		if line, ok := strings.CutPrefix(line, understoodPrefix); ok {
			key, quoted, _ := strings.Cut(strings.TrimSpace(line), " = ")
			lists[key], _ = strconv.Unquote(quoted) // a test checks the form
		}
	}
	return lists
}

// Catalogue returns the files catalogue/TAG.toml.
func Catalogue() fs.FS { return catalogueFiles }
