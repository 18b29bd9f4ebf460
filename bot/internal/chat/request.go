package chat

import (
	"cmp"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver"
)

// request finds the puzzle that a message is about, and does with it what the
// person wants.
func request(x *exchange, want intent) error {
	if done, err := continueDialogue(x); done || err != nil {
		return err
	}
	want, err := resumeCommand(x, want)
	if err != nil {
		return err
	} else if x.ev.Command == "show" {
		return showCode(x)
	}
	args, rest := cutArguments(x.ev.Content.Text)
	args.level = cmp.Or(args.level, levelNumber(rest))
	kept, err := askedOfCollection(x, args)
	if err != nil {
		return err
	}
	if err := affordText(x, kept); err != nil {
		return err
	}
	switch file, shown := WantsFile(x.ev), shownCode.FindString(x.ev.Content.Text); {
	case shown != "": // a reply that was forwarded or copied
		return goOnFrom(x, codeIn(shown), arguments{}, want)
	case file != nil && !file.Problem.IsZero():
		return unlessOverheard(x.ev, file.Problem)
	case file != nil && vision.IsImage(file.Data):
		return answerPicture(x, file, args, want)
	case file != nil && file.IsMedia():
		return unlessOverheard(x.ev, say.New("read.unreadable_file"))
	case file == nil && kept == "" && bare(x.ev) && !refersToQuoted(x.ev):
		return withoutPuzzle(x, args, want)
	}
	return answerText(x, kept, args, want)
}

// answerText reads a puzzle from the first of these that there is: a text file, the
// kept collection, the quoted message, or the message itself.
func answerText(x *exchange, kept string, args arguments, want intent) (err error) {
	source := x.ev.Content
	var readings []solver.Reading
	switch file := WantsFile(x.ev); {
	case file != nil:
		source.Text = string(file.Data)
		readings, err = readText(source.Text, args)
	case kept != "":
		source.Text = kept
		readings, err = readText(source.Text, args)
	case refersToQuoted(x.ev):
		_, source = x.ev.Quoted.CutCommand()
		readings, args, err = readWithArguments(x.ev.Origin, source, args)
	default:
		readings, args, err = readWithArguments(x.ev.Origin, source, arguments{})
	}
	if kept == "" {
		if err := keepCollection(x, source.Text); err != nil {
			return err
		}
	}
	from := puzzle.Source{Variant: args.variant, Text: source.Text}
	if err != nil {
		return explain(x, err, from, want)
	}
	return answerReadings(x, readings, from, want)
}

// requested returns a new entry for a subject that this message brings.
func requested(x *exchange, s puzzle.Subject, want intent) *entry {
	s.Code = newCode()
	kit, _ := all.Lookup(s.Position.Kind)
	return &entry{Subject: s, Site: x.replies.newSite(), Intent: want, Fast: x.ev.Command == "fast", kit: kit.As(s.Position.Look)}
}

// carryOut does with a new entry what its intent says.
func carryOut(x *exchange, e *entry) (err error) {
	switch e.Intent {
	case toHint:
		err = startHints(x, e)
	case toPlay:
		err = startPlaying(x, e)
	default:
		err = showSolution(x, e)
	}
	if err != nil {
		return err
	}
	return outdateViewers(x, e)
}

// continueDialogue handles a message that answers an earlier reply rather
// than bringing a puzzle: moves in a game, an answer or a correction. Where
// the bot hears only commands, those come after /play and /solve.
func continueDialogue(x *exchange) (done bool, err error) {
	ev := x.ev
	if ev.Content.File != nil || ev.Content.Empty() || refersToQuoted(ev) {
		return false, nil
	}
	if ev.Command == "" || ev.Command == "play" {
		done, err = typedMoves(x)
	}
	if done || err != nil || ev.Command != "" && ev.Command != "solve" {
		return done, err
	}
	if done, err = typedAnswer(x); done || err != nil || bare(ev) && ev.Quoted.Empty() {
		return done, err
	}
	return typedCorrection(x)
}

// withoutPuzzle answers a bare command, which may be aimed at one of the
// bot's own replies or go on from the last one.
func withoutPuzzle(x *exchange, args arguments, want intent) error {
	if x.ev.Command == "" {
		return noPuzzle(x)
	}
	aim, _ := parseTap(x.ev.Quoted.Button)
	switch shown := shownCode.FindString(x.ev.Quoted.Text); {
	case shown != "":
		return goOnFrom(x, codeIn(shown), args, want)
	case aim.op.inGame() && want == toHint:
		return routeGameButton(x, tap{op: opGameHint, code: aim.code})
	case aim.op.inGame() && want == toSolve:
		return routeGameButton(x, tap{op: opGameSolve, code: aim.code})
	case validCode(aim.code) && !aim.op.inGame():
		return goOnFrom(x, aim.code, args, want)
	case want == toHint:
		return bareHint(x)
	}
	return askForPuzzle(x)
}

// goOnFrom does what the person wants with the puzzle of an earlier reply.
func goOnFrom(x *exchange, code string, args arguments, want intent) error {
	e, err := x.records.entry(code)
	if err != nil {
		return err
	}
	if e.Answer == nil && !e.Race {
		return puzzle.Refuse(say.New("chat.unconfirmed"))
	}
	e = e.moved(x.replies.newSite())
	e.Intent, e.Fast = want, x.ev.Command == "fast"
	if args.variant != "" && args.kind == e.kit.Name {
		e.kit.Edits().Vary(&e.Subject, args.variant)
	} else if x.ev.Command == "solve" && e.Answer != nil && !e.Answer.Optimal {
		e.Answer = nil // a full search may do better
	}
	return carryOut(x, e)
}

// overheard reports whether a message is group talk that merely replies to the
// bot, and so deserves no answer unless it holds a puzzle.
func overheard(ev message.Event) bool { return ev.Origin.Group && !ev.Addressed && ev.Command == "" }

func unlessOverheard(ev message.Event, why say.Text) error {
	if overheard(ev) {
		return nil
	}
	return puzzle.Refuse(why)
}
