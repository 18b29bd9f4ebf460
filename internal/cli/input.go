package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/detect"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver"
)

const stdinName = "-"

// A kindName is a flag that takes any title or alias of a kind, and holds its Name.
type kindName string

func (k *kindName) UnmarshalText(text []byte) error {
	kit, ok := all.Lookup(string(text))
	if !ok {
		var names []string
		for _, kit := range all.Kits() {
			names = append(names, kit.Name)
		}
		return fmt.Errorf("%q is none of %s", text, strings.Join(names, ", "))
	}
	*k = kindName(kit.Name)
	return nil
}

// inputFlags say how to read a puzzle.
type inputFlags struct {
	Kind  kindName `placeholder:"KIND" help:"${kinds} (default: detect it)."`
	Rules *string  `enum:"water,ball" placeholder:"water|ball" help:"Whether a move between tubes pours a run or carries one ball (default: what the input shows, else water)."`
	Level string   `placeholder:"N|TITLE" help:"The level to take from a collection."`
}

// A source is one puzzle that is yet to be read: a file, or a level of one.
type source struct {
	// name is empty for all of standard input.
	name string
	data []byte
	err  error
}

// A task is a puzzle as read.
type task struct {
	puzzle solver.Puzzle
	notes  []string
	look   puzzle.Look
}

// load returns a file's bytes up to one past its limit, which is enough for
// its reader to refuse it.
func (c *console) load(path string) (data []byte, err error) {
	f := c.in
	if path != stdinName {
		if f, err = os.Open(path); err != nil {
			return nil, withoutPath(err)
		}
		defer f.Close()
	}
	in := bufio.NewReader(f)
	limit := int64(detect.MaxBytes)
	if !isTerminal(f) { // where peeking would use up the typist's Ctrl-D
		if head, _ := in.Peek(12); vision.IsImage(head) {
			limit = vision.MaxBytes
		}
	}
	data, err = io.ReadAll(io.LimitReader(in, limit+1))
	return data, withoutPath(err)
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// sources returns the file's puzzle, or the chosen levels of a collection.
func (f inputFlags) sources(con *console, path string) []source {
	whole := source{name: path}
	if path == stdinName {
		whole.name = ""
	}
	if whole.data, whole.err = con.load(path); whole.err != nil {
		return []source{whole}
	}
	var levels []solver.Level
	if kit, _ := all.Lookup(string(f.Kind)); !vision.IsImage(whole.data) && (kit == nil || kit.Split != nil) {
		levels = all.Levels(string(whole.data))
	}
	if len(levels) == 0 {
		if f.Level != "" && f.Level != "1" {
			whole.err = fmt.Errorf("there is no level %q: this is not a collection", f.Level)
		}
		return []source{whole}
	}
	each := make([]source, len(levels))
	for i, level := range levels {
		name := strings.TrimSpace(fmt.Sprintf("%s level %d", whole.name, i+1))
		if level.Title != "" && level.Title != strconv.Itoa(i+1) {
			name += fmt.Sprintf(" (%.60s)", level.Title)
		}
		each[i] = source{name: name, data: []byte(level.Text)}
	}
	if f.Level == "" {
		return each
	}
	i := slices.IndexFunc(levels, func(l solver.Level) bool { return strings.EqualFold(l.Title, f.Level) })
	if n, err := strconv.Atoi(f.Level); err == nil && n >= 1 && n <= len(levels) {
		i = n - 1
	}
	if i < 0 {
		whole.err = fmt.Errorf("there is no level %q: give a title, or a number from 1 to %d", f.Level, len(levels))
		return []source{whole}
	}
	return each[i : i+1]
}

func (f inputFlags) read(ctx context.Context, s source) (t task, err error) {
	switch {
	case s.err != nil:
		return task{}, s.err
	case vision.IsImage(s.data):
		t, err = f.readPicture(ctx, s.data)
	default:
		t, err = f.readText(string(s.data))
	}
	if withRules := all.Of(t.puzzle).Terminal.WithRules; withRules != nil && f.Rules != nil {
		t.puzzle, err = withRules(t.puzzle, *f.Rules)
	}
	return t, err
}

func (f inputFlags) readText(text string) (task, error) {
	readings, err := all.Read(text, string(f.Kind))
	if errors.Is(err, detect.ErrNoPuzzle) {
		// Most input here is meant as the default kind, so its faults may help.
		usual := all.Default()
		if _, asUsual := all.Read(text, usual.Name); asUsual != nil && !errors.Is(asUsual, detect.ErrNoPuzzle) {
			err = fmt.Errorf("%w. Name its kind with --kind, or if it is %s:\n%w", err, strings.ToLower(usual.Title), asUsual)
		}
	}
	if err != nil {
		return task{}, err
	}
	return f.settle(readings)
}
