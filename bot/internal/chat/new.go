package chat

import (
	"math/rand/v2"
	"strings"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// newPuzzle answers /new.
func newPuzzle(x *exchange) error {
	kit, difficulty := all.Kits()[0], solver.Medium
	notes := map[solver.Difficulty]say.Text{solver.Easy: say.New("new.easy"), solver.Medium: say.New("new.medium"), solver.Hard: say.New("new.hard")}
	var name []string
	for word := range strings.FieldsSeq(strings.ToLower(x.ev.Content.Text)) {
		if _, ok := notes[solver.Difficulty(word)]; ok {
			difficulty = solver.Difficulty(word)
		} else {
			name = append(name, word)
		}
	}
	args, rest := cutArguments(strings.Join(name, " "))
	if args.kind != "" {
		kit, _ = all.Lookup(args.kind)
	}
	if kit.Generate == nil || rest != "" || args.level != 0 {
		return puzzle.Refuse(say.New("new.usage", "Kinds", strings.Join(generatedKinds(), ", ")))
	}
	p, err := x.engine.Generate(x.ctx, kit.Kind, rand.Uint64(), difficulty)
	if err != nil {
		return err
	}
	if p == nil {
		return puzzle.Refuse(say.New("new.too_slow"))
	}
	e := newEntry(p, x.replies.newSite())
	e.Intent, e.Notes = toPlay, []say.Text{notes[difficulty]}
	if args.variant != "" {
		kit.Edits().Vary(&e.Subject, args.variant)
	}
	return startPlaying(x, e)
}

func generatedKinds() []string {
	var names []string
	for _, kit := range all.Kits() {
		if kit.Generate != nil {
			names = append(names, kit.Name)
		}
	}
	return names
}
