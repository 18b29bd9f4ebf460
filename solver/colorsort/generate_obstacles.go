package colorsort

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort/internal/obstacle"
	"github.com/unstuck/unstuck/solver/colorsort/internal/search"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// An Obstacle is one of the names that [Obstacles] returns.
type Obstacle string

// Obstacles returns what a generated level can have: "curtain", "clay", "plaster",
// "key", "tag", "ice", "counter", "covered", "short" (tubes of one cell), "sizes",
// "repeats" and "drain", and "mixed" for some barriers that the seed chooses.
func Obstacles() []Obstacle {
	names := make([]Obstacle, 0, len(recipes)+1)
	for _, r := range recipes {
		names = append(names, r.name)
	}
	return append(names, mixed)
}

const mixed Obstacle = "mixed"

// Work is limited in nodes and tries, so that every machine makes the same choices.
const (
	maxDeals   = 256
	placements = 12 // of one obstacle on one deal
	judgeNodes = 1 << 14
	// maxObstacles is more than a level of a game has.
	maxObstacles = 16
)

// GenerateWith is [Generate] for a level with obstacles. Name an obstacle several
// times to get several. One that needs an empty tube uses one of size.Empty, or adds a
// tube if that would leave none free. Under "repeats", size.Colors counts the full
// tubes. GenerateWith also fails if it finds no solvable level, as when the obstacles
// are many and the tubes few.
func GenerateWith(ctx context.Context, size Size, seed uint64, obstacles ...Obstacle) (*Board, error) {
	if len(obstacles) == 0 {
		return Generate(ctx, size, seed)
	}
	w := newWorkshop(ctx, seed)
	chosen, err := w.choose(obstacles, size.Colors)
	if err := cmp.Or(size.check(), err); err != nil {
		return nil, err
	}
	return w.make(size, chosen)
}

// GenerateGraded is [GenerateWith] for the games' usual shape, with as many colours
// as suit the difficulty. Without obstacles it is the Generate of [Kind].
func GenerateGraded(ctx context.Context, seed uint64, d solver.Difficulty, obstacles ...Obstacle) (*Board, error) {
	g, w := gradeOf(d), newWorkshop(ctx, seed)
	chosen, err := w.choose(obstacles, g.colors)
	if err != nil {
		return nil, err
	}
	// Each barrier needs a tube, and some have to be left to play with.
	size := Size{Colors: max(g.colors, len(chosen)+2), Empty: 2, Height: 4}
	for deals := 0; ; deals++ {
		var b *Board
		if len(chosen) == 0 {
			b, err = deal(ctx, size, w.source)
		} else {
			b, err = w.make(size, chosen)
		}
		if err != nil {
			return nil, err
		}
		// Some obstacles make every solution longer or shorter than the grade's.
		const patience = 8
		if len(chosen) > 0 && (deals == patience || size.Colors > g.colors) {
			return b, nil
		}
		res := b.Search(ctx, solver.Options{Memory: 16 << 20})
		if n := len(res.Moves); res.Optimal && g.shortest <= n && n <= g.longest {
			return b, nil
		}
	}
}

// A workshop makes levels by trial and error.
type workshop struct {
	ctx    context.Context
	source *rand.PCG
	draft  Draft
}

func newWorkshop(ctx context.Context, seed uint64) *workshop {
	return &workshop{ctx: ctx, source: rand.NewPCG(seed, 0)}
}

// below returns a random number that is the same on every machine.
func (w *workshop) below(n int) int { return int(w.source.Uint64() % uint64(n)) }

// choose looks up the recipes.
func (w *workshop) choose(names []Obstacle, colors int) (chosen []recipe, err error) {
	if len(names) > maxObstacles {
		return nil, say.Error("sort_generate.too_many_obstacles", "Limit", maxObstacles)
	}
	drain := slices.Contains(names, "drain")
	for _, name := range names {
		switch i := slices.Index(Obstacles(), name); {
		case i < 0:
			var known []say.Text
			for _, name := range Obstacles() {
				known = append(known, say.Verbatim(string(name)))
			}
			return nil, say.Error("sort_generate.unknown_obstacle", "Name", text.Quote(string(name)), "Known", say.Any(known...))
		case drain && (name == "key" || name == "covered"):
			return nil, say.Error("sort_generate.not_with_drain", "Name", name)
		case name != mixed:
			chosen = append(chosen, recipes[i])
		default:
			// One barrier for every four colours, as in the games.
			pool := slices.DeleteFunc(slices.Clone(recipes), func(r recipe) bool { return !r.barrier || drain && r.name == "key" })
			for range min(max(1, (colors+1)/4), len(pool)) {
				i := w.below(len(pool))
				chosen, pool = append(chosen, pool[i]), slices.Delete(pool, i, i+1)
			}
		}
	}
	return chosen, nil
}

// make deals a solvable board, and then places one obstacle after another where it
// leaves the board solvable.
func (w *workshop) make(size Size, chosen []recipe) (*Board, error) {
	for range maxDeals {
		b := w.deal(size, chosen)
		for _, r := range chosen {
			if b != nil && r.place != nil {
				b = w.place(b, r)
			}
		}
		if err := w.ctx.Err(); err != nil {
			return nil, err
		}
		if b != nil {
			return b, nil
		}
	}
	return nil, say.Error("sort_generate.none_found")
}

func (w *workshop) deal(size Size, chosen []recipe) *Board {
	if !slices.ContainsFunc(chosen, func(r recipe) bool { return r.shape != nil }) {
		b, _ := deal(w.ctx, size, w.source) // nil if the time is up
		return b
	}
	w.draft = Draft{Height: size.Height, Tubes: make([]Tube, size.Colors+size.Empty)}
	full, colors := w.draft.Tubes[:size.Colors], colorNames(size.Colors)
	for _, r := range chosen {
		if r.shape != nil {
			r.shape(w, full)
		}
	}
	var cells []byte
	for t := range full {
		color := t
		if w.draft.Repeats {
			color, full[t].Size = t%max(2, size.Colors*2/3), 0
		}
		cells = append(cells, slices.Repeat([]byte{byte(color)}, w.draft.size(t))...)
	}
	search.Shuffle(cells, w.source)
	for t := range full {
		for range w.draft.size(t) {
			full[t].Colors, cells = append(full[t].Colors, colors[cells[0]]), cells[1:]
		}
	}
	return w.accept()
}

func (w *workshop) place(b *Board, r recipe) *Board {
	for range placements {
		w.draft = b.Draft()
		if r.place(w) {
			if next := w.accept(); next != nil {
				return next
			}
		}
	}
	return nil
}

// accept returns the draft's board if it is valid, has all its barriers still up,
// and is found to be solvable but not solved.
func (w *workshop) accept() *Board {
	b, err := New(w.draft)
	if err != nil || b.Solved() {
		return nil
	}
	for t, tube := range w.draft.Tubes {
		if tube.Barrier.Kind != b.barrier(t).Kind {
			return nil
		}
	}
	meter := search.NewMeter(w.ctx, 16<<20)
	meter.Allow(judgeNodes)
	if !obstacle.NewJudge(meter).Solvable(b.obstacleProblem(), nil) {
		return nil
	}
	return b
}
