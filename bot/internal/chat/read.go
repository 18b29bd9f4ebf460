package chat

import (
	"regexp"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// readWithArguments reads a message that may start with arguments, such as "ball". The
// given arguments override those. Such a word can also be a colour's name, and is
// taken as one if the whole text is a board with that colour.
func readWithArguments(from message.Origin, c message.Content, given arguments) ([]solver.Reading, arguments, error) {
	args, rest := cutArguments(c.Text)
	if args != (arguments{}) {
		first, _ := cutWord(c.Text)
		if whole, err := readMessage(from, c, c.Text, given); err == nil && all.Of(whole[0].Puzzle).Edits().Names(whole[0].Puzzle, first) {
			return whole, given, nil
		}
	}
	args = given.or(args)
	readings, err := readMessage(from, c, rest, args)
	return readings, args, err
}

// readMessage reads text, the end of c.Text, minding what a chat client may
// have done to it. Clients turn ** into bold, which takes pieces out of a
// fragile puzzle in pairs and leaves it valid.
func readMessage(from message.Origin, c message.Content, text string, args arguments) ([]solver.Reading, error) {
	readings, err := readText(text, args)
	fragile := err == nil && all.Of(readings[0].Puzzle).Fragile
	if c.Typed == "" {
		if fragile && !from.Solo && mayHaveLostMarks(text) {
			reading.AddNote(readings, say.New("read.marks_eaten"))
		}
		return readings, err
	}
	restored, restoredErr := readText(strings.TrimPrefix(c.Typed, strings.TrimSuffix(c.Text, text)), args)
	switch {
	case restoredErr != nil && fragile:
		return nil, say.Error("read.marks_lost")
	case restoredErr != nil:
		return readings, err
	case err == nil && restored[0].Puzzle.String() == readings[0].Puzzle.String():
		return readings, nil
	case err == nil && !fragile && markers.MatchString(restored[0].Puzzle.String()):
		return readings, nil // they were formatting, and would end up in colours' names
	}
	reading.AddNote(restored, say.New("read.marks_restored"))
	return restored, nil
}

var markers = regexp.MustCompile(`\*\*|__|~~|\|\|`)

// mayHaveLostMarks reports whether a chat client may have taken characters out of a
// level as formatting. The signs are rows of unequal length, or such characters that
// are left. A code block is safe.
func mayHaveLostMarks(text string) bool {
	rows := strings.Split(strings.Trim(text, "\n"), "\n")
	uneven := slices.ContainsFunc(rows, func(row string) bool { return len(row) != len(rows[0]) })
	return !strings.Contains(text, "```") && (uneven || strings.ContainsAny(text, "*_"))
}
