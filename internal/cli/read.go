package cli

import (
	"errors"
	"fmt"

	"github.com/unstuck/unstuck/internal/screenshot"
	"github.com/unstuck/unstuck/solver/colorsort"
)

type readCmd struct {
	Image string `arg:"" help:"A PNG, JPEG or WebP file, or - for standard input."`
}

func (c *readCmd) Run(con *console) error {
	data, err := con.load(c.Image)
	if err == nil && !screenshot.IsImage(data) {
		err = errors.New("this is not a PNG, JPEG or WebP image")
	}
	var r screenshot.Reading
	if err == nil {
		r, err = screenshot.Read(data)
	}
	if err != nil {
		con.fail(c.Image, err)
		return exitInvalid
	}
	// Standard output holds only tubes, for tools that know no rules line.
	tubes := r.Draft
	tubes.Rules = ""
	if _, err := fmt.Fprintln(con.out, tubes); err != nil {
		return err
	}
	if r.Draft.Rules == colorsort.Ball {
		con.say("rules: ball")
	} else {
		con.say("rules: water")
	}
	if r.Board == nil {
		con.say("%s", doubtOf(r))
		return exitInvalid
	}
	return nil
}
