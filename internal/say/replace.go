package say

import (
	"maps"
	"slices"
)

// Replace returns t with each verbatim argument, however deep, that is a key of
// words replaced by its value.
func (t Text) Replace(words map[string]Text) Text {
	t.args, t.parts = maps.Clone(t.args), slices.Clone(t.parts)
	replace := func(inner Text) Text {
		if word, ok := words[inner.verbatim]; ok {
			return word
		}
		return inner.Replace(words)
	}
	for name, arg := range t.args {
		t.args[name] = replace(arg)
	}
	for i, part := range t.parts {
		t.parts[i] = replace(part)
	}
	return t
}
