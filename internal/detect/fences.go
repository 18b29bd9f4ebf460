package detect

import (
	"slices"
	"strings"
)

// mostBlocks bounds the work on a message that is all fences.
const mostBlocks = 8

// fencedBlocks returns what stands between code fences. The last may be open.
func (ks Kinds) fencedBlocks(s string) (blocks []string) {
	fence := "```"
	if !strings.Contains(s, fence) {
		fence = "~~~"
	}
	for len(blocks) < mostBlocks {
		_, rest, found := strings.Cut(s, fence)
		if !found {
			break
		}
		var block string
		block, s, _ = strings.Cut(strings.TrimLeft(rest, fence[:1]), fence)
		s = strings.TrimLeft(s, fence[:1])
		if first, body, ok := strings.Cut(block, "\n"); ok && ks.isLanguage(first) {
			block = body
		}
		if strings.TrimSpace(block) != "" {
			blocks = append(blocks, strings.TrimRight(block, "\n"))
		}
	}
	return blocks
}

// isLanguage tells a fence's label from a first row that touches the fence. It
// goes by a list, since dropping a row would change the puzzle, while a label
// that stays is skipped as a title.
func (ks Kinds) isLanguage(word string) bool {
	const languages = "text txt plain plaintext raw none ascii code md markdown csv tsv json yaml yml xml html ini " +
		"sh bash shell console diff fix c cpp go java js javascript ts py python rust sok slc"
	word = strings.ToLower(strings.TrimSpace(word))
	_, isKind := ks.Lookup(word)
	return word == "" || isKind || slices.Contains(strings.Fields(languages), word)
}

// codeSpans returns the message's inline code as one text, a span a line, if
// that is most of the message, or is one span with no empty tube outside it.
func codeSpans(s string) []string {
	parts := strings.Split(strings.ReplaceAll(s, "``", "`"), "`")
	if strings.Contains(s, "```") || len(parts)%2 == 0 {
		return nil
	}
	var spans []string
	for i := 1; i < len(parts); i += 2 {
		spans = append(spans, parts[i])
	}
	code := strings.Join(spans, "\n")
	if 2*len(code) < len(s) && (len(spans) != 1 || strings.Contains(strings.TrimSpace(parts[0]+parts[2]), "*")) {
		return nil
	}
	return []string{code}
}
