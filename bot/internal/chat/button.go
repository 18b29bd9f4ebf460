package chat

import (
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/say"
)

// buttonVersion starts all button data. Buttons stay in people's chats for
// good, so an op keeps its letter and the meaning of its arguments.
const buttonVersion = "1"

// An op is what a button does.
type op string

const (
	opExample  op = "e" // code is a kind's name
	opLanguage op = "z" // code is a language's tag

	// The code of these is an entry's.
	opSolution  op = "s" // page
	opConfirm   op = "c" // takes a reading as meant
	opViewer    op = "v"
	opViewerAt  op = "w" // step, steps a page, and a tag that keeps data unique
	opAnimation op = "a"
	opSheets    op = "g"
	opHint      op = "h" // degree
	opDelete    op = "d"
	opPlay      op = "p"
	opAsText    op = "x"
	opDraft     op = "i" // the input of a drafter's key
	opTypeFix   op = "y"
	opDifferent op = "m"
	opAct       op = "k" // the input of an editor's action

	// The code of these is a game's, and only these are capitals.
	opGameKey     op = "K" // input
	opGameUndo    op = "U"
	opGameRestart op = "R"
	opGameHint    op = "H"
	opGameSolve   op = "S"
	opGameType    op = "T"
	opGameLeave   op = "L"
	opGameResume  op = "C"
	opGameNew     op = "N"
)

func (o op) inGame() bool { return o >= "A" && o <= "Z" }

// showsMoves reports whether o gives away some of an entry's solution.
func (o op) showsMoves() bool {
	return o == opViewer || o == opAnimation || o == opSheets || o == opHint
}

// actLetters were ops of their own in the first release. Each is now the first
// word of an opAct's input, and no op may take one.
const actLetters = "frtuolbn"

// A tap is decoded button data. All of it is untrusted.
type tap struct {
	op   op
	code string
	args []string
}

func parseTap(data string) (tap, bool) {
	rest, ok := strings.CutPrefix(data, buttonVersion)
	fields := strings.Split(rest, "_")
	if !ok || len(fields) < 2 || len(data) > 64 {
		return tap{}, false
	}
	if letter := fields[0]; len(letter) == 1 && strings.Contains(actLetters, letter) {
		return tap{op: opAct, code: fields[1], args: append([]string{letter}, fields[2:]...)}, true
	}
	return tap{op: op(fields[0]), code: fields[1], args: fields[2:]}, true
}

// A button is a message.Button whose label is in no language yet.
type button struct {
	message.Button
	label say.Text
}

func newButton(label say.Text, o op, code string, args ...string) button {
	fields := append([]string{buttonVersion + string(o), code}, args...)
	return button{message.Button{Data: strings.Join(fields, "_")}, label}
}

// withKeys returns b with the keyboard keys that press it.
func (b button) withKeys(keys ...string) button {
	b.Keys = keys
	return b
}

// asMain returns b highlighted, as the one that most people want next.
func (b button) asMain() button {
	b.Main = true
	return b
}

// withForm returns b as a button that opens its form at once, where there are forms.
func (b button) withForm(form message.Form) button {
	b.Form = form
	return b
}
