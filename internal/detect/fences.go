package detect

import (
	"regexp"
	"slices"
	"strings"
)

// mostBlocks bounds the work on a message that is all fences.
const mostBlocks = 8

// A part is some code in a message, and the text around it.
type part struct{ before, code, after string }

var fenceMarks = regexp.MustCompile("(?:`{3,}|~{3,})(?:\\w+\\n)?")

// fencedBlocks returns what stands between code fences. The last may be open.
func (ks Kinds) fencedBlocks(s string) (blocks []part) {
	message, fence := s, "```"
	if !strings.Contains(s, fence) {
		fence = "~~~"
	}
	for len(blocks) < mostBlocks {
		before := message[:len(message)-len(s)]
		gap, rest, found := strings.Cut(s, fence)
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
			blocks = append(blocks, part{fenceMarks.ReplaceAllString(before+gap, "\n"), strings.TrimRight(block, "\n"), fenceMarks.ReplaceAllString(s, "\n")})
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
func codeSpans(s string) []part {
	parts := strings.Split(strings.ReplaceAll(s, "``", "`"), "`")
	if strings.Contains(s, "```") || len(parts)%2 == 0 {
		return nil
	}
	var spans, between []string
	for i := 1; i < len(parts); i += 2 {
		spans, between = append(spans, parts[i]), append(between, strings.Trim(parts[i+1], " \n"))
	}
	code := strings.Join(spans, "\n")
	if 2*len(code) < len(s) && (len(spans) != 1 || strings.Contains(strings.TrimSpace(parts[0]+parts[2]), "*")) {
		return nil
	}
	return []part{{parts[0], code, strings.Join(between, "\n")}}
}
