package chat

import (
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
)

// buttonVersion starts all button data. Buttons stay in people's chats for
// good, so an op keeps its letter and the meaning of its arguments.
const buttonVersion = "1"

// An op is what a button does.
type op string

const (
	opExample op = "e" // code is a kind's name

	// The code of these is an entry's.
	opSolution  op = "s" // page
	opConfirm   op = "c" // takes a reading as meant
	opViewer    op = "v"
	opViewerAt  op = "w" // step, steps a page, and a tag that keeps data unique
	opAnimation op = "a"
	opHint      op = "h" // degree
	opDelete    op = "d"
	opPlay      op = "p"
	opFlip      op = "f"
	opRules     op = "r"
	opAddTubes  op = "t"
	opFix       op = "x"
	opDifferent op = "m"
	opReveal    op = "u" // index of the colour, or none to type it
	opAlong     op = "o"
	opRestart   op = "l"
	opUnreveal  op = "b"
	opAfresh    op = "n"

	// The code of these is a game's, and only these are capitals.
	opGameKey     op = "K" // input
	opGameUndo    op = "U"
	opGameRestart op = "R"
	opGameHint    op = "H"
	opGameSolve   op = "S"
	opGameLeave   op = "L"
	opGameResume  op = "C"
)

func (o op) inGame() bool { return o >= "A" && o <= "Z" }

const errExpired = refusal("That has expired. Send me the puzzle again.")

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
	return tap{op: op(fields[0]), code: fields[1], args: fields[2:]}, true
}

// number returns argument i, or -1 if it is missing or no natural number.
func (p tap) number(i int) int {
	if i >= len(p.args) {
		return -1
	}
	n, err := strconv.ParseUint(p.args[i], 10, 20)
	if err != nil {
		return -1
	}
	return int(n)
}

func button(label string, o op, code string, args ...string) message.Button {
	fields := append([]string{buttonVersion + string(o), code}, args...)
	return message.Button{Label: label, Data: strings.Join(fields, "_")}
}

// personal makes b, under a reply at p, open for the one who taps it only.
func (t *turn) personal(p place, b message.Button) message.Button {
	if p.Public && !t.ev.Origin.Can.WhisperOnPress {
		b.Type = message.OpenPrivate
	}
	return b
}

// pressed carries out a button, whether it was tapped here or led here.
func (t *turn) pressed(data string) error {
	p, ok := parseTap(data)
	if !ok {
		return errExpired
	}
	switch {
	case p.op == opExample:
		return t.example(p.code)
	case p.op.inGame():
		return t.gamePressed(p)
	}
	e, err := t.loadEntry(p.code)
	if err != nil {
		return err
	}
	switch p.op {
	case opSolution:
		return t.showPrivately(e, max(p.number(0), 0))
	case opConfirm:
		return t.confirm(e)
	case opViewer:
		return t.openViewer(e)
	case opViewerAt:
		return t.moveViewer(e, p.number(0), p.number(1))
	case opAnimation:
		return t.animate(e)
	case opHint:
		return t.hintPressed(e, degree(p.number(0)))
	case opDelete:
		return t.delete(e)
	case opPlay:
		return t.playPressed(e)
	}
	return t.colorSortPressed(e, p)
}

func deleteButton(e *entry) message.Button { return button("Delete", opDelete, e.code) }

func (t *turn) delete(e *entry) error {
	if !t.owns(e.Place) {
		return refusal("Only the one who asked can delete this reply.")
	}
	t.replies = append(t.replies, message.Reply{To: t.ev.Origin, Action: message.Delete, Slot: e.Place.Slot})
	return nil
}
