package chat

import (
	"errors"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/detect"
	"github.com/unstuck/unstuck/internal/puzzle/all"
)

// WantsFile returns the one upload that the answer to ev depends on, or nil.
func WantsFile(ev message.Event) *message.Upload {
	cmd, _ := message.FindCommand(ev.Command)
	switch {
	case ev.Type != message.Said || ev.Command != "" && !cmd.TakesPuzzle:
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
func bare(ev message.Event) bool {
	_, rest := cutArguments(ev.Content.Text)
	switch {
	case ev.Content.File != nil:
		return false
	case strings.TrimSpace(rest) == "" || levelNumber(rest) > 0:
		return true
	case ev.Quoted.Empty() || ev.Command == "" && !ev.Addressed || len(rest) > maxRemark:
		return false
	}
	_, err := all.Read(rest, "")
	return errors.Is(err, detect.ErrNoPuzzle)
}

// refersToQuoted reports whether the puzzle is in the message that ev replies
// to. The bot's own pictures are never screenshots of a game.
func refersToQuoted(ev message.Event) bool {
	return !ev.AnswersBot && !ev.Quoted.Empty() && !shownCode.MatchString(ev.Quoted.Text) && bare(ev)
}
