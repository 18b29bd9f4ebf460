package chat

import (
	"bytes"
	"cmp"
	"compress/flate"
	"io"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

const (
	// maxTitle is how many characters of a level's title a note repeats.
	maxTitle = 40
	// maxKeptCollection is the most bytes that a collection may take, compressed,
	// to be kept for a later number. It holds about two thousand levels.
	maxKeptCollection = 192 << 10
)

// A keptCollection is the last collection that a person sent.
type keptCollection struct {
	Room string `json:"room"`
	// Deflated is its text, compressed.
	Deflated []byte `json:"deflated"`
}

// readText reads one puzzle, or one level of a collection.
func readText(text string, args arguments) ([]solver.Reading, error) {
	levels := all.Levels(text)
	if len(levels) < 2 {
		return all.Read(text, args.kind)
	}
	if n, rest := cutLevelNumber(text); n > 0 {
		levels, args.level = rest, cmp.Or(args.level, n)
	}
	n := max(args.level, 1)
	if n > len(levels) {
		return nil, say.Error("collection.no_such_level", "Level", n, "Total", len(levels))
	}
	readings, err := all.Read(levels[n-1].Text, args.kind)
	if err != nil {
		return nil, say.Error("collection.faulty_level", "Level", n, "Why", err)
	}
	which := say.New("collection.level", "Level", n, "Total", len(levels))
	if title := []rune(levels[n-1].Title); len(title) > 0 {
		quoted := strconv.Quote(string(title[:min(len(title), maxTitle)]))
		which = say.New("collection.titled_level", "Level", n, "Total", len(levels), "Title", quoted)
	}
	reading.AddNote(readings, say.Join(" ", which, say.New("collection.another", "Level", n%len(levels)+1)))
	return readings, nil
}

// levelNumber returns the number in words such as "#12", "solve 12" or "level 12
// please", and zero if they have none, or say more than that.
func levelNumber(text string) (n int) {
	if len(text) > maxRemark || strings.Contains(text, "##") {
		return 0
	}
	for _, word := range lexicon.Words(text) {
		switch {
		case word.Is(lexicon.Number|lexicon.Ordinal) && n == 0 && strings.ContainsAny(word.Text, "0123456789"):
			n = word.Value
		case !word.Is(lexicon.Level|lexicon.Talk|lexicon.Filler|lexicon.Article|lexicon.Stop) && word.Text != "#":
			return 0
		}
	}
	return n
}

// cutLevelNumber finds a level's number on the line before a pasted collection,
// and returns it with the levels that follow.
func cutLevelNumber(text string) (int, []solver.Level) {
	text = strings.TrimLeft(text, " \n")
	end := strings.IndexAny(text, "\n`")
	n := levelNumber(text[:max(end, 0)])
	if n == 0 {
		return 0, nil
	}
	levels := all.Levels(text[end:])
	// Above an untitled level, "Level 5" is its title if the next is "Level 6".
	if len(levels) < 2 || levels[0].Title == "" && levelNumber(levels[1].Title) == n+1 {
		return 0, nil
	}
	return n, levels
}

// keepCollection stores a text if it is a collection, and not too large.
func keepCollection(x *exchange, text string) error {
	if len(all.Levels(text)) < 2 {
		return nil
	}
	var deflated bytes.Buffer
	w, err := flate.NewWriter(&deflated, flate.DefaultCompression)
	if err != nil {
		return err
	}
	_, _ = io.WriteString(w, text) // a buffer takes everything
	_ = w.Close()
	kept := keptCollection{Room: x.ev.Origin.Room()}
	if deflated.Len() <= maxKeptCollection {
		kept.Deflated = deflated.Bytes()
	}
	return x.records.save(collections+x.records.person, kept)
}

// askedOfCollection returns the collection that this person last sent to this
// chat, if the message is only the number of a level.
func askedOfCollection(x *exchange, args arguments) (string, error) {
	if args.level == 0 || WantsFile(x.ev) != nil || refersToQuoted(x.ev) || overheard(x.ev) {
		return "", nil
	}
	kept, err := load[keptCollection](x.records, collections+x.records.person)
	if kept == nil || err != nil || kept.Room != x.ev.Origin.Room() {
		return "", err
	}
	if kept.Deflated == nil {
		return "", puzzle.Refuse(say.New("collection.not_kept"))
	}
	text, err := io.ReadAll(flate.NewReader(bytes.NewReader(kept.Deflated)))
	return string(text), err
}
