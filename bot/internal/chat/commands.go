package chat

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/unstuck/unstuck/solver/kinds"
)

// said answers a message or a command.
func (t *turn) said() error {
	cmd, _ := findCommand(t.ev.Command)
	word, _ := cutWord(t.ev.Content.Text)
	if t.ev.Edited && t.ev.Command != "" && !cmd.TakesPuzzle && t.ev.Command != "show" {
		return nil // doing it once was enough
	}
	switch t.ev.Command {
	case "", "solve", "fast":
		return t.unlessUnchanged(toSolve)
	case "hint":
		return t.unlessUnchanged(toHint)
	case "play":
		return t.unlessUnchanged(toPlay)
	case "new":
		return t.newPuzzle()
	case "show":
		return t.showCode(word)
	case "forget":
		return t.forget()
	case "start":
		if _, ok := parseTap(word); ok && !t.ev.Origin.Group {
			return t.pressed(word)
		}
	case "help":
	default:
		return refusal("I don't know that command. /help lists the ones I do.")
	}
	t.post(t.newPlace(), t.help())
	return nil
}

// A sentMessage is what a person's message held when it was last answered.
type sentMessage struct {
	Digest []byte `json:"digest"`
	Event  string `json:"event"`
}

// unlessUnchanged skips the edits that platforms report for a reaction or a
// link preview, which would undo what the person did with the reply since.
func (t *turn) unlessUnchanged(want intent) error {
	if t.ev.Origin.Message == "" {
		return t.request(want)
	}
	content, err := json.Marshal([]any{t.ev.Command, t.ev.Content.Text, t.ev.Content.Typed})
	if err != nil {
		return err
	}
	if file := WantsFile(t.ev); file != nil {
		content = append(content, file.Data...)
	}
	digest := sha256.Sum256(content)
	key := messages + t.ev.Origin.Room() + "/" + t.ev.Origin.Message
	if t.ev.Edited {
		sent, err := load[sentMessage](t, key)
		if err != nil || sent != nil && sent.Event != t.ev.ID && string(sent.Digest) == string(digest[:]) {
			return err
		}
	}
	if err := t.request(want); err != nil || len(t.replies) == 0 {
		return err
	}
	return save(t, key, &sentMessage{Digest: digest[:], Event: t.ev.ID})
}

func (t *turn) showCode(code string) error {
	if code == "" {
		return refusal("Send /show and the code that stands under a solution.")
	}
	e, err := t.findEntry(strings.ToLower(code))
	if err != nil {
		return err
	}
	if e == nil {
		return refusal("I have no solution with that code. It may be mistyped, or it has expired.")
	}
	return t.showSolution(e.moved(t.newPlace()))
}

// queried offers the solution with the typed code, for a chat that the bot
// need not be in. Its buttons lead to the bot's private chat.
func (t *turn) queried() error {
	words := strings.Fields(strings.ToLower(t.ev.Content.Text))
	if len(words) == 0 {
		return nil
	}
	e, err := t.findEntry(words[len(words)-1])
	if e == nil || err != nil || e.Answer == nil {
		return err
	}
	e.Place = place{Public: true}
	s := solutionText(e, 0)
	s.row(t.personal(e.Place, button("Picture", opSolution, e.code)))
	s.row(t.followButtons(e)...)
	offer := s.reply(t.ev.Origin, Offer)
	offer.Title = e.Position.title() + ": " + verdict(e)
	t.replies = append(t.replies, offer)
	return nil
}

func (t *turn) forget() error {
	if err := t.store.Forget(t.ctx, t.ev.Origin.Person()); err != nil {
		return err
	}
	at := t.newPlace()
	at.Slot = "" // a slot is a record too
	t.post(at, screen{blocks: []Block{{Text: "Done. I have deleted your puzzles, solutions, games and settings. Their codes and buttons no longer work."}}})
	return nil
}

func (t *turn) help() screen {
	var s screen
	s.add(Bold, "Stuck on a puzzle? Send it to me and get the shortest solution.")
	s.add(Plain, "For colour sort (water or balls), send a screenshot, or type one tube a line, top colour first. "+
		"* is an empty tube and ? a hidden cell. Examples to copy:")
	at := t.newPlace()
	var tries []Button
	for _, kind := range kinds.All() {
		s.add(Bold, kind.Title)
		s.add(Code, strings.Trim(kind.Example, "\n"))
		tries = append(tries, t.personal(at, button("Try "+kind.Title, opExample, kind.Name)))
	}
	for _, cmd := range Commands() {
		s.add(Plain, fmt.Sprintf("/%s: %s", cmd.Name, cmd.Description))
	}
	s.add(Plain, "In a group, put /solve before the puzzle, or send it as a reply to one.")
	for len(tries) > 0 { // two a row, so that the labels fit a phone
		n := min(2, len(tries))
		s.row(tries[:n]...)
		tries = tries[n:]
	}
	return s
}

func (t *turn) example(name string) error {
	kind, ok := kinds.Lookup(name)
	if !ok {
		return errExpired
	}
	p, err := kind.Parse(kind.Example)
	if err != nil {
		return err
	}
	at, err := t.ownPlace()
	if err != nil {
		return err
	}
	return t.showSolution(newEntry(p, at))
}
