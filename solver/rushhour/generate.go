package rushhour

import (
	"context"
	_ "embed"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/solver"
)

const (
	exitRow = 2
	// carNames leaves out O and X, which mean something else in a grid.
	carNames = "ABCDEFGHIJKLMNPQRS"
	// clusterStates turns down boards with more positions, which take long to
	// measure and are seldom hard.
	clusterStates = 3000
	// patience is how many changes in a row may fail before a climb starts afresh.
	patience = 600
	// wanderings is how many changes are tried on a board from the stock.
	wanderings = 400
	hardMoves  = 30
)

// stock holds hard boards that climb found, one a line. Each took seconds,
// which is too long for a player to wait.
//
//go:embed stock.txt
var stock string

// dice draws from PCG alone, whose output is fixed across Go releases.
type dice struct{ *rand.PCG }

func newDice(seed uint64) dice { return dice{rand.NewPCG(seed, 0x72757368)} }

func (d dice) roll(n int) int { return int(d.Uint64() % uint64(n)) }

// generate makes a 6 by 6 board whose shortest solution has 6 to 10 moves if it
// is easy, 14 to 22 if medium, and 30 or more if hard.
func generate(ctx context.Context, seed uint64, d solver.Difficulty) (solver.Puzzle, error) {
	rng := newDice(seed)
	var b *Board
	switch d {
	case solver.Easy:
		b = climb(ctx, rng, 6+rng.roll(4), 10)
	case solver.Hard:
		boards := strings.Fields(stock)
		from, err := Parse(boards[rng.roll(len(boards))])
		if err != nil {
			return nil, err
		}
		b = wander(ctx, rng, from)
	default:
		b = climb(ctx, rng, 14+rng.roll(4), 22)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if rng.roll(2) == 0 {
		b.flip()
	}
	b.rename()
	return b, nil
}

// hardest returns the position of b's cars that needs the most moves, up to a
// ceiling, and that number. It is -1 if b is unsolvable or too costly to tell.
func hardest(ctx context.Context, t *table, b *Board, ceiling int) (*Board, int) {
	sp := newSpace(b)
	farthest, _ := sp.measure(ctx, t, clusterStates)
	if farthest < 0 {
		return nil, -1
	}
	n := t.nodes[farthest]
	for int(n.moves) > ceiling {
		n = t.nodes[n.parent]
	}
	return sp.boardAt(b, n.state), int(n.moves)
}

// climb returns a board that needs least to most moves, or nil if ctx ends.
// Random boards are nearly all trivial, so it changes a car or two at a time,
// and keeps each change that does not make the board easier.
func climb(ctx context.Context, rng dice, least, most int) *Board {
	t := newTable(2 * clusterStates)
	for ctx.Err() == nil {
		b := &Board{width: listSize, height: listSize, cars: []Car{{Name: "X", Row: exitRow, Length: minCar}}}
		for range min(least, 10) {
			b.addCar(rng)
		}
		for record, failures := 0, 0; failures < patience && ctx.Err() == nil; failures++ {
			changed, moves := hardest(ctx, t, b.mutated(rng), most)
			if moves >= least {
				return changed
			}
			if moves > record {
				failures = 0
			}
			if moves >= record {
				b, record = changed, moves
			}
		}
	}
	return nil
}

// wander makes a new hard board from b, by keeping each change that leaves it hard.
func wander(ctx context.Context, rng dice, b *Board) *Board {
	t := newTable(2 * clusterStates)
	for i := 0; i < wanderings && ctx.Err() == nil; i++ {
		if changed, moves := hardest(ctx, t, b.mutated(rng), unreached); moves >= hardMoves {
			b = changed
		}
	}
	// Few changes pass, so it also starts from any of the hardest positions.
	sp := newSpace(b)
	farthest, _ := sp.measure(ctx, t, clusterStates)
	if farthest < 0 {
		return b
	}
	least := max(hardMoves, t.nodes[farthest].moves-2)
	starts := slices.DeleteFunc(t.nodes, func(n node) bool { return n.moves < least })
	return sp.boardAt(b, starts[rng.roll(len(starts))].state)
}

// mutated returns b with up to two cars taken away and up to two added.
func (b *Board) mutated(rng dice) *Board {
	changed := *b
	changed.cars = slices.Clone(b.cars)
	removed := rng.roll(3)
	for range min(removed, len(b.cars)-1) {
		i := 1 + rng.roll(len(changed.cars)-1)
		changed.cars = slices.Delete(changed.cars, i, i+1)
	}
	for range max(1, removed+rng.roll(2)) {
		changed.addCar(rng)
	}
	return &changed
}

// addCar adds a car at a random free place, if it soon finds one.
func (b *Board) addCar(rng dice) {
	var taken uint64
	for _, c := range b.cars {
		taken |= c.bits()
	}
	for range 50 {
		c := Car{Length: minCar + rng.roll(4)/3, Vertical: rng.roll(2) == 0}
		along, across := rng.roll(listSize-c.Length+1), rng.roll(listSize)
		c.Row, c.Col = pick(c.Vertical, along, across), pick(c.Vertical, across, along)
		if taken&c.bits() == 0 && (c.Vertical || c.Row != exitRow) {
			b.cars = append(b.cars, c)
			return
		}
	}
}

func (c Car) bits() (squares uint64) {
	for i := range c.Length {
		squares |= bit(c.square(i))
	}
	return squares
}

// flip swaps the top and the bottom.
func (b *Board) flip() {
	for i, c := range b.cars {
		last, _ := c.square(c.Length - 1)
		b.cars[i].Row = b.height - 1 - last
	}
}

// rename gives the cars letters in reading order.
func (b *Board) rename() {
	others := b.cars[1:]
	slices.SortFunc(others, func(x, y Car) int { return (x.Row-y.Row)*maxSize + x.Col - y.Col })
	for i := range others {
		others[i].Name = carNames[i : i+1]
	}
}
