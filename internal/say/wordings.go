package say

import (
	"io/fs"
	"strings"
	"sync"
)

// allTemplates maps each key of the catalogue to its template in every language.
var allTemplates = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	names, _ := fs.Glob(catalogueFiles, "catalogue/*") // embedded files cannot fail
	for _, name := range names {
		data, _ := catalogueFiles.ReadFile(name)
		for key, template := range templatesIn(string(data)) {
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
