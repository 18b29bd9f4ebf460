package typed

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/tubetalk"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// A node is a JSON value that keeps the order of an object's keys, since that
// may be the order of the tubes.
type node struct {
	// key is the node's name in its parent, if that is an object.
	key string
	// scalar is a string, or how a number or a literal is written.
	scalar       string
	list, object bool
	items        []node
}

// deepest is how far a level file may nest: levels, a level, tubes, a tube, cells, a cell.
const deepest = 8

func decodeNode(dec *json.Decoder, depth int) (n node, ok bool) {
	token, err := dec.Token()
	if err != nil || depth > deepest {
		return n, false
	}
	delim, nested := token.(json.Delim)
	if !nested {
		return node{scalar: pick(token == nil, "null", fmt.Sprint(token))}, true
	}
	n.list, n.object = delim == '[', delim == '{'
	for dec.More() {
		key := json.Token("")
		if n.object {
			if key, err = dec.Token(); err != nil {
				return n, false
			}
		}
		item, ok := decodeNode(dec, depth+1)
		if !ok {
			return n, false
		}
		item.key = fmt.Sprint(key)
		n.items = append(n.items, item)
	}
	_, err = dec.Token()
	return n, err == nil
}

func (n node) nested() bool { return n.list || n.object }

var (
	jsonStart = text.Pattern(`\{\s*"|\[\s*\{\s*"`)
	wordStart = text.Pattern(`([a-z])([A-Z])|_`)
)

// readLevelFile reads JSON with at least one object in it. Every other key, and
// the text around, becomes an aside.
func readLevelFile(s string, cutBrackets BracketCutter) (m *message, l layout, ok bool) {
	at := jsonStart().FindStringIndex(s)
	if at == nil {
		return nil, l, false
	}
	dec := json.NewDecoder(strings.NewReader(s[at[0]:]))
	dec.UseNumber()
	root, ok := decodeNode(dec, 0)
	if !ok {
		return nil, l, false
	}
	f := levelFile{message: &message{facts: map[string]tubetalk.Facts{}}, cutBrackets: cutBrackets}
	f.fromFile, f.Unusual = true, true
	for i, around := range []string{s[:at[0]], s[at[0]+int(dec.InputOffset()):]} {
		lines, _ := tidyLines(around)
		f.trail = f.skipping(asides(slices.DeleteFunc(lines, f.takeRules), linePlace(i))...)
	}
	f.walk(root)
	return f.message, layout{pieces: f.tubes}, len(f.tubes) > 1 && len(f.tubes) <= maxLines && len(f.tagged) <= mostTags && len(f.asides) <= maxLines
}

// A levelFile is a JSON tree being read.
type levelFile struct {
	*message
	cutBrackets BracketCutter
	tubes       []string
}

// words returns a key in plain words: "empty tubes" for "emptyTubes".
func (n node) words() string { return strings.ToLower(wordStart().ReplaceAllString(n.key, "$1 $2")) }

// describes reports whether the key is one whose value never changes a puzzle.
func (n node) describes() bool {
	return among(" id name title author version description source url date difficulty index number label palette solution moves steps seed x y position created updated comment notes stars par ", n.words()) ||
		n.nested() && lexicon.Means(n.words(), lexicon.Colors) && !slices.ContainsFunc(n.items, func(item node) bool { return item.list })
}

func (n node) isOff() bool {
	return !n.nested() && (n.scalar == "" || among(" false null none ", n.scalar)) || n.nested() && len(n.items) == 0
}

// walk takes the first list of tubes under n, and sets the rest aside.
func (f *levelFile) walk(n node) {
	switch {
	case n.describes() || n.isOff():
	case f.tubes == nil && n.listsTubes():
		for _, tube := range n.items {
			f.tubes = append(f.tubes, f.tube(tube))
		}
	case n.object || n.list && slices.ContainsFunc(n.items, func(item node) bool { return item.object }):
		for _, item := range n.items {
			f.walk(item)
		}
	case n.list:
		f.trail = f.doubting(reading.LeftOut(cmp.Or(n.key, "[…]"), false))
	case f.takeRules(n.words() + ": " + n.scalar):
	default:
		f.trail = f.leaving(aside{n.remark(), below})
	}
}

// remark returns a key and its value as words: "capacity: 4", or "locked" for true.
func (n node) remark() string {
	if n.scalar == "true" {
		return n.words()
	}
	return n.words() + ": " + wordStart().ReplaceAllString(n.scalar, "$1 $2")
}

// listsTubes reports whether n is several lists of cells, or strings under a key
// such as "tubes".
func (n node) listsTubes() bool {
	named := lexicon.Senses(lexicon.Words(n.words()))&(lexicon.Tubes|lexicon.Column|lexicon.Level) != 0 || among(" state grid layout ", n.key)
	return len(n.items) > 1 && !slices.ContainsFunc(n.items, func(tube node) bool {
		if n.object && !strings.ContainsAny(tube.key, "0123456789") && len(tube.key) > 1 {
			return true
		}
		if !tube.nested() {
			return !named
		}
		cells, ok := tube.cells()
		return !ok || slices.ContainsFunc(cells, func(cell node) bool { return cell.list || cell.object && slices.ContainsFunc(cell.items, node.nested) })
	})
}

// cells returns a tube's list of cells, which an object has under one of its keys.
func (n node) cells() ([]node, bool) {
	if n.list {
		return n.items, true
	}
	lists := slices.DeleteFunc(slices.Clone(n.items), func(item node) bool { return !item.list })
	if len(lists) != 1 {
		return nil, len(n.items) == 0
	}
	return lists[0].items, true
}

// tube returns a tube as a piece of text. Its other keys are about obstacles.
func (f *levelFile) tube(n node) string {
	if !n.nested() {
		return f.tagBrackets(cmp.Or(strings.TrimSpace(n.scalar), star), f.cutBrackets)
	}
	cells, _ := n.cells()
	var words []string
	for _, cell := range cells {
		words = append(words, f.cell(cell)...)
	}
	piece := cmp.Or(strings.Join(words, " "), star)
	for _, item := range n.items {
		if n.object && !item.list && !item.describes() && !item.isOff() {
			piece += f.tag(tubeRemark{text: item.remark()})
		}
	}
	return piece
}

// cell reads "red", or {"color": "red", "count": 2, "hidden": true}.
func (f *levelFile) cell(n node) []string {
	name, count, covered := n.scalar, 1, false
	for _, item := range n.items {
		switch senses := lexicon.Senses(lexicon.Words(item.words())); {
		case senses&lexicon.Colors != 0 || name == "" && among(" name value type ", item.key):
			name = item.scalar
		case among(" count amount size volume height units ", item.key) && countIn(item.scalar) > 0:
			count = countIn(item.scalar)
		case senses&lexicon.Hidden != 0:
			covered = !item.isOff()
		case !item.describes() && !item.isOff():
			f.trail = f.doubting(reading.LeftOut(item.remark(), false))
		}
	}
	name = strings.Join(strings.Fields(name), "-")
	if covered {
		name = "?" + pick(name == "null", "", name)
	}
	return slices.Repeat([]string{cmp.Or(name, "null")}, count)
}
