package colorsort

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver"
)

const mechanicsFile = "colorsort-mechanics.tsv"

func TestKnownAnswersWithObstacles(t *testing.T) {
	for i, c := range someRows(t, mechanicsFile) {
		b := mustParse(t, c.Puzzle)
		res := mustSolve(t, b, solver.Options{Memory: 16 << 20})
		if !agrees(res, c.Answer) || res.Optimal == (c.Answer == "none") {
			t.Errorf("row %d (%s): want %s, got %+v", i+1, c.Name, c.Answer, res)
		}
		if again := mustSolve(t, b, solver.Options{Memory: 16 << 20}); !slices.Equal(again.Moves, res.Moves) {
			t.Errorf("row %d gave other steps the second time", i+1)
		}
		if res := mustSolve(t, b, solver.Options{Fast: true}); !agrees(res, c.Answer) {
			t.Errorf("row %d (%s), fast: want %s, got %+v", i+1, c.Name, c.Answer, res)
		}
	}
}

// A twist adds one kind of obstacle to a random draft.
type twist struct {
	name string
	// shape comes before the cells are dealt, and add after.
	shape, add func(d *Draft, r *rand.Rand)
}

func anyTube(d *Draft, r *rand.Rand) *Tube { return &d.Tubes[r.IntN(len(d.Tubes))] }

func anyColor(d *Draft, r *rand.Rand) string {
	for {
		if colors := anyTube(d, r).Colors; len(colors) > 0 {
			return colors[r.IntN(len(colors))]
		}
	}
}

func anyCondition(d *Draft, r *rand.Rand, kind string) Condition {
	switch t := r.IntN(len(d.Tubes)); {
	case kind == "color":
		return Condition{Color: anyColor(d, r)}
	case kind == "tubes":
		return Condition{Tubes: []int{t, r.IntN(len(d.Tubes))}}
	case kind == "key" && len(d.Tubes[t].Colors) > 0 && !d.Drain:
		return Condition{Key: &Cell{Tube: t, Level: r.IntN(len(d.Tubes[t].Colors))}}
	case kind == "more":
		return Condition{More: 1 + r.IntN(2)}
	}
	return Condition{}
}

func twists() []twist {
	all := []twist{
		{name: "ball", shape: func(d *Draft, _ *rand.Rand) { d.Rules = Ball }},
		{name: "drain", shape: func(d *Draft, _ *rand.Rand) { d.Drain = true }},
		{name: "repeats", shape: func(d *Draft, _ *rand.Rand) { d.Repeats = true }},
		{name: "short", shape: func(d *Draft, r *rand.Rand) { d.Tubes = append(d.Tubes, Tube{Size: 1 + r.IntN(2)}) }},
		{name: "sizes", shape: func(d *Draft, r *rand.Rand) {
			for range 2 {
				anyTube(d, r).Size = d.Height - 1 + 2*r.IntN(2)
			}
		}},
		{name: "covered", add: func(d *Draft, r *rand.Rand) {
			for t := range d.Tubes {
				for range d.Tubes[t].Colors {
					d.Tubes[t].Covered = append(d.Tubes[t].Covered, !d.Drain && r.IntN(4) > 0)
				}
			}
		}},
	}
	for _, kind := range []BarrierKind{Closed, FillOnly, Only} {
		for _, until := range []string{"ever", "color", "more", "tubes", "key"} {
			all = append(all, twist{name: string(kind) + " until " + until, add: func(d *Draft, r *rand.Rand) {
				b := Barrier{Kind: kind, Until: anyCondition(d, r, until)}
				if kind == Only {
					b.Color = anyColor(d, r)
				}
				if r.IntN(2) == 0 {
					d.Tubes = append(d.Tubes, Tube{})
					d.Tubes[len(d.Tubes)-1].Barrier = b
				} else {
					anyTube(d, r).Barrier = b
				}
			}})
		}
	}
	return all
}

// twisted returns a valid draft with the given twists. Its cells lie anywhere, so
// tubes may be part full.
func twisted(r *rand.Rand, cellCount int, chosen ...twist) Draft {
	height := 2 + r.IntN(3)
	portions := max(2, cellCount/height)
	d := Draft{Height: height, Tubes: make([]Tube, portions+1+r.IntN(2))}
	for _, tw := range chosen {
		if tw.shape != nil {
			tw.shape(&d, r)
		}
	}
	var cells []string
	for t := range portions {
		color := t
		if d.Repeats {
			color, d.Tubes[t].Size = r.IntN(portions), 0
		}
		cells = append(cells, slices.Repeat([]string{fmt.Sprint("c", color)}, d.size(t))...)
	}
	r.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	used := portions + r.IntN(2)
	for _, cell := range cells {
		t := r.IntN(used)
		for len(d.Tubes[t].Colors) == d.size(t) {
			t = (t + 1) % used
		}
		d.Tubes[t].Colors = append(d.Tubes[t].Colors, cell)
	}
	for _, tw := range chosen {
		if tw.add != nil {
			tw.add(&d, r)
		}
	}
	return d
}

