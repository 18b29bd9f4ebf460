package deliver

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

const (
	// fewMessages is how many messages of text a reply may take before its
	// long blocks go as files.
	fewMessages = 3
	// maxMessages bounds the text of a reply that cannot go as a file.
	maxMessages = 12
	ellipsis    = "…"
)

// A part is the content of one message.
type part struct {
	blocks  []message.Block
	files   []attachment
	buttons [][]message.Button
}

// An attachment is one of the reply's files, or a block turned into one.
type attachment struct {
	message.File
	index int            // in the reply's Files
	block *message.Block // nil for one of the reply's files
}

// layout spreads a reply over as few messages as the limits allow.
func layout(r message.Reply, limits platform.Limits) []part {
	var files []attachment
	for i, f := range r.Files {
		files = append(files, attachment{File: f, index: i})
	}
	if r.Action != message.Post {
		files = files[:min(len(files), limits.Files)]
		room := limits.Text
		if len(files) > 0 {
			room = limits.Caption
		}
		return []part{{blocks: shorten(r.Blocks, room, limits), files: files, buttons: r.Buttons}}
	}
	blocks := slices.Clone(r.Blocks)
	for limits.Files > 0 && len(paginate(blocks, limits, fewMessages+1)) > fewMessages {
		i := longestNamed(blocks)
		if i < 0 {
			break
		}
		block := blocks[i]
		file := message.File{Type: message.Document, Name: block.FileName, Data: []byte(block.Text + "\n")}
		file.Spoiler = block.Style == message.Folded // Discord previews a text file
		files, blocks = append(files, attachment{File: file, block: &block}), slices.Delete(blocks, i, i+1)
	}
	return assemble(blocks, files, r.Buttons, limits)
}

// withoutFiles lays the parts from the given one on out again, as text alone.
func withoutFiles(parts []part, from int, action message.Action, why string, limits platform.Limits) []part {
	var blocks, descriptions []message.Block
	var buttons [][]message.Button
	from = min(from, len(parts))
	for _, p := range parts[from:] {
		blocks, buttons = append(blocks, p.blocks...), append(buttons, p.buttons...)
		for _, f := range p.files {
			if f.block != nil {
				blocks = append(blocks, *f.block)
			} else if f.Alt != "" {
				descriptions = append(descriptions, message.Block{Text: f.Alt})
			}
		}
	}
	if len(blocks) == 0 && (from == 0 || len(buttons) > 0) {
		blocks = append(descriptions, message.Block{Text: why})
	}
	if action != message.Post {
		return []part{{blocks: shorten(blocks, limits.Text, limits), buttons: buttons}}
	}
	return slices.Concat(parts[:from], assemble(blocks, nil, buttons, limits))
}

// assemble puts the text first and the files after it. The last text shares a
// message with the first files if it fits a caption, and it gets the buttons.
func assemble(blocks []message.Block, files []attachment, buttons [][]message.Button, limits platform.Limits) []part {
	pages := paginate(blocks, limits, maxMessages+1)
	if len(pages) > maxMessages {
		pages[maxMessages-1] = shorten(slices.Concat(pages[maxMessages-1:]...), limits.Text, limits)
		pages = pages[:maxMessages]
	}
	var parts []part
	for _, page := range pages {
		parts = append(parts, part{blocks: page})
	}
	for limits.Files > 0 && len(files) > 0 {
		n := min(limits.Files, len(files))
		if last := len(parts) - 1; last >= 0 && parts[last].files == nil && size(parts[last].blocks, limits) <= limits.Caption {
			parts[last].files = files[:n]
		} else {
			if len(pages) > 0 { // so the buttons are elsewhere
				n = max(n, min(limits.Album, leadingPictures(files)))
			}
			parts = append(parts, part{files: files[:n]})
		}
		files = files[n:]
	}
	if len(pages) > 0 {
		parts[len(pages)-1].buttons = buttons
	} else if len(parts) > 0 {
		parts[len(parts)-1].buttons = buttons
	}
	return parts
}

func leadingPictures(files []attachment) int {
	if i := slices.IndexFunc(files, func(f attachment) bool { return f.Type != message.Picture }); i >= 0 {
		return i
	}
	return len(files)
}

func longestNamed(blocks []message.Block) int {
	best := -1
	for i, b := range blocks {
		if b.FileName != "" && (best < 0 || len(b.Text) > len(blocks[best].Text)) {
			best = i
		}
	}
	return best
}

func size(blocks []message.Block, limits platform.Limits) int {
	total := max(len(blocks)-1, 0)
	for _, b := range blocks {
		total += limits.Size(b)
	}
	return total
}

// paginate returns at most limit pages of text, none of them blank.
func paginate(blocks []message.Block, limits platform.Limits, limit int) (pages [][]message.Block) {
	for len(blocks) > 0 && len(pages) < limit {
		var page []message.Block
		page, blocks = fill(blocks, limits.Text, limits)
		if slices.ContainsFunc(page, func(b message.Block) bool { return strings.TrimSpace(b.Text) != "" }) {
			pages = append(pages, page)
		}
	}
	return pages
}

// shorten returns as much of blocks as fits room, and marks any cut.
func shorten(blocks []message.Block, room int, limits platform.Limits) []message.Block {
	if size(blocks, limits) <= room {
		return blocks
	}
	mark := message.Block{Text: ellipsis}
	page, _ := fill(blocks, room-1-limits.Size(mark), limits)
	return append(page, mark)
}

// fill takes one page off the front of blocks. It cuts at a line's end, and
// within a line only if no page could hold that. It always takes something.
func fill(blocks []message.Block, room int, limits platform.Limits) (page, rest []message.Block) {
	left := room
	for i, b := range blocks {
		need := limits.Size(b)
		if need <= left {
			page, left = append(page, b), left-need-1
			continue
		}
		if b.Style == message.Code && need <= room {
			return page, blocks[i:] // code is for copying, so it stays whole
		}
		head, tail := b, b
		n := fittingPrefix(b, left, limits)
		firstLine, _, _ := strings.Cut(b.Text, "\n")
		if end := strings.LastIndexByte(b.Text[:min(n+1, len(b.Text))], '\n'); end >= 0 {
			head.Text, tail.Text = b.Text[:end], b.Text[end+1:]
		} else if len(page) > 0 && (n == 0 || limits.Size(message.Block{Style: b.Style, Text: firstLine}) <= room) {
			return page, blocks[i:]
		} else {
			if space := strings.LastIndexByte(b.Text[:n], ' '); space > n/2 {
				n = space + 1
			} else if n == 0 {
				_, n = utf8.DecodeRuneInString(b.Text)
			}
			head.Text, tail.Text = b.Text[:n], b.Text[n:]
		}
		if head.Text != "" {
			page = append(page, head)
		}
		rest = blocks[i+1:]
		if tail.Text != "" {
			rest = append([]message.Block{tail}, rest...)
		}
		return page, rest
	}
	return page, nil
}

// fittingPrefix returns the bytes in the longest start of b that fits room.
func fittingPrefix(b message.Block, room int, limits platform.Limits) int {
	wholeRunes := func(n int) int {
		for n > 0 && n < len(b.Text) && !utf8.RuneStart(b.Text[n]) {
			n--
		}
		return n
	}
	tooLong := sort.Search(min(len(b.Text), max(room, 0)*utf8.UTFMax)+1, func(n int) bool {
		return limits.Size(message.Block{Style: b.Style, Text: b.Text[:wholeRunes(n)]}) > room
	})
	return wholeRunes(max(tooLong-1, 0))
}
