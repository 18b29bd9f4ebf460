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
		if copy(key[:7], p.Boxes); seen[key] == nil {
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
