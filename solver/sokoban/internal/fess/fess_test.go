package fess

import (
	"maps"
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/solver/sokoban/internal/exact"
	"github.com/unstuck/unstuck/solver/sokoban/internal/maze"
	"github.com/unstuck/unstuck/solver/sokoban/internal/mazetest"
	"github.com/unstuck/unstuck/solver/sokoban/internal/prune"
)

func newSearch(m *maze.Maze, n int) *Search {
	meter := mazetest.Meter()
	return New(m, meter, prune.New(m, meter, mazetest.Memory), n, mazetest.Memory)
}

// Short turns make the searches pause, and meet each other and the exact one, often.
func TestEveryStyleGivesTrueAnswers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, meter := mazetest.Random(rapid.Uint64().Draw(t, "seed")), mazetest.Meter()
		start, proof := mazetest.Explore(m)[0], exact.New(m, meter, prune.New(m, meter, mazetest.Memory), mazetest.Memory)
		proof.Run(maze.Work(rapid.IntRange(0, 20_000).Draw(t, "atlas")))
		turn := maze.Work(1) << rapid.IntRange(10, 24).Draw(t, "turn")
		searches, atlases := []*Search{}, []Atlas{proof}
		for n := range Searches {
			searches = append(searches, newSearch(m, n))
			atlases = append(atlases, searches[n])
		}
		solved := 0
		check := func(pushes []maze.Push, ok bool) {
			if err := mazetest.Check(start, pushes); ok && err != nil {
				t.Fatal(err)
			} else if ok {
				solved++
			}
		}
		for i := 0; searches[0].next < 5*Searches; i++ {
			s := searches[i%Searches]
			check(s.Run(turn))
			check(s.Meet(atlases))
			if s.Refuted() && start.Distance != mazetest.Unsolvable {
				t.Fatal("refuted a solvable maze")
			}
		}
		if solved == 0 && start.Distance != mazetest.Unsolvable {
			t.Fatal("no attempt found a solution")
		}
	})
}

func TestLearnerLearnsOnlyDeadlocks(t *testing.T) {
	lessons := 0
	rapid.Check(t, func(t *rapid.T) {
		m := mazetest.Random(rapid.Uint64().Draw(t, "seed"))
		states, s, b := mazetest.Explore(m), newSearch(m, 0), m.NewBoard()
		for i := 0; i < len(states); i += 1 + len(states)/40 {
			if b.Load(states[i].Position); s.learner.explain(b) != nil {
				if lessons++; states[i].Distance != mazetest.Unsolvable {
					t.Fatalf("solvable, but explained:%s", mazetest.Format(m, b.Position))
				}
			}
		}
		for _, state := range states {
			if b.Load(state.Position); state.Distance != mazetest.Unsolvable {
				if _, dead := s.detect.Dead(b, maze.None); dead {
					t.Fatalf("solvable, but matches a lesson:%s", mazetest.Format(m, b.Position))
				}
			}
		}
	})
	if lessons == 0 {
		t.Error("nothing was learnt")
	}
}

// A sighting is a box and the pusher's area, which stands for a whole position
// while the other boxes stay put.
type sighting struct{ box, area maze.Cell }

func TestMoverAgreesWithFlooding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, pull := mazetest.Random(rapid.Uint64().Draw(t, "seed")), rapid.Bool().Draw(t, "pull")
		v, b, after := newMover(m, mazetest.Meter()), m.NewBoard(), m.NewBoard()
		anywhere := &maze.Sides{m.Floor, m.Floor, m.Floor, m.Floor}
		b.Load(m.Start)
		v.load(b)
		fresh := newMover(m, mazetest.Meter())
		for from := range b.Boxes.All() {
			got := map[sighting]int16{{from, b.Reach.First()}: 0}
			for _, l := range v.movesOf(from, anywhere, pull) {
				after.LoadMove(b.Boxes, from, l.to, l.pusher())
				got[sighting{l.to, after.Reach.First()}] = l.pushes
				if fresh.load(after); l.areas != countAreas(after.Free) || l.shape != fresh.now {
					t.Fatalf("%+v, want %d areas and %+v", l, countAreas(after.Free), fresh.now)
				}
			}
			if want := floodMoves(m, b, from, pull); !maps.Equal(got, want) {
				t.Fatalf("box %d: got %v, want %v", from, got, want)
			}
		}
	})
}

func countAreas(free maze.Set) (n int16) {
	for left := free.Clone(); left.First() != maze.None; n++ {
		left.Minus(left, free.Clone().Flood(free, left.First()))
	}
	return n
}

// floodMoves moves one box a square at a time, flooding the floor after each.
func floodMoves(m *maze.Maze, start *maze.Board, from maze.Cell, pull bool) map[sighting]int16 {
	b, anywhere := m.NewBoard(), &maze.Sides{m.Floor, m.Floor, m.Floor, m.Floor}
	queue := []sighting{{from, start.Reach.First()}}
	found := map[sighting]int16{queue[0]: 0}
	for ; len(queue) > 0; queue = queue[1:] {
		b.LoadMove(start.Boxes, from, queue[0].box, queue[0].area)
		moves := b.Pushes(nil, anywhere)
		if pull {
			moves = b.Pulls(nil, anywhere)
		}
		for _, p := range moves {
			pusher := p.From
			if pull {
				pusher = p.To() + p.Dir.Step()
			}
			if p.From != queue[0].box {
				continue
			}
			b.LoadMove(start.Boxes, from, p.To(), pusher)
			next := sighting{p.To(), b.Reach.First()}
			if _, seen := found[next]; !seen {
				found[next], queue = found[queue[0]]+1, append(queue, next)
			}
		}
	}
	return found
}
