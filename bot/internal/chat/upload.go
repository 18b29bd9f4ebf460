package chat

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/solver/kinds"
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

// maxRemark is the longest text that is checked for being a mere remark.
const maxRemark = 200

// bare reports whether a message brings no puzzle of its own. A request that
// replies to something may add a remark, as in "/solve this please".
func bare(ev Event) bool {
	_, rest := cutArguments(ev.Content.Text)
	switch {
	case ev.Content.File != nil:
		return false
	case strings.TrimSpace(rest) == "":
		return true
	case ev.Quoted.empty() || ev.Command == "" && !ev.Addressed || len(rest) > maxRemark:
		return false
	}
	_, err := kinds.Read(rest, "")
	return errors.Is(err, kinds.ErrNoPuzzle)
}

// refersToQuoted reports whether the puzzle is in the message that ev replies
// to. The bot's own pictures are never screenshots of a game.
func refersToQuoted(ev Event) bool {
	return !ev.AnswersBot && !ev.Quoted.empty() && !shownCode.MatchString(ev.Quoted.Text) && bare(ev)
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

// isMedia reports whether u claims to be something that holds no text.
func (u *Upload) isMedia() bool {
	family, _, _ := strings.Cut(u.Type, "/")
	return slices.Contains([]string{"image", "video", "audio"}, family) || u.Type == "application/pdf"
}

func (u *Upload) isText() bool {
	extension := strings.ToLower(path.Ext(u.Name))
	return strings.HasPrefix(u.Type, "text/") || slices.Contains([]string{".txt", ".xsb", ".sok", ".slc"}, extension)
}
