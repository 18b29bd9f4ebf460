package chat

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

const (
	maxImageBytes = 20 << 20
	maxTextBytes  = 4 << 20
)

// WantsFile returns the one upload that the answer to ev depends on, or nil.
func WantsFile(ev Event) *Upload {
	ev = splitCommand(ev)
	cmd, _ := findCommand(ev.Command)
	switch {
	case ev.Type != Said || ev.Command != "" && !cmd.TakesPuzzle:
		return nil
	case ev.Content.File != nil:
		return ev.Content.File
	case refersToQuoted(ev):
		return ev.Quoted.File
	}
	return nil
}

// refersToQuoted reports whether the puzzle is in the message that ev replies
// to. The bot's own pictures are never screenshots of a game.
func refersToQuoted(ev Event) bool {
	_, rest := cutArguments(ev.Content.Text)
	return ev.Content.File == nil && strings.TrimSpace(rest) == "" && !ev.AnswersBot && !ev.Quoted.empty()
}

// UploadLimit returns the most bytes that u may have.
func UploadLimit(u *Upload) int64 {
	if u.isText() {
		return maxTextBytes
	}
	return maxImageBytes
}

// TooLarge returns the Problem of an upload that is past its limit.
func TooLarge(u *Upload) string {
	if u.isText() {
		return fmt.Sprintf("That file is too large. The limit is 64 KiB for a puzzle and %d MiB for a level collection.", maxTextBytes>>20)
	}
	return fmt.Sprintf("That file is too large. The limit is %d MB for a picture.", maxImageBytes>>20)
}

func (u *Upload) isText() bool {
	extension := strings.ToLower(path.Ext(u.Name))
	return strings.HasPrefix(u.Type, "text/") || slices.Contains([]string{".txt", ".xsb", ".sok", ".slc"}, extension)
}
