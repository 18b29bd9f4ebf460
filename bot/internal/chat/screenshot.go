package chat

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
)

// readOnce is readPicture, unless an earlier try at the event has read the upload.
func readOnce(x *exchange, upload *message.Upload) (seen puzzle.Sighting, err error) {
	if upload.Seen != nil {
		err = json.Unmarshal(upload.Seen, &seen)
		return seen, err
	}
	if seen, err = readPicture(x, upload.Data); err == nil {
		upload.Seen, err = json.Marshal(seen)
	}
	return seen, err
}

// readPicture finds any kit's puzzle in a picture.
func readPicture(x *exchange, file []byte) (puzzle.Sighting, error) {
	ctx, done, err := admitReading(x, file)
	if err != nil {
		return puzzle.Sighting{}, err
	}
	defer done()
	seen, err := puzzle.ReadPicture(ctx, file, all.PictureReaders()...)
	switch {
	case err == nil || ctx.Err() != nil:
		return seen, context.Cause(ctx)
	case errors.Is(err, puzzle.ErrNotMine):
		return seen, puzzle.Refuse(say.New("sighting.no_puzzle"))
	}
	return seen, puzzle.Refuse(say.New("sighting.unreadable", "Why", err))
}

// answerPicture treats the board in a picture like a typed one, unless there is
// doubt about it.
func answerPicture(x *exchange, upload *message.Upload, args arguments, want intent) error {
	seen, err := readOnce(x, upload)
	if refusal, ok := errors.AsType[*puzzle.Refusal](err); ok {
		return unlessOverheard(x.ev, refusal.Why)
	} else if err != nil {
		return err
	}
	if !seen.Retake.IsZero() {
		return askForRetake(x, seen, args, want)
	}
	e, err := sighted(x, seen, args, want)
	if err != nil {
		return err
	}
	return reviewOrCarryOut(x, e)
}

// sighted returns a new entry for the board in a picture.
func sighted(x *exchange, seen puzzle.Sighting, args arguments, want intent) (*entry, error) {
	position := puzzle.Position{Kind: seen.Kind, Text: seen.Text, Look: seen.Look()}
	e := requested(x, puzzle.Subject{Position: position, Photographed: true, Questions: seen.Questions}, want)
	_, e.Puzzle, _ = restore(position)
	if !seen.Sure() {
		e.Draft = seen.Draft
	}
	e.Doubts = slices.DeleteFunc(slices.Clone(seen.Doubts), func(d puzzle.Doubt) bool { return askedAbout(d, seen.Questions) })
	return e, prepare(x, e, puzzle.Source{Variant: args.variant})
}

// askedAbout reports whether the questions' answers will settle a doubt.
func askedAbout(doubt puzzle.Doubt, questions []puzzle.Question) bool {
	for _, at := range doubt.Spots {
		asks := func(q puzzle.Question) bool { return q.Topic == puzzle.AskObstacle && q.Part == at.Part }
		if at.Cell != puzzle.WholePart || !slices.ContainsFunc(questions, asks) {
			return false
		}
	}
	return len(doubt.Spots) > 0
}

// askForRetake says why a picture will not do. What it does show can still be
// completed by hand, but is never solved as it stands.
func askForRetake(x *exchange, seen puzzle.Sighting, args arguments, want intent) error {
	s := x.replies.newScreen().add(message.Bold, say.New("sighting.retake")).add(message.Plain, seen.Retake.Sentence())
	if seen.Text == "" {
		x.replies.post(x.replies.newSite(), s)
		return nil
	}
	e, err := sighted(x, seen, args, want)
	if err != nil {
		return err
	}
	e.Doubts = append(e.Doubts, puzzle.Doubt{Why: seen.Retake})
	if _, drawable := reviewPage(e); drawable && e.kit.Drafter != nil {
		s.add(message.Plain, say.New("sighting.or_complete")).row(fixButtons(x, e)...)
	}
	s.row(deleteButtons(e)...)
	return postDraft(x, e, s)
}
