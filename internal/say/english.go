package say

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"strconv"
	"strings"
	"sync"
)

// The catalogue is TOML in go-i18n's layout. The solver packages may not depend
// on a TOML library, so the English keeps to one plain form, a message a line:
//
//	upload.expired = "Sorry, I no longer have that file."
//	count.tubes.one = "{{.Count}} tube"
//	count.tubes.other = "{{.Count}} tubes"
//
//go:embed catalogue/en*.toml
var englishFiles embed.FS

// englishTemplates maps each key of the English catalogue to its template.
var englishTemplates = sync.OnceValue(func() map[string]string {
	templates := map[string]string{}
	names, _ := fs.Glob(englishFiles, "catalogue/*") // embedded files cannot fail
	for _, name := range names {
		data, _ := englishFiles.ReadFile(name)
		maps.Copy(templates, templatesIn(string(data)))
	}
	return templates
})

// templatesIn returns the templates of one catalogue file, by their keys.
func templatesIn(file string) map[string]string {
	templates := map[string]string{}
	for line := range strings.Lines(file) {
		key, quoted, _ := strings.Cut(strings.TrimSpace(line), " = ")
		if template, err := strconv.Unquote(quoted); err == nil && !strings.HasPrefix(key, "#") && !strings.HasPrefix(key, understoodPrefix) {
			templates[key] = template
		}
	}
	return templates
}

// inEnglish fills args into the message id. An unknown ID stands for itself.
func inEnglish(id ID, args map[string]any) string {
	plural := ".other"
	if args[Count] == 1 {
		plural = ".one"
	}
	template, ok := englishTemplates()[string(id)]
	if !ok {
		template, ok = englishTemplates()[string(id)+plural]
	}
	if !ok {
		return string(id)
	}
	var said strings.Builder
	for {
		before, rest, found := strings.Cut(template, "{{.")
		said.WriteString(before)
		if !found {
			return said.String()
		}
		var name string
		name, template, _ = strings.Cut(rest, "}}")
		fmt.Fprint(&said, args[name])
	}
}
