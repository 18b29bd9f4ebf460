package sokoban

import (
	"encoding/xml"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/internal/text"
)

const maxCollection = 4 << 20

// A block is a run of lines that draw a level.
type block struct {
	rows []string
	// before and after are the other lines up to the neighbouring blocks.
	before, after []string
}

// split returns the levels of an .xsb, .sok or .slc collection.
func split(s string) []solver.Level {
	if len(s) > maxCollection || !strings.Contains(s, "#") {
		return nil
	}
	levels := xmlLevels(s)
	if levels == nil {
		levels = titled(findBlocks(s))
	}
	if len(levels) < 2 {
		return nil
	}
	return levels
}

// xmlLevels reads the levels of an .slc file, as far as it is well formed.
func xmlLevels(s string) []solver.Level {
	if !strings.HasPrefix(strings.TrimSpace(s), "<") {
		return nil
	}
	dec := xml.NewDecoder(strings.NewReader(s))
	dec.Strict = false
	// The text is UTF-8 by now, whatever its declaration says.
	dec.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	var levels []solver.Level
	for {
		token, err := dec.Token()
		if err != nil {
			return levels
		}
		start, ok := token.(xml.StartElement)
		if !ok || start.Name.Local != "Level" {
			continue
		}
		var level struct {
			ID   string   `xml:"Id,attr"`
			Rows []string `xml:"L"`
		}
		if dec.DecodeElement(&level, &start) == nil && len(level.Rows) > 0 {
			levels = append(levels, solver.Level{Title: level.ID, Text: strings.Join(level.Rows, "\n")})
		}
	}
}

// findBlocks finds the levels among titles, comments and saved solutions.
func findBlocks(s string) []block {
	lines := text.Lines(s)
	var blocks []block
	prose := 0 // where the lines since the last block start
	for i := 0; i < len(lines); i++ {
		i = skipComment(lines, i)
		end := blockEnd(lines, i)
		if end == i {
			continue
		}
		var rows []string
		for _, line := range lines[i:end] {
			if row := uncomment(line); row != "" {
				rows = append(rows, row)
			}
		}
		if drawsLevel(rows) {
			if n := len(blocks); n > 0 {
				blocks[n-1].after = lines[prose:i]
			}
			blocks = append(blocks, block{rows: rows, before: lines[prose:i], after: lines[end:]})
			prose = end
		}
		i = end - 1
	}
	return blocks
}

// drawsLevel tells a level, valid or not, from a ruler or a frame of #.
func drawsLevel(rows []string) bool {
	all := strings.Join(rows, "|")
	return strings.Contains(all, "#") && strings.Contains(all, "|") && strings.ContainsAny(all, "$@*+.…bBpP")
}

// skipComment returns the last line of the "Comment:" section that starts at
// line i, whose diagrams are not levels, or else i.
func skipComment(lines []string, i int) int {
	if !strings.EqualFold(strings.TrimSpace(lines[i]), "comment:") {
		return i
	}
	for j := i + 1; j < len(lines); j++ {
		switch key, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(lines[j])), ":"); key {
		case "comment-end", "comment_end":
			return j
		case "comment":
			return i
		}
	}
	return i
}

// blockEnd returns the end of the rows that start at line i. A row with a
// wrong symbol stays in its level, to be reported, if good rows follow it.
func blockEnd(lines []string, i int) int {
	if !isRow(lines[i]) {
		return i
	}
	stride := 1
	if i+4 < len(lines) && uncomment(lines[i+1]) == "" && isRow(lines[i+2]) && uncomment(lines[i+3]) == "" &&
		!strings.ContainsAny(lines[i]+lines[i+2], "|") {
		stride = 2 // a paste with a blank line after each row
	}
	end := i + 1
	for j := i + stride; j < len(lines) && (stride == 1 || uncomment(lines[j-1]) == ""); j += stride {
		switch {
		case isRow(lines[j]):
			if isWhole(lines[j]) && isWhole(lines[j-stride]) {
				return end
			}
			end = j + 1
		case !isFaultyRow(lines[j]) && !isSpacer(lines[j]):
			return end
		}
	}
	return end
}

func uncomment(line string) string {
	line, _, _ = strings.Cut(line, ";")
	return strings.TrimRight(line, " \t")
}

const (
	floors = " \t-_" + smartDashes
	coding = "0123456789()|"
)

// isRow reports whether line holds only symbols, and looks like part of a level.
func isRow(line string) bool {
	line = uncomment(line)
	body := strings.TrimLeft(line, floors+coding)
	if body == "" || strings.Trim(body, symbols+smartDashes+coding+"\t…") != "" {
		return false
	}
	if last := body[len(body)-1]; last >= '0' && last <= '9' {
		return false // a title such as "#12"
	}
	return strings.Contains(body, "#") || body[0] == '*' && strings.Trim(body, "*"+floors) == ""
}

// isWhole reports whether line holds a level of its own, with bars for breaks.
func isWhole(line string) bool {
	return strings.Count(line, "|") >= 2 && strings.ContainsAny(line, "@+")
}

// isFaultyRow reports whether line is a row but for one letter, or has walls on
// both sides of something else.
func isFaultyRow(line string) bool {
	body := strings.TrimLeft(uncomment(line), floors+coding)
	if !strings.Contains(body, "#") {
		return false
	}
	typo := strings.Trim(body, symbols)
	return utf8.RuneCountInString(typo) == 1 && !strings.Contains(coding, typo) ||
		body[0] == '#' && strings.Contains(strings.TrimLeft(body, "#"), "#")
}

// isSpacer reports whether line could be a row without walls.
func isSpacer(line string) bool {
	line = uncomment(line)
	return line == "-" || strings.ContainsAny(line, "$@.") && strings.Trim(line, "$@.*+"+floors) == ""
}
