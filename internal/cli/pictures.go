package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/unstuck/unstuck/internal/draw"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/solver"
)

// draw writes the pictures that the flags ask for.
func (b *batch) draw(t task, res solver.Result) error {
	var errs []error
	kit, opts := all.Of(t.puzzle).As(t.look), draw.Options{Look: t.look}
	if b.PNG != "" {
		sheets, err := draw.Sheet(kit, t.puzzle, res, opts)
		errs = append(errs, err, b.save(b.PNG, sheets...))
	}
	if b.GIF != "" {
		moves := res.Moves
		if len(res.Solutions) > 0 {
			moves = res.Solutions[:1]
		}
		animation, err := draw.Animation(kit, t.puzzle, moves, opts)
		if err == nil {
			err = b.save(b.GIF, animation)
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// save numbers path by the puzzle, if there are several, and then by the page,
// from the second on. It announces each name that the user did not type.
func (b *batch) save(path string, pages ...[]byte) error {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension)
	if b.several {
		stem += fmt.Sprint("-", b.number)
	}
	for i, page := range pages {
		name := stem + extension
		if i > 0 {
			name = fmt.Sprint(stem, "-", i+1, extension)
		}
		if err := keepInputs(b.Files, name); err != nil {
			return err
		}
		if err := os.WriteFile(name, page, 0o666); err != nil {
			return fmt.Errorf("cannot write %s: %w", name, withoutPath(err))
		}
		if name != path {
			b.con.say("Wrote %s.", name)
		}
	}
	return nil
}

// keepInputs refuses to draw over a puzzle or a screenshot that is being solved.
func keepInputs(inputs []string, outputs ...string) error {
	for _, output := range outputs {
		existing, err := os.Stat(output)
		for i := 0; err == nil && i < len(inputs); i++ {
			if info, err := os.Stat(inputs[i]); err == nil && os.SameFile(info, existing) {
				return fmt.Errorf("%s is also an input: give the picture another name", output)
			}
		}
	}
	return nil
}
