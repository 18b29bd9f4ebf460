package colorsort

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/solver"
)

// conceal returns a board with only its top cells showing.
func conceal(b *Board) *Board {
	d := b.Draft()
	for _, tube := range d.Tubes {
		for i := 1; i < len(tube.Colors); i++ {
			tube.Colors[i] = Hidden
		}
	}
	return build(d)
}

func isUncovered(b *Board) bool { return len(b.UncoveredCells()) > 0 }

// A player plays the rulebook's game, and writes down what it shows for the solver.
type player struct {
	*rulebook
	start, now scene
	// seen has, for each tube, a bit for each level whose first cell has been seen.
	seen []uint16
}

// newPlayer covers every cell of a level that the game would cover.
func newPlayer(level *Board, along bool) *player {
	d := level.Draft()
	for t := range d.Tubes {
		d.Tubes[t].Covered = slices.Repeat([]bool{true}, len(d.Tubes[t].Colors))
	}
	p := &player{seen: make([]uint16, len(d.Tubes))}
	p.rulebook, p.start = newRulebook(d)
	p.along, p.now = along, p.start
	return p
}

// look notes each cell that the game has uncovered or poured away.
func (p *player) look() {
	for t, tube := range p.now.tubes {
		for level := range len(p.start.tubes[t]) {
			if level >= len(tube) || tube[level]&coveredBit == 0 {
				p.seen[t] |= 1 << level
			}
		}
	}
}

// text writes the position as the manual says.
func (p *player) text() string {
	var lines []string
	if rules := p.ruleWords(); rules != nil {
		lines = append(lines, "rules: "+strings.Join(rules, " "))
	}
	for t, tube := range p.now.tubes {
		words := slices.Repeat([]string{"*"}, p.sizeOf(t)-len(tube))
		for level := len(tube) - 1; level >= 0; level-- {
			switch name := p.names[colorOf(tube[level])]; {
			case p.seen[t]>>level&1 == 0 && tube[level]&coveredBit != 0:
				words = append(words, "?")
			case tube[level]&coveredBit != 0 && !p.along:
				words = append(words, "?"+name)
			default:
				words = append(words, name)
			}
		}
		words = append(words, fmt.Sprintf("[size %d]", p.sizeOf(t)))
		if barrier := p.Tubes[t].Barrier; p.now.up>>t&1 != 0 {
			if barrier.Until.More > 0 {
				barrier.Until.More -= p.countFinished(p.now) - p.finishedAtStart
			}
			words = append(words, barrier.String())
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, "\n")
}

// A playthrough counts what happened in one or more levels. Each call of the solver
// is a round, also one that only finds a dead end.
type playthrough struct {
	restarts, rounds, moves, gambles int
	slowest, total                   time.Duration
}

// play follows the solver through a level of which only the top cells show, and
// restarts it with all that was seen after each dead end.
func (pt *playthrough) play(tb testing.TB, level *Board, along bool) {
	tb.Helper()
	p := newPlayer(level, along)
	for rounds, moved := 0, false; !p.solved(p.now); rounds++ {
		p.look()
		b, began := mustParse(tb, p.text()), time.Now()
		res := mustSolve(tb, b, solver.Options{})
		pt.slowest, pt.total = max(pt.slowest, time.Since(began)), pt.total+time.Since(began)
		pt.rounds, pt.moves = pt.rounds+1, pt.moves+len(res.Moves)
		if res.Gamble {
			pt.gambles++
		}
		switch {
		case res.Status == solver.Unsolvable && moved:
			pt.restarts++
			p.now, moved = p.start, false
		case len(res.Moves) == 0 || rounds > len(level.cells)*2:
			tb.Fatalf("no way on, %+v, from\n%v\nin\n%v", res, b, level)
		default:
			p.follow(tb, b, res.Moves)
			moved = true
		}
	}
}

// follow makes the steps, each of which must be legal. It stops early only where
// the game finishes a tube unforeseen, or pours along a cell that the counts force.
func (p *player) follow(tb testing.TB, b *Board, moves []solver.Move) {
	tb.Helper()
	expected := b.clone()
	for i, m := range moves {
		from, to, _ := ParsePour(m)
		var legal bool
		if p.now, legal = p.move(p.now, from, to); !legal || expected.pour(m) != nil {
			tb.Fatalf("the game refuses step %d of %v from\n%v", i+1, moves, b)
		}
		p.look()
		forcedCellWent := len(p.now.tubes[from]) != len(expected.tube(from)) && top(expected.tube(from)) != hidden
		if p.countFinished(p.now) > expected.countFinished() || p.along && forcedCellWent {
			return
		}
	}
}

var hiddenLevels = flag.Int("levels", 1, "levels to play for each set of obstacles")

func TestHiddenLevelsGetFinished(t *testing.T) {
	sets := [][]Obstacle{nil, {"curtain"}, nil, {"curtain", "clay"}, {"key"}, {"counter", "tag"}, {"ice"}, {"plaster", "short"}, {"sizes"}, {"repeats"}}
	if testing.Short() {
		sets = sets[:2]
	}
	var pt playthrough
	for i := range *hiddenLevels * len(sets) {
		level, err := GenerateWith(t.Context(), Size{Colors: 5, Empty: 1 + i%4/3, Height: 4}, uint64(i), sets[i%len(sets)]...)
		if err != nil {
			t.Fatal(err)
		}
		if i%7 == 2 {
			level = level.WithRules(Ball)
		}
		pt.play(t, level, false)
		pt.play(t, level, true)
	}
	if pt.restarts == 0 {
		t.Error("no level was restarted")
	}
}

func TestACellThatTheCountsForceStaysCovered(t *testing.T) {
	book, now := newRulebook(mustParse(t, "red ?red blue blue / blue blue red red / *").Draft())
	res := mustSolve(t, mustParse(t, "red ? blue blue / blue blue red red / *"), solver.Options{})
	for _, m := range res.Moves {
		from, to, _ := ParsePour(m)
		now, _ = book.move(now, from, to)
	}
	if !book.solved(now) || !res.Optimal {
		t.Errorf("%+v leaves %q", res, now.tubes)
	}
}

// BenchmarkHidden plays 200 levels of 12 colours, none of which the planner was tuned on.
func BenchmarkHidden(b *testing.B) {
	const levels, firstSeed = 200, 1000
	for b.Loop() {
		var pt playthrough
		for seed := range uint64(levels) {
			pt.play(b, mustGenerate(b, Size{Colors: 12, Empty: 2, Height: 4}, firstSeed+seed), false)
		}
		b.ReportMetric(float64(pt.restarts)/levels, "restarts/level")
		b.ReportMetric(float64(pt.moves)/levels, "moves/level")
		b.ReportMetric(float64(pt.rounds)/levels, "rounds/level")
		b.ReportMetric(float64(pt.gambles)/levels, "gambles/level")
		b.ReportMetric(pt.total.Seconds()*1e3/float64(pt.rounds), "ms/round")
		b.ReportMetric(pt.slowest.Seconds()*1e3, "slowest-round-ms")
	}
}
