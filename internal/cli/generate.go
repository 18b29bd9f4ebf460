package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/solver"
)

type generateCmd struct {
	Kind       kindName           `default:"${default}" help:"The kind of puzzle."`
	Seed       *uint64            `placeholder:"N" help:"The same seed gives the same puzzle on every machine (default: a random one)."`
	Difficulty *solver.Difficulty `enum:"easy,medium,hard" placeholder:"easy|medium|hard" help:"Grade the puzzle by its shortest solution (default: medium, or the sizes below)."`
	Colors     *int               `aliases:"colours" placeholder:"12" help:"Colours of a board of tubes."`
	Empty      *int               `placeholder:"2" help:"Its empty tubes."`
	Height     *int               `placeholder:"4" help:"Cells in each tube."`
	Obstacles  []string           `placeholder:"NAME" help:"Obstacles to add, a name for each: ${obstacles}."`
	Budget     time.Duration      `placeholder:"TIME" help:"Give up after this long, such as 10s (default: no limit)."`
}

func (c *generateCmd) Validate() error {
	sized := c.Colors != nil || c.Empty != nil || c.Height != nil
	switch kit, known := all.Lookup(string(c.Kind)); {
	case known && kit.Generate == nil:
		return fmt.Errorf("there is no generator for %s", kit.Name)
	case sized && known && kit.Deal == nil:
		return fmt.Errorf("--colors, --empty and --height are for boards of tubes: use --difficulty for %s", kit.Name)
	case len(c.Obstacles) > 0 && known && len(kit.Obstacles) == 0:
		return fmt.Errorf("%s has no obstacles", kit.Name)
	case sized && c.Difficulty != nil:
		return errors.New("--difficulty chooses the size, so it cannot go with --colors, --empty or --height")
	}
	return checkBudget(c.Budget)
}

func (c *generateCmd) Run(ctx context.Context, con *console) error {
	const typeable = 1_000_000_000
	seed := valueOr(c.Seed, rand.Uint64N(typeable))
	if c.Budget > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.Budget)
		defer cancel()
	}
	p, err := c.generate(ctx, seed)
	switch {
	case err != nil && ctx.Err() != nil:
		con.say("Found no solvable puzzle in %s.", c.Budget)
		return exitGaveUp
	case err != nil:
		con.fail("", err)
		return exitUsage
	case c.Seed == nil:
		con.say("--seed %d makes this puzzle again.", seed)
	}
	_, err = fmt.Fprintln(con.out, p)
	return err
}

func (c *generateCmd) generate(ctx context.Context, seed uint64) (solver.Puzzle, error) {
	kit, _ := all.Lookup(string(c.Kind))
	if kit.Deal == nil {
		return kit.Generate(ctx, seed, valueOr(c.Difficulty, solver.Medium))
	}
	order := puzzle.Order{
		Seed: seed, Difficulty: valueOr(c.Difficulty, ""),
		Colors: valueOr(c.Colors, 12), Empty: valueOr(c.Empty, 2), Height: valueOr(c.Height, 4),
	}
	for _, typed := range c.Obstacles {
		word, _ := kit.Obstacle(strings.TrimSpace(typed))
		order.Obstacles = append(order.Obstacles, cmp.Or(word, typed)) // the generator lists what it knows
	}
	return kit.Deal(ctx, order)
}

func valueOr[T any](flag *T, fallback T) T {
	if flag == nil {
		return fallback
	}
	return *flag
}
