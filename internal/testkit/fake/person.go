package fake

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// Patience is how long a test waits for the bot. It is generous, since only a
// failing test waits it out.
const Patience = 30 * time.Second

// A Person acts from a seat, and fails the test if the bot does not respond.
type Person struct {
	Seat
	tb testing.TB
}

// Sit returns the person in a seat.
func Sit(tb testing.TB, s Seat) Person { return Person{s, tb} }

// Say sends text, and returns the message's ID.
func (p Person) Say(text string) string { return p.Send(Input{Text: text}) }

// Mention sends text after the bot's name.
func (p Person) Mention(text string) string { return p.Send(Input{Text: text, Mention: true}) }

// Command sends a command, named without its slash.
func (p Person) Command(name, text string) string { return p.Send(Input{Command: name, Text: text}) }

// Upload sends a file with a caption.
func (p Person) Upload(f File, caption string) string { return p.Send(Input{File: &f, Text: caption}) }

// Reply sends text in answer to a message.
func (p Person) Reply(to, text string) string { return p.Send(Input{ReplyTo: to, Text: text}) }

// An Answerer is a seat on a platform that has a way of its own to ask for text.
type Answerer interface {
	// Answer waits for a form or a reply field to open, and sends in from there.
	Answer(in Input)
}

// Answer sends what the bot has asked for, in the way that the platform offers.
func (p Person) Answer(in Input) {
	p.tb.Helper()
	if seat, ok := p.Seat.(Answerer); ok {
		seat.Answer(in)
	} else {
		p.Send(in)
	}
}

// Tap presses the button with the given label on the newest message that has
// one, waiting for it if need be. It returns the person where the button led.
func (p Person) Tap(label string) Person {
	p.tb.Helper()
	return p.TapOn(p.AwaitMessage("a button "+label, func(m Message) bool {
		_, ok := m.Button(label)
		return ok
	}), label)
}

// TapOn presses the button with the given label under m.
func (p Person) TapOn(m Message, label string) Person {
	p.tb.Helper()
	b, ok := m.Button(label)
	if !ok {
		p.tb.Fatalf("there is no button %q among %q", label, m.Labels())
	}
	return Person{p.Press(m.ID, b), p.tb}
}

// Replies lists the bot's messages that the person can see.
func (p Person) Replies() []Message {
	return slices.DeleteFunc(p.Messages(), func(m Message) bool { return !m.FromBot })
}

// Await waits until done reports true, asking again at each change to the chat.
func (p Person) Await(what string, done func() bool) {
	p.tb.Helper()
	if !Wait(p.Changed, done) {
		p.tb.Fatalf("gave up waiting for %s in this chat:\n%s", what, p.Transcript())
	}
}

// AwaitMessage waits for a message of the bot's that matches, and returns the newest.
func (p Person) AwaitMessage(what string, match func(Message) bool) (found Message) {
	p.tb.Helper()
	p.Await(what, func() bool {
		for _, m := range slices.Backward(p.Replies()) {
			if match(m) {
				found = m
				return true
			}
		}
		return false
	})
	return found
}

// AwaitText waits for a message of the bot's that contains text.
func (p Person) AwaitText(text string) Message {
	p.tb.Helper()
	return p.AwaitMessage(fmt.Sprintf("%q", text), func(m Message) bool { return strings.Contains(m.Text, text) })
}

// AwaitEdit waits until m has been edited again, and returns it as it then is.
func (p Person) AwaitEdit(m Message) Message {
	p.tb.Helper()
	return p.AwaitMessage("an edit of message "+m.ID, func(now Message) bool { return now.ID == m.ID && now.Edits > m.Edits })
}

// AwaitPopup waits for a popup that contains text, and returns all of it.
func (p Person) AwaitPopup(text string) (popup string) {
	p.tb.Helper()
	p.Await(fmt.Sprintf("a popup with %q", text), func() bool {
		for _, popup = range slices.Backward(p.Popups()) {
			if strings.Contains(popup, text) {
				return true
			}
		}
		return false
	})
	return popup
}

// Transcript describes the chat as the person sees it.
func (p Person) Transcript() string {
	var b strings.Builder
	for _, m := range p.Messages() {
		fmt.Fprintf(&b, "%s (bot %t, private %t, %d edits, %d files) %q %q\n", m.ID, m.FromBot, m.Private, m.Edits, len(m.Files), m.Text, m.Labels())
	}
	fmt.Fprintf(&b, "popups: %q", p.Popups())
	return b.String()
}

// Wait reports whether done became true within [Patience]. It asks again
// whenever the channel that changed last returned is closed.
func Wait(changed func() <-chan struct{}, done func() bool) bool {
	timeout := time.NewTimer(Patience)
	defer timeout.Stop()
	for {
		next := changed()
		if done() {
			return true
		}
		select {
		case <-next:
		case <-timeout.C:
			return false
		}
	}
}