// checkAgainstRulebook compares a board's verdicts with those of the rulebook's search.
func checkAgainstRulebook(t *testing.T, d Draft, exhaustive bool) (solvable bool) {
	t.Helper()
	b := mustParse(t, d.String())
	book, start := newRulebook(d)
	bound := book.textbookBound
	if exhaustive {
		bound = func(scene) int { return 0 }
	}
	want, answer := book.shortest(start, bound), "none"
	if want >= 0 {
		answer = strconv.Itoa(want)
	}
	res, fast := mustSolve(t, b, solver.Options{}), mustSolve(t, b, solver.Options{Fast: true})
	if !agrees(res, answer) || res.Optimal != (want >= 0) || !agrees(fast, answer) || want >= 0 && b.LowerBound() > want {
		t.Fatalf("want %s, got %+v, and fast %+v, with a bound of %d:\n%s", answer, res, fast, b.LowerBound(), oneLine(b))
	}
	// The steps must work in the rulebook's game, and from each position's text.
	for _, m := range res.Moves {
		from, to, _ := ParsePour(m)
		next, err := mustParse(t, b.String()).Apply(m)
		var legal bool
		if start, legal = book.move(start, from, to); !legal || err != nil {
			t.Fatalf("%s is illegal (%v) in %s", m, err, oneLine(b))
		}
		b = next.(*Board)
	}
	if want >= 0 && (!book.solved(start) || !b.Solved()) {
		t.Fatalf("%v does not solve\n%v", res.Moves, d)
	}
	return want >= 0
}

var boardsPerPair = flag.Int("boards", 4, "random boards for each pair of obstacles")

func TestEveryPairOfObstaclesMatchesAnExhaustiveSearch(t *testing.T) {
	all, boards, solvable := twists(), 0, 0
	for i, first := range all {
		for j, second := range all[i:] {
			r := rand.New(rand.NewPCG(uint64(i), uint64(j)))
			for n := range *boardsPerPair {
				if testing.Short() && n > 0 {
					break
				}
				if boards++; checkAgainstRulebook(t, twisted(r, 9, first, second), true) {
					solvable++
				}
			}
		}
	}
	if solvable < boards/3 || solvable > boards*9/10 {
		t.Errorf("%d of %d boards are solvable, so one verdict is hardly tested", solvable, boards)
	}
}

// Boards too large for an exhaustive search give the forced moves more to do.
func TestManyObstaclesMatchTextbookAStar(t *testing.T) {
	all, boards := twists(), 40**boardsPerPair
	if testing.Short() {
		boards /= 10
	}
	for seed := range boards {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		var chosen []twist
		for range 1 + r.IntN(4) {
			chosen = append(chosen, all[r.IntN(len(all))])
		}
		checkAgainstRulebook(t, twisted(r, 10+r.IntN(7), chosen...), false)
	}
}

// No text can put "?red" beside marks, but the counts can force a "?" there.
func TestMarksWithCoveredCellsMatchAnExhaustiveSearch(t *testing.T) {
	covered := twists()[slices.IndexFunc(twists(), func(tw twist) bool { return tw.name == "covered" })]
	for seed := range 25 * *boardsPerPair {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		d := twisted(r, 9, covered)
		anyTube(&d, r).Mark, anyTube(&d, r).Mark = EndFull, EndEmpty
		book, start := newRulebook(d)
		want := book.shortest(start, func(scene) int { return 0 })
		if res := mustSolve(t, build(d), solver.Options{}); len(res.Moves) != max(want, 0) || res.Optimal != (want >= 0) {
			t.Fatalf("want %d moves, got %+v:\n%v", want, res, d)
		}
	}
}

