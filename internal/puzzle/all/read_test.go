package all_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/edgematch"
	"github.com/unstuck/unstuck/solver/kinds"
	"github.com/unstuck/unstuck/solver/rushhour"
)

// An outcome is what a person gets for a message.
type outcome struct {
	// puzzles has the one that is answered, or those that are offered.
	puzzles []string
	asked   bool
	doubts  []say.Text
	err     error
}

func send(message string) (o outcome) {
	readings, err := all.Read(message, "")
	if err != nil {
		return outcome{err: err}
	}
	q := reading.Weigh(readings, nil)
	for _, choice := range q.Choices {
		o.puzzles = append(o.puzzles, butForNames(choice.Puzzle))
	}
	o.asked, o.doubts = !q.Settled(), q.Doubts
	return o
}

func (o outcome) answers(puzzle string) bool { return !o.asked && slices.Contains(o.puzzles, puzzle) }

func (o outcome) String() string {
	return fmt.Sprintf("asked %v, %q, %v, %.150v", o.asked, o.puzzles, o.doubts, o.err)
}

// butForNames writes a puzzle with its colours or cars numbered as they appear.
func butForNames(p solver.Puzzle) string {
	numbers := map[string]int{}
	number := func(name string) string {
		if numbers[name] == 0 {
			numbers[name] = len(numbers) + 1
		}
		return strconv.Itoa(numbers[name])
	}
	switch p := p.(type) {
	case *colorsort.Board:
		d := p.Draft()
		for t := range d.Tubes {
			tube := &d.Tubes[t]
			for i, name := range tube.Colors {
				if name != colorsort.Hidden {
					tube.Colors[i] = number(name)
				}
			}
			for _, name := range []*string{&tube.Barrier.Color, &tube.Barrier.Until.Color} {
				if *name != "" {
					*name = number(*name)
				}
			}
		}
		return d.String()
	case *rushhour.Board:
		width, height := p.Size()
		grid := slices.Repeat([]string{"."}, width*height)
		for i, car := range p.Cars() {
			for n := range car.Length {
				step := map[bool]int{true: width, false: 1}[car.Vertical]
				grid[car.Row*width+car.Col+n*step] = strconv.Itoa(i)
			}
		}
		numbers["0"] = -1
		for i, name := range grid {
			if p.Wall(i/width, i%width) {
				grid[i] = "x"
			} else if name != "." {
				grid[i] = number(name)
			}
		}
		return fmt.Sprint(p.Exit(), slices.Collect(slices.Chunk(grid, width)))
	case *edgematch.Set:
		var sides []string
		for _, card := range p.Cards() {
			for _, side := range card.Sides {
				sides = append(sides, number(side.Color)+map[bool]string{true: "H", false: "T"}[side.Head])
			}
		}
		return strings.Join(sides, " ")
	}
	return p.String()
}

