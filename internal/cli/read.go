package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
)

type readCmd struct {
	Image string `arg:"" help:"A PNG, JPEG or WebP file, or - for standard input."`
}

func (c *readCmd) Run(ctx context.Context, con *console) error {
	data, err := con.load(c.Image)
	if err == nil && !vision.IsImage(data) {
		err = errors.New("this is not a PNG, JPEG or WebP image")
	}
	var seen puzzle.Sighting
	if err == nil {
		seen, err = sight(ctx, data, "")
	}
	if err != nil {
		con.fail(c.Image, err)
		return exitInvalid
	}
	if _, err := fmt.Fprintln(con.out, cmp.Or(seen.Printed, seen.Text)); err != nil {
		return err
	}
	if seen.Aside != "" {
		con.say("%s", seen.Aside)
	}
	if !seen.Sure() {
		con.say("%s", doubtOf(seen))
		return exitInvalid
	}
	for _, q := range seen.Questions {
		con.say("%s", q.Ask)
	}
	return nil
}

// sight looks in a picture for a puzzle of one kind, or of any.
func sight(ctx context.Context, file []byte, kind kindName) (puzzle.Sighting, error) {
	kit, named := all.Lookup(string(kind))
	switch {
	case !named:
		return puzzle.ReadPicture(ctx, file, all.PictureReaders()...)
	case kit.ReadPicture == nil:
		return puzzle.Sighting{}, fmt.Errorf("this kind cannot be read from a picture: give the %s puzzle as text", kind)
	}
	return puzzle.ReadPicture(ctx, file, kit.ReadPicture)
}

func (f inputFlags) readPicture(ctx context.Context, file []byte) (task, error) {
	seen, err := sight(ctx, file, f.Kind)
	if err != nil {
		return task{}, err
	}
	if !seen.Sure() {
		return task{}, fmt.Errorf("the picture is unclear: run 'unstuck read' on it, correct the output and solve that\n%s", doubtOf(seen))
	}
	for _, q := range seen.Questions {
		if q.Topic == puzzle.AskRules && f.Rules == nil {
			return task{}, errors.New("the picture does not show whether a move takes one piece or a run: add --rules ball or --rules water")
		}
	}
	kit, _ := all.Lookup(seen.Kind)
	p, err := kit.Parse(seen.Text)
	return task{puzzle: p, notes: []string{seen.Summary.String()}, look: seen.Look()}, err
}

// doubtOf says why a sighting is unsure, and what to check.
func doubtOf(seen puzzle.Sighting) say.Text {
	lines := []say.Text{seen.Retake}
	for _, doubt := range seen.Doubts {
		lines = append(lines, doubt.Why, doubt.Check)
	}
	return say.Join("\n", lines...)
}