// BenchmarkObstacles times solver.Solve, set-up and replay included, beside the
// rulebook's textbook A* on every row, and reports medians over the rows. The
// baseline would take gigabytes on a few, and is stopped, which can only lower a ratio.
func BenchmarkObstacles(b *testing.B) {
	rows := cases.Load(b, mechanicsFile)
	for b.Loop() {
		var ratios, ours, theirs []float64
		byClass := map[string][]float64{}
		for _, c := range rows {
			board := mustParse(b, c.Puzzle)
			book, start := newRulebook(board.Draft())
			book.patience = 200_000
			var res solver.Result
			var length int
			baseline := typicalTime(func() { length = book.shortest(start, book.textbookBound) })
			tuned := typicalTime(func() { res, _ = solver.Solve(context.Background(), board, solver.Options{}) })
			if !agrees(res, c.Answer) || res.Optimal == (c.Answer == "none") || length != outOfPatience && max(length, 0) != len(res.Moves) {
				b.Fatalf("%s: want %s, the baseline has %d and the search %+v", c.Puzzle, c.Answer, length, res)
			}
			ratios, ours, theirs = append(ratios, baseline/tuned), append(ours, tuned), append(theirs, baseline)
			byClass[c.Name] = append(byClass[c.Name], baseline/tuned)
		}
		weakest := ""
		for class := range byClass {
			if weakest == "" || median(byClass[class]) < median(byClass[weakest]) {
				weakest = class
			}
		}
		b.Logf("the weakest class is %s, at %.0f times", weakest, median(byClass[weakest]))
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(median(ratios), "x-baseline")
		b.ReportMetric(median(ours)*1e6, "µs/board")
		b.ReportMetric(slices.Max(ours)*1e3, "slowest-ms")
		b.ReportMetric(median(theirs)*1e6, "baseline-µs/board")
	}
}

// largeBoard returns a shuffled board with two curtains, a lock and a tube of clay.
func largeBoard(tb testing.TB, size Size, rules Rules, seed uint64) *Board {
	r := rand.New(rand.NewPCG(seed, 0))
	d := mustGenerate(tb, size, seed).Draft()
	d.Rules = rules
	d.Tubes = append(d.Tubes, Tube{Barrier: Barrier{Kind: FillOnly}})
	d.Tubes[2].Barrier = Barrier{Kind: Closed, Until: Condition{Key: &Cell{Tube: 3, Level: size.Height / 2}}}
	for t := range 2 {
		for d.Tubes[t].Barrier.IsZero() {
			color := anyColor(&d, r)
			if !slices.Contains(slices.Concat(d.Tubes[0].Colors, d.Tubes[1].Colors), color) {
				d.Tubes[t].Barrier = Barrier{Kind: Closed, Until: Condition{Color: color}}
			}
		}
	}
	return build(d)
}

var largeSizes = []Size{{20, 2, 4}, {40, 3, 4}, {58, 4, 4}, {20, 3, 6}, {24, 4, 8}, {40, 6, 12}}

func TestLargeBoardsWithObstaclesGetAnAnswer(t *testing.T) {
	for i, size := range largeSizes[:4] {
		b := largeBoard(t, size, []Rules{Water, Ball}[i%2], 1)
		if res := mustSolve(t, b, solver.Options{Fast: true}); res.Status != solver.Solved || len(res.Moves) > 2*res.LowerBound {
			t.Errorf("%v: %s in %d moves, of at least %d", size, res.Status, len(res.Moves), res.LowerBound)
		}
	}
}

func TestObstacleSearchKeepsToItsLimits(t *testing.T) {
	b := largeBoard(t, Size{20, 3, 6}, Ball, 1)
	const memory = 1 << 20
	var res solver.Result
	var last solver.Progress
	bytes := allocated(func() {
		res = mustSolve(t, b, solver.Options{Memory: memory, Progress: func(p solver.Progress) {
			if p.LowerBound < last.LowerBound || last.Best > 0 && p.Best > last.Best || p == last {
				t.Errorf("%+v follows %+v", p, last)
			}
			last = p
		}})
	})
	if bytes > memory*5/4 || res.Optimal || last != (solver.Progress{Best: len(res.Moves), LowerBound: res.LowerBound}) {
		t.Errorf("%d bytes gave %+v after %+v", bytes, res, last)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if res, err := solver.Solve(ended, b, solver.Options{}); err != nil || res.Status != solver.GaveUp || res.LowerBound < b.LowerBound() {
		t.Errorf("without time: %+v, %v", res, err)
	}
}

// BenchmarkLargeObstacles gives each large board 2 s.
func BenchmarkLargeObstacles(b *testing.B) {
	for b.Loop() {
		var answered, moves, bounds float64
		for _, size := range largeSizes {
			for seed, rules := range []Rules{Water, Ball} {
				res := mustSolve(b, largeBoard(b, size, rules, uint64(100+seed)), solver.Options{Budget: 2 * time.Second})
				b.Logf("%v, %s: %s, %d moves, at least %d", size, rules, res.Status, len(res.Moves), res.LowerBound)
				if res.Status != solver.GaveUp {
					answered, moves, bounds = answered+1, moves+float64(len(res.Moves)), bounds+float64(res.LowerBound)
				}
			}
		}
		b.ReportMetric(answered, "answered")
		b.ReportMetric(100*(moves/bounds-1), "%-over-bound")
	}
}
