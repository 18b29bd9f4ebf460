package say

import (
	"fmt"
	"strings"
	"sync"
)

// englishTemplates maps each key of the English catalogue to its template.
var englishTemplates = sync.OnceValue(func() map[string]string { return Templates(EnglishTag) })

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