func meant(t *testing.T, text string) string {
	t.Helper()
	p, err := kinds.Parse(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return butForNames(p)
}

func unquoted(t testing.TB, c cases.Case) string {
	t.Helper()
	message, err := strconv.Unquote(c.Puzzle)
	if err != nil {
		t.Fatalf("%s: %v", c.Puzzle, err)
	}
	return message
}

// No message of as-sent.tsv is misread, and most are answered at once.
func TestMessagesAsSent(t *testing.T) {
	meanings, atOnce := 0, 0
	for _, c := range cases.Load(t, "as-sent.tsv") {
		o := send(unquoted(t, c))
		if c.Answer != "ask" {
			meanings++
		}
		switch {
		case c.Answer != "ask" && o.answers(meant(t, c.Answer)):
			atOnce++
		case !o.asked && o.err == nil:
			t.Errorf("%s: %s was misread: %v", c.Name, c.Puzzle, o)
		default:
			t.Logf("%s: %s, meant as %s: %v", c.Name, c.Puzzle, c.Answer, o)
		}
	}
	if t.Logf("%d of %d were answered at once", atOnce, meanings); 5*atOnce < 4*meanings {
		t.Error("that is less than 80%")
	}
}

// A row of as-written.tsv has the puzzle that is answered at once, or "ask" and
// perhaps a puzzle that the question must offer, or "invalid".
func TestMessagesAsWritten(t *testing.T) {
	for i, c := range cases.Load(t, "as-written.tsv") {
		if testing.Short() && i%10 != 0 {
			continue
		}
		o := send(unquoted(t, c))
		var ok bool
		switch offered, ask := strings.CutPrefix(c.Answer, "ask"); {
		case c.Answer == "invalid":
			ok = o.err != nil
		case ask:
			ok = o.asked && (offered == "" || slices.Contains(o.puzzles, meant(t, offered[1:])))
		default:
			ok = o.answers(meant(t, c.Answer))
		}
		if !ok {
			t.Errorf("%s: %s: %v; want %.30s", c.Name, c.Puzzle, o, c.Answer)
		}
	}
}

func TestAFaultyTableOfCarsIsNotBlamedAsTubes(t *testing.T) {
	const header = "car,orientation,col,row,length\n"
	for _, message := range []string{
		header + "X,H,1.0,3.0,2.0\nB,V,3.0,1.0,3.0",
		header + "X,H,1,3,\nB,V,3,1,",
		`[{"id":"X","row":2,"col":0,"length":2,"orientation":"H"},{"id":"B","row":0,"col":2,"length":3,"orientation":"V"},]`,
	} {
		if o := send(message); o.err == nil || !strings.Contains(o.err.Error(), "list of cars") {
			t.Errorf("%q: %v", message, o)
		}
	}
}

func TestATableOfCarsThatDoesNotFitComesWithItsGrid(t *testing.T) {
	o := send("car,orientation,col,row,length\nX,H,1,3,2\nB,V,3,1,3\nC,V,6,5,3")
	want := []string{"..B...", "..B...", "XXB...", "......", ".....?", ".....?"}
	if grid, ok := errors.AsType[*reading.GridError](o.err); !ok || !slices.Equal(grid.Rows, want) {
		t.Errorf("got %+v, want %q", grid, want)
	}
}

func TestProseAndMovesAreNoBoard(t *testing.T) {
	for _, message := range []string{
		"D left 1, E left 1, G up 1, L up 1, H up 1, K right 1, M right 1, F down 2, X right 1, A down 2, D left 1, E left 1, H up 1, X right 2, F up 1",
		"1 to 4, 2 to 4, 3 to 5, 1 to 2, 3 to 1",
		"4 5, 2 5, 1 4, 3 1, 3 2, 2 5, 1 3, 4 2",
		"(01) -> (04)\n(02) -> (05)\n(03) -> (04)\n(01) -> (05)",
		"no no no, that is not it, that is not my level",
	} {
		if o := send(message); !errors.Is(o.err, kinds.ErrNoPuzzle) {
			t.Errorf("%q: %v", message, o)
		}
	}
}

func TestPlainTextIsAnsweredAtOnce(t *testing.T) {
	for _, file := range strings.Fields("colorsort-typed colorsort-water colorsort-ball colorsort-large colorsort-mechanics " +
		"colorsort-real rushhour edgematch sokoban-microban sokoban-xsokoban") {
		t.Run(file, func(t *testing.T) {
			for i, c := range cases.Load(t, file+".tsv") {
				message := c.Puzzle
				if file == "colorsort-typed" {
					message = unquoted(t, c)
				} else if testing.Short() && i%30 != 0 || i%3 != 0 {
					continue
				}
				if o := send(message); o.asked || o.err != nil && c.Answer != "invalid" {
					t.Errorf("%q: %v", message, o)
				}
			}
		})
	}
}

func BenchmarkRead(b *testing.B) {
	rows := cases.Load(b, "as-written.tsv")
	for i := 0; b.Loop(); i++ {
		send(unquoted(b, rows[i%len(rows)]))
	}
}
