package chat

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/solver/kinds"
)

// Menu lists the commands for a platform's menu.
func Menu() []message.Command { return message.Commands(generatedKinds()...) }

// said answers a message or a command.
func (t *turn) said() error {
	switch {
	case t.ev.Command != "forget" && t.ev.Command != "start":
		return t.unlessUnchanged()
	case t.ev.Edited:
		return nil // doing it once was enough
	}
	return t.obey()
}

func (t *turn) obey() error {
	switch t.ev.Command {
	case "", "solve", "fast":
		return t.request(toSolve)
	case "hint":
		return t.request(toHint)
	case "play":
		return t.request(toPlay)
	case "new":
		return t.newPuzzle()
	case "show":
		return t.showCode()
	case "forget":
		return t.forget()
	case "start":
		data, _ := cutWord(t.ev.Content.Text)
		if _, ok := parseTap(data); ok && !t.ev.Origin.Group {
			return t.pressed(data)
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
	// Follows is the entry that it answered or corrected, as its edits will.
	Follows string `json:"follows,omitempty"`
}

func messageKey(o message.Origin) string { return messages + o.Room() + "/" + o.Message }

// unlessUnchanged skips the edits that platforms report for a reaction or a
// link preview, which would undo what the person did with the reply since.
func (t *turn) unlessUnchanged() error {
	if t.ev.Origin.Message == "" {
		return t.obey()
	}
	hash := sha256.New()
	fmt.Fprintf(hash, "%q%q%q", t.ev.Command, t.ev.Content.Text, t.ev.Content.Typed)
	if file := WantsFile(t.ev); file != nil {
		hash.Write(file.Data)
	}
	digest, key := hash.Sum(nil), messageKey(t.ev.Origin)
	if t.ev.Edited {
		sent, err := load[sentMessage](t, key)
		if err != nil || sent != nil && sent.Event != t.ev.ID && bytes.Equal(sent.Digest, digest) {
			return err
		}
		if sent != nil {
			t.follows = sent.Follows
		}
	}
	if err := t.refuse(t.obey()); err != nil || len(t.replies) == 0 {
		return err
	}
	return save(t, key, &sentMessage{Digest: digest, Event: t.ev.ID, Follows: t.follows})
}

func (t *turn) showCode() error {
	text := t.ev.Content.Text
	if strings.TrimSpace(text) == "" {
		if text = shownCode.FindString(t.ev.Quoted.Text); text == "" {
			return refusal("Send /show and the code that stands under a solution.")
		}
	}
	e, err := t.findEntry(codeIn(text))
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
	e, err := t.findEntry(codeIn(t.ev.Content.Text))
	if e == nil || err != nil || e.Answer == nil {
		return err
	}
	e.Place = place{Public: true}
	s := solutionText(e, 0, rulesNote(e))
	s.row(t.personal(e.Place, button("Picture", opSolution, e.code)))
	s.row(t.followButtons(e)...)
	offer := s.reply(t.ev.Origin, message.Offer)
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
	t.post(at, screen{blocks: []message.Block{{Text: "Done. I have deleted your puzzles, solutions, games and settings. Their codes and buttons no longer work. Messages already sent stay in their chats."}}})
	return nil
}

func (t *turn) help() screen {
	var s screen
	s.add(message.Bold, "Stuck on a puzzle? Send it to me and get the shortest solution.")
	s.add(message.Plain, "For colour sort (water or balls), send a screenshot, or type one tube a line, top colour first. "+
		"* is an empty tube and ? a hidden cell. Examples to copy:")
	at := t.newPlace()
	var tries []message.Button
	for _, kind := range kinds.All() {
		s.add(message.Bold, kind.Title)
		s.add(message.Code, strings.Trim(kind.Example, "\n"))
		tries = append(tries, t.personal(at, button("Try "+kind.Title, opExample, kind.Name)))
	}
	for _, cmd := range message.Commands() {
		s.add(message.Plain, fmt.Sprintf("/%s: %s", cmd.Name, cmd.Description))
	}
	s.add(message.Plain, "In a group, put /solve before the puzzle, or "+t.howToAim()+".")
	for row := range slices.Chunk(tries, 2) { // so that the labels fit a phone
		s.row(row...)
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
