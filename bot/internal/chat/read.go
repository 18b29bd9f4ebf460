package chat

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/kinds"
)

// readWithArguments reads a message that may start with arguments, which yield
// to those given. Such a word can also be a colour, and is one if the whole
// text is a board that has it.
func readWithArguments(c message.Content, given arguments) ([]solver.Reading, arguments, error) {
	args, rest := cutArguments(c.Text)
	if args != (arguments{}) {
		first, _ := cutWord(c.Text)
		if whole, err := readMessage(c, c.Text, given); err == nil && hasColor(whole[0].Puzzle, first) {
			return whole, given, nil
		}
	}
	args = given.or(args)
	readings, err := readMessage(c, rest, args)
	return readings, args, err
}

// readMessage reads text, the end of c.Text, minding what a chat client may
// have done to it. Clients turn ** into bold, which takes boxes and goals out
// of a Sokoban level in pairs and leaves it valid.
func readMessage(c message.Content, text string, args arguments) ([]solver.Reading, error) {
	readings, err := readText(text, args)
	fragile := err == nil && readings[0].Puzzle.Kind() == "sokoban"
	if c.Typed == "" {
		if fragile && mayHaveLostMarks(text) {
			addNote(readings, "Chat apps can eat * and _ outside a code block, so compare the picture with your level.")
		}
		return readings, err
	}
	restored, restoredErr := readText(strings.TrimPrefix(c.Typed, strings.TrimSuffix(c.Text, text)), args)
	switch {
	case restoredErr != nil && fragile:
		return nil, errors.New("your chat app turned part of the level into formatting, and I can't tell what was there: send it in a code block, between two lines of ```")
	case restoredErr != nil:
		return readings, err
	case err == nil && restored[0].Puzzle.String() == readings[0].Puzzle.String():
		return readings, nil
	case err == nil && !fragile && markers.MatchString(restored[0].Puzzle.String()):
		return readings, nil // they were formatting, and would end up in colours' names
	}
	addNote(restored, "I restored the characters, such as **, that your chat app turned into formatting. A code block avoids that.")
	return restored, nil
}

var markers = regexp.MustCompile(`\*\*|__|~~|\|\|`)

// mayHaveLostMarks reports whether a level could have lost characters without a
// trace. What is eaten shortens its row, unless more of it is left to see.
func mayHaveLostMarks(text string) bool {
	rows := strings.Split(strings.Trim(text, "\n"), "\n")
	uneven := slices.ContainsFunc(rows, func(row string) bool { return len(row) != len(rows[0]) })
	return !strings.Contains(text, "```") && (uneven || strings.ContainsAny(text, "*_"))
}

// readText reads one puzzle, or one level of a collection.
func readText(text string, args arguments) ([]solver.Reading, error) {
	all := kinds.Levels(text)
	if len(all) < 2 {
		return kinds.Read(text, args.kind)
	}
	n := max(args.level, 1)
	if n > len(all) {
		return nil, fmt.Errorf("there is no level %d: the collection has %d", n, len(all))
	}
	readings, err := kinds.Read(all[n-1].Text, args.kind)
	if err != nil {
		return nil, fmt.Errorf("level %d: %w", n, err)
	}
	note := fmt.Sprintf("This is level %d of %d", n, len(all))
	if title := []rune(all[n-1].Title); len(title) > 0 {
		note += fmt.Sprintf(", %q", string(title[:min(len(title), 40)]))
	}
	addNote(readings, fmt.Sprintf("%s. For another, give its number, as in /solve %d, with the file or in a reply to it.", note, n%len(all)+1))
	return readings, nil
}

func addNote(readings []solver.Reading, note string) {
	for i := range readings {
		readings[i].Notes = append(slices.Clip(readings[i].Notes), note)
	}
}
