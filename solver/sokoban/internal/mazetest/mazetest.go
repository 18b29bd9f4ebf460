// Package mazetest gives tests random mazes, and the truth about them.
package mazetest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
)

// Memory is plenty for any maze that Random makes.
const Memory = 64 << 20

// Unsolvable is the distance of a position that has no solution.
const Unsolvable = -1

// Meter returns a meter that never stops.
func Meter() *maze.Meter { return maze.NewMeter(context.Background()) }

// Random makes a cramped maze with up to six boxes. They are pulled off their
// goals, so that it is solvable, but in one maze in four one is then displaced.
func Random(seed uint64) *maze.Maze {
	rng := rand.New(rand.NewPCG(seed, 0))
	for {
		if m := scramble(rng); m != nil && !m.Start.Boxes.Within(m.Goals) {
			return m
		}
	}
}

func scramble(rng *rand.Rand) *maze.Maze {
	width, height, boxes := 4+rng.IntN(3), 4+rng.IntN(2), 2+rng.IntN(5)
	floor, goals := make(maze.Set, height+2), make(maze.Set, height+2)
	var cells []maze.Cell
	for _, i := range rng.Perm(width * height)[:min(width*height-rng.IntN(5), 26-boxes)] {
		cells = append(cells, maze.Cell((1+i/width)*maze.Stride+1+i%width))
		floor.Add(cells[len(cells)-1])
	}
	for _, c := range cells[:boxes] {
		goals.Add(c)
	}
	p := maze.Position{Boxes: goals.Clone(), Pusher: cells[boxes]}
	for range 300 {
		step := maze.Dir(rng.IntN(4)).Step()
		if to := p.Pusher + step; floor.Has(to) && !p.Boxes.Has(to) {
			if p.Boxes.Has(p.Pusher-step) && rng.IntN(2) == 0 {
				p.Boxes.Move(p.Pusher-step, p.Pusher)
			}
			p.Pusher = to
		}
	}
	if to := cells[rng.IntN(len(cells))]; rng.IntN(4) == 0 && to != p.Pusher && !p.Boxes.Has(to) {
		p.Boxes.Move(p.Boxes.First(), to)
	}
	return maze.New(floor, goals, p, maze.None)
}

// Symmetric makes a small maze, solvable or not, whose floor, goals and boxes
// share a mirror or a rotation. The pusher's area may break the symmetry.
func Symmetric(seed uint64) *maze.Maze {
	rng := rand.New(rand.NewPCG(seed, 0))
	for {
		if m := ornament(rng); m != nil && !m.Start.Boxes.Within(m.Goals) && m.Goals.Len()*len(m.Cells) <= 84 {
			return m
		}
	}
}

func ornament(rng *rand.Rand) *maze.Maze {
	side := 5 + rng.IntN(2)
	turn := []func(x, y int) (int, int){
		func(x, y int) (int, int) { return side - 1 - x, y },
		func(x, y int) (int, int) { return x, side - 1 - y },
		func(x, y int) (int, int) { return side - 1 - x, side - 1 - y },
		func(x, y int) (int, int) { return y, x },
		func(x, y int) (int, int) { return side - 1 - y, x },
	}[rng.IntN(5)]
	// The maze lies off the diagonal, so that a transposition has to shift it.
	cell := func(x, y int) maze.Cell { return maze.Cell((1+y)*maze.Stride + 2 + x) }
	scatter := func(seeds, margin int) maze.Set {
		s := make(maze.Set, side+2)
		for range seeds {
			for x, y := margin+rng.IntN(side-2*margin), margin+rng.IntN(side-2*margin); !s.Has(cell(x, y)); x, y = turn(x, y) {
				s.Add(cell(x, y))
			}
		}
		return s
	}
	n := 1 + rng.IntN(2)
	walls, goals, boxes, floor := scatter(2+rng.IntN(3), 0), scatter(n, 0), scatter(n, 1), scatter(0, 0)
	for i := range side * side {
		floor.Add(cell(i%side, i/side))
	}
	pusher := cell(rng.IntN(side), rng.IntN(side))
	if goals.Len() != boxes.Len() || walls.Has(pusher) || boxes.Has(pusher) {
		return nil
	}
	return maze.New(floor.Minus(floor, walls), goals, maze.Position{Boxes: boxes, Pusher: pusher}, maze.None)
}

// Format draws a position for a failure message.
func Format(m *maze.Maze, p maze.Position) string {
	var out strings.Builder
	for y := range m.Floor {
		out.WriteByte('\n')
		for x := range 9 {
			c, symbols := maze.Cell(y*maze.Stride+x), " $@"
			if m.Goals.Has(c) {
				symbols = ".*+"
			}
			switch {
			case !m.Floor.Has(c):
				out.WriteByte('#')
			case p.Boxes.Has(c):
				out.WriteByte(symbols[1])
			case p.Pusher == c:
				out.WriteByte(symbols[2])
			default:
				out.WriteByte(symbols[0])
			}
		}
	}
	return out.String()
}

// A State is a position that pushes can reach.
type State struct {
	maze.Position
	// Moved is where the push that first led here left its box.
	Moved maze.Cell
	// Next gives the state after each legal push.
	Next map[maze.Push]*State
	// Distance is the fewest pushes that solve it, or Unsolvable.
	Distance int
	previous []*State
}

// Explore lists every state of m, the start first, with no pruning at all.
func Explore(m *maze.Maze) []*State {
	b, seen := m.NewBoard(), map[[8]uint64]*State{}
	var states, solved []*State
	visit := func(p maze.Position, moved maze.Cell) *State {
		b.Load(p)
		key := [8]uint64{7: uint64(b.Reach.First())}
		copy(key[:7], p.Boxes)
		if seen[key] == nil {
			seen[key] = &State{Position: p, Moved: moved, Next: map[maze.Push]*State{}, Distance: Unsolvable}
			states = append(states, seen[key])
		}
		return seen[key]
	}
	visit(m.Start, maze.None)
	for i := 0; i < len(states); i++ {
		s := states[i]
		if s.Boxes.Within(m.Goals) {
			s.Distance, solved = 0, append(solved, s)
		}
		b.Load(s.Position)
		for _, push := range b.Pushes(nil, &maze.Sides{m.Floor, m.Floor, m.Floor, m.Floor}) {
			p := s.Clone()
			p.Play(push)
			next := visit(p, push.To())
			s.Next[push], next.previous = next, append(next.previous, s)
		}
	}
	for i := 0; i < len(solved); i++ {
		for _, s := range solved[i].previous {
			if s.Distance == Unsolvable {
				s.Distance, solved = solved[i].Distance+1, append(solved, s)
			}
		}
	}
	return states
}

// Check returns an error unless pushes lead from start to a solved state.
func Check(start *State, pushes []maze.Push) error {
	s := start
	for i, push := range pushes {
		if s = s.Next[push]; s == nil {
			return fmt.Errorf("push %d of %v is illegal", i+1, pushes)
		}
	}
	if s.Distance != 0 {
		return fmt.Errorf("%v is no solution", pushes)
	}
	return nil
}
