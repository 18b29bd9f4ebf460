package puzzle

import (
	"fmt"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// An Editor is one kind's side of a conversation: the ways in which a person
// can change a board after sending it. The chat shows the editor's [Offer] under
// each reply and hands back what is tapped or typed. Whatever subject comes of
// that, it stores, solves and shows as the person first asked.
//
// An editor keeps nothing in memory, and may be called again for the same event.
// It embeds [NoEditor] for the methods that it has no use for.
type Editor interface {
	// Variants are the words that choose among the kind's rules, as in "/solve ball".
	Variants() []string
	// Vary puts s under the rules of one of the Variants.
	Vary(s *Subject, variant string)
	// Names reports whether word is the name of something in p, such as a colour.
	Names(p solver.Puzzle, word string) bool
	// Deliberate reports whether a text that also reads as moves or a correction
	// was meant as a puzzle of this kind, given what it was read as.
	Deliberate(s Subject) bool

	// Prepare applies what the person said or did before, such as their choice of
	// rules. It is called for a subject that is newly read, valid or not, and for one
	// that is Amended. It reports whether s is a correction of from.Correcting.
	Prepare(d Desk, s *Subject, from Source) (corrects bool, err error)
	// Advise follows each search of s, and may fill in s.Answer.Advice.
	Advise(d Desk, s *Subject) error
	// Offer says what to add to the reply about a valid subject with an Answer.
	Offer(s Subject) Offer
	// Act carries out an [Action], whose input is untrusted and not empty.
	Act(d Desk, s Subject, input []string) (Change, error)
	// Hear takes a message about a subject with a Progress, or returns nil
	// if it could as well be small talk. Invited says that a [Change] asked for it.
	Hear(d Desk, s Subject, text string, invited bool) (*Subject, error)
}

// A Desk is what the chat lends an editor, for one person. Nothing is stored
// unless the whole event is handled without an error, and an editor passes the
// desk's errors on.
type Desk interface {
	// Solve searches within what is left of the request's budget.
	Solve(p solver.Puzzle) (solver.Result, error)
	// Earlier returns the subject with that Code, or refuses if it has expired.
	Earlier(code string) (Subject, error)
	// Language is the one that the person reads.
	Language() say.Language
	// Preference returns the person's lasting answer on a topic, or nothing.
	Preference(topic string) (string, error)
	Prefer(topic, answer string) error
	// Recall decodes into record what Remember last stored for a level, if
	// anything. Any text that is the same each time can name the level.
	Recall(level string, record any) error
	Remember(level string, record any) error
}

// A Source is how a subject came to be read.
type Source struct {
	// Variant is the one named beside the puzzle, if any.
	Variant string
	// Text is what was typed, and empty for a picture.
	Text string
	// Correcting is the subject that the person was asked to send anew, and Asked
	// the last one with a Progress. Either may be nil, or about another level.
	Correcting, Asked *Subject
	// PlayedOn says that the player may have made some moves since Correcting.
	PlayedOn bool
}

// An Offer is an editor's part of a reply.
type Offer struct {
	// Caveat stands under the verdict.
	Caveat say.Text
	// Variant names the rules. Reading does too, and helps to spot a misreading.
	Variant, Reading say.Text
	// Question ends the reply, above rows of Answers. Unheard is what to add when
	// a message is understood neither as an answer nor as anything else.
	Question, Unheard say.Text
	Answers           [][]Action
	// Onward are the ways to go on from the verdict, such as with an extra tube, and
	// are shown only with it. Corrections change how the board was read, and are shown
	// under hints too.
	Onward, Corrections []Action
}

// An Action is a button that an editor offers.
type Action struct {
	Label say.Text
	// Input is words of A-Z, a-z, 0-9 and -. Together they may take 40 characters,
	// counting one more for each word. Buttons stay in people's chats, so an input
	// keeps its meaning for good.
	Input []string
	// Invites is set if its [Change] does nothing but Invite, so that a platform
	// may open a form for the answer at once.
	Invites bool
	// Main marks the action that most people want next.
	Main bool
}

// NewAction returns the action whose input is the given words and numbers.
func NewAction(label say.Text, input ...any) Action {
	action := Action{Label: label}
	for _, word := range input {
		action.Input = append(action.Input, fmt.Sprint(word))
	}
	return action
}

// A Change is what comes of an action.
type Change struct {
	// Next takes the place of the reply, unless it is nil. It is searched if it
	// has no Answer.
	Next *Subject
	// Invite asks the person to type their answer to the Question.
	Invite bool
}

// A Refusal is an error that ends an event with a sentence for the person, and
// is nobody's failure.
type Refusal struct{ Why say.Text }

func (r *Refusal) Error() string { return r.Why.String() }

// Refuse returns a [Refusal].
func Refuse(why say.Text) error { return &Refusal{Why: why} }

// ErrExpired refuses a button or a code that leads nowhere.
var ErrExpired = Refuse(say.New("chat.expired"))

// NoEditor is the [Editor] of a kind that offers no changes.
type NoEditor struct{}

// Variants implements [Editor].
func (NoEditor) Variants() []string { return nil }

// Vary implements [Editor].
func (NoEditor) Vary(*Subject, string) {}

// Names implements [Editor].
func (NoEditor) Names(solver.Puzzle, string) bool { return false }

// Deliberate implements [Editor].
func (NoEditor) Deliberate(s Subject) bool { return s.Puzzle != nil }

// Prepare implements [Editor].
func (NoEditor) Prepare(Desk, *Subject, Source) (bool, error) { return false, nil }

// Advise implements [Editor].
func (NoEditor) Advise(Desk, *Subject) error { return nil }

// Offer implements [Editor].
func (NoEditor) Offer(Subject) Offer { return Offer{} }

// Act implements [Editor].
func (NoEditor) Act(Desk, Subject, []string) (Change, error) { return Change{}, ErrExpired }

// Hear implements [Editor].
func (NoEditor) Hear(Desk, Subject, string, bool) (*Subject, error) { return nil, nil }

// Edits returns the kit's editor, which is never nil.
func (k *Kit) Edits() Editor {
	if k.Editor == nil {
		return NoEditor{}
	}
	return k.Editor
}
