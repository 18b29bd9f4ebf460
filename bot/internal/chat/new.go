package chat

import (
	"cmp"
	"math/rand/v2"
	"strings"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// An order says what puzzle of a kind to make.
type order struct {
	Difficulty solver.Difficulty `json:"difficulty,omitempty"`
	// Obstacles are words of the kit's.
	Obstacles []string `json:"obstacles,omitempty"`
	// Variant is a word for the kind's editor, such as "ball".
	Variant string `json:"variant,omitempty"`
}

// note says what was made.
func (o order) note() say.Text {
	switch o.Difficulty {
	case solver.Easy:
		return say.New("new.easy")
	case solver.Hard:
		return say.New("new.hard")
	}
	return say.New("new.medium")
}

// newPuzzle answers /new.
func newPuzzle(x *exchange) error {
	var o order
	var name []string
	for word := range strings.FieldsSeq(strings.ToLower(x.ev.Content.Text)) {
		if d := difficultyNamed(word); d != "" {
			o.Difficulty = d
		} else if obstacle, ok := anyObstacle(word); ok {
			o.Obstacles = append(o.Obstacles, obstacle)
		} else {
			name = append(name, word)
		}
	}
	kit, variant, ok := generatedKit(strings.Join(name, " "))
	if !ok {
		return puzzle.Refuse(say.New("new.usage", "Kinds", strings.Join(generatedKinds(), ", "), "Obstacles", obstacleNames()))
	}
	o.Variant = variant
	if len(o.Obstacles) > 0 && len(kit.Obstacles) == 0 {
		return puzzle.Refuse(say.New("new.no_obstacles", "Kind", kit.Label()))
	}
	return playNew(x, kit, o)
}

// difficultyNamed returns the difficulty that word names in any language, or nothing.
func difficultyNamed(word string) solver.Difficulty {
	switch {
	case puzzle.Echoes(word, say.New("new.word_easy")):
		return solver.Easy
	case puzzle.Echoes(word, say.New("new.word_medium")):
		return solver.Medium
	case puzzle.Echoes(word, say.New("new.word_hard")):
		return solver.Hard
	}
	return ""
}

func obstacleNames() say.Text {
	var names []say.Text
	for _, kit := range all.Kits() {
		for _, word := range kit.Obstacles {
			names = append(names, kit.ObstacleNames[word])
		}
	}
	return say.Join(", ", names...)
}

func anyObstacle(typed string) (word string, ok bool) {
	for _, kit := range all.Kits() {
		if word, ok := kit.Obstacle(typed); ok {
			return word, true
		}
	}
	return "", false
}

func playNew(x *exchange, kit *puzzle.Kit, o order) error {
	p, err := generate(x, kit, o, rand.Uint64())
	if err != nil {
		return err
	}
	e := newEntry(p, x.replies.newSite())
	e.Intent, e.Order, e.Notes = toPlay, o, []say.Text{o.note()}
	if o.Variant != "" {
		kit.Edits().Vary(&e.Subject, o.Variant)
	}
	return startPlaying(x, e)
}

// playAnother answers the button under a won game.
func playAnother(x *exchange, won *game) error {
	if _, err := x.replies.ownSite(); err != nil {
		return err
	}
	if won.kit.Generate == nil {
		return puzzle.ErrExpired
	}
	return playNew(x, won.kit, won.Order)
}

func generate(x *exchange, kit *puzzle.Kit, o order, seed uint64) (solver.Puzzle, error) {
	p, err := x.engine.Generate(x.ctx, kit.With(o.Obstacles...), seed, cmp.Or(o.Difficulty, solver.Medium))
	if p == nil && err == nil {
		return nil, puzzle.Refuse(say.New("new.too_slow"))
	}
	return p, err
}

// generatedKit returns the kit that words name, or the default for none, if that
// can make puzzles.
func generatedKit(words string) (kit *puzzle.Kit, variant string, ok bool) {
	for _, kit := range all.Kits() {
		if puzzle.Echoes(words, kit.Label()) {
			return kit, "", kit.Generate != nil
		}
	}
	kit = all.Default()
	args, rest := cutArguments(words)
	if args.kind != "" {
		kit, _ = all.Lookup(args.kind)
	}
	return kit, args.variant, kit.Generate != nil && strings.TrimSpace(rest) == "" && args.level == 0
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
