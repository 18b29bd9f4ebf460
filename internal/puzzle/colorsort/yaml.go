package colorsort

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// withYAML lets a kind read level files in YAML, by handing it JSON. The solver
// packages may not depend on a YAML parser, and on their own only doubt such text.
func withYAML(kind solver.Kind) solver.Kind {
	read, score := kind.Read, kind.Score
	prepared := func(text string) string {
		converted, ok := yamlToJSON(text)
		if !ok {
			return text
		}
		// Much typed text happens to be YAML, and a clean board stands as it is.
		if _, err := kind.Parse(text); err == nil {
			return text
		}
		if _, err := read(converted); err != nil && !hasDraft(err) {
			return text
		}
		return converted
	}
	kind.Read = func(text string) ([]solver.Reading, error) { return read(prepared(text)) }
	kind.Score = func(text string) int { return score(prepared(text)) }
	return kind
}

// hasDraft reports whether an error is about tubes that were found, but do not add up.
func hasDraft(err error) bool {
	invalid, ok := errors.AsType[*colorsort.BoardError](err)
	return ok && len(invalid.Draft.Tubes) > 1
}

// yamlKey is a key in lower case with a list after it. A capital, as in
// "Tubes:", is a person's title. The objects of Python and JavaScript are YAML too.
var yamlKey = regexp.MustCompile(`(?m)^[\s-]*[a-z_]\w*:\s*(?:#.*\s*)*(?:\[|- |\w+:\s*[\[-])|\A\s*\{\s*'?\w+'?: `)

// yamlToJSON returns a YAML file's comments, a line each, and then its content as JSON.
func yamlToJSON(text string) (string, bool) {
	if len(text) > reading.MaxPuzzle || !yamlKey.MatchString(text) {
		return "", false
	}
	var file yaml.Node
	dec := yaml.NewDecoder(strings.NewReader(text))
	if dec.Decode(&file) != nil || !errors.Is(dec.Decode(new(yaml.Node)), io.EOF) {
		return "", false
	}
	var w jsonWriter
	ok := w.write(&file)
	return w.comments.String() + w.json.String(), ok
}

// A jsonWriter keeps the order of keys, and every scalar as it was written: "no"
// and "010" may be colours.
type jsonWriter struct{ comments, json strings.Builder }

// write fails on an alias, which could make a short file very long.
func (w *jsonWriter) write(n *yaml.Node) bool {
	for _, comment := range []string{n.HeadComment, n.LineComment, n.FootComment} {
		if comment != "" {
			w.comments.WriteString(comment + "\n")
		}
	}
	switch n.Kind {
	case yaml.DocumentNode:
		return len(n.Content) == 1 && w.write(n.Content[0])
	case yaml.SequenceNode:
		return w.writeAll(n.Content, "[", ",,", "]")
	case yaml.MappingNode:
		return w.writeAll(n.Content, "{", ",:", "}")
	case yaml.ScalarNode:
		quoted, err := json.Marshal(n.Value)
		if n.Tag == "!!null" {
			quoted = []byte("null")
		}
		w.json.Write(quoted)
		return err == nil
	}
	return false
}

// writeAll puts the two separators between the nodes by turns.
func (w *jsonWriter) writeAll(nodes []*yaml.Node, opening, separators, closing string) bool {
	w.json.WriteString(opening)
	for i, n := range nodes {
		if i > 0 {
			w.json.WriteByte(separators[i%2])
		}
		if !w.write(n) {
			return false
		}
	}
	w.json.WriteString(closing)
	return true
}
