package all_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/rushhour"
)

// A writer puts a board into words, in a random mix of the forms that people use.
type writer struct {
	*rand.Rand
	names []string
	// tubes are top first, and hold indexes of names.
	tubes  [][]int
	height int
}

func (w writer) pick(options ...string) string { return options[w.IntN(len(options))] }
func (w writer) oneIn(n int) bool              { return w.IntN(n) == 0 }

// newWriter deals a start position or, half the time, pours a few cells off it.
func newWriter(random *rand.Rand) writer {
	w := writer{Rand: random, height: 3 + random.IntN(3)}
	w.names = strings.Split(w.pick(
		"r g b y p c", "🔴 🟢 🔵 🟡 🟣 🟠", "1 2 3 4 5 6", "red green blue yellow pink orange", "red green blue yellow pink orange",
		"rojo verde azul amarillo rosa gris", "красный зелёный синий жёлтый розовый серый", "rot grün blau gelb rosa braun",
	), " ")
	colors := 3 + random.IntN(4)
	cells := random.Perm(colors * w.height)
	for i := range cells {
		cells[i] %= colors
	}
	w.tubes = slices.Collect(slices.Chunk(cells, w.height))
	var poured []int
	for t := 1; t < colors && len(poured) < w.height && w.oneIn(2); t++ {
		poured, w.tubes[t] = append(poured, w.tubes[t][0]), w.tubes[t][1:]
	}
	w.tubes = append(w.tubes, poured, nil)
	return w
}

func (w writer) colors(tube []int) (colors []string) {
	for _, color := range tube {
		colors = append(colors, w.names[color])
	}
	return colors
}

func (w writer) inWords() bool { return len(w.names[0]) > 2 && w.names[0] != "🔴" }

// write returns the message, and the board that it means.
func (w writer) write() (string, colorsort.Draft) {
	d := colorsort.Draft{Height: w.height}
	for _, tube := range w.tubes {
		d.Tubes = append(d.Tubes, colorsort.Tube{Colors: w.colors(tube)})
	}
	var remarks []string
	if w.oneIn(5) {
		d.Rules = colorsort.Ball
		remarks = append(remarks, w.pick("rules: ball", "ball rules please", "one ball moves at a time", "reglas de bolas"))
	}
	if w.oneIn(6) {
		color := w.names[w.tubes[1][0]]
		d.Tubes[0].Barrier = colorsort.Barrier{Kind: colorsort.Closed, Until: colorsort.Condition{Color: color}}
		remarks = append(remarks, "tube 1 "+fmt.Sprintf(w.pick("has a %s curtain", "is locked until %s is done"), color))
		if w.names[0] == "1" {
			d.Tubes[0].Barrier, remarks[len(remarks)-1] = colorsort.Barrier{Kind: colorsort.FillOnly}, "tube 1 is clay"
		}
	}
	total, form := len(w.tubes), w.IntN(8)
	if form > 1 && w.oneIn(3) {
		w.tubes = slices.DeleteFunc(slices.Clone(w.tubes), func(tube []int) bool { return tube == nil })
		n := total - len(w.tubes)
		remarks = append(remarks, w.pick(fmt.Sprintf("plus %d spare tubes", n), fmt.Sprintf("%d tubes in total", total), fmt.Sprintf("there are also %d empty bottles", n)))
	}
	bottomFirst := form > 0 && w.oneIn(3)
	if bottomFirst {
		remarks = append(remarks, w.pick("bottom first", "starting from the bottom", "von unten nach oben", "снизу вверх", "top is on the right"))
	}
	var body string
	switch {
	case form == 0:
		body = w.columns()
	case form == 1:
		body = w.file(bottomFirst || w.oneIn(2))
	case form == 2 && w.inWords():
		body = w.dictation(bottomFirst)
	default:
		body = w.lines(bottomFirst)
	}
	if form > 2 && w.oneIn(6) {
		body = w.pick(strconv.Itoa(total), fmt.Sprint(total, " ", w.height)) + "\n" + body
	}
	if w.oneIn(6) {
		body = "```\n" + body + "\n```"
	}
	for _, remark := range remarks {
		body = w.pick(remark+"\n"+body, body+"\n"+remark)
	}
	return w.pick("", "", "Level 42\n", "can anyone help me?\n") + body + w.pick("", "", "\nthanks!"), d
}

// cells returns a tube's words in the given order, with gap for each free slot.
func (w writer) cells(tube []int, gap string, bottomFirst bool) []string {
	cells := w.colors(tube)
	if gap != "" {
		cells = append(slices.Repeat([]string{gap}, w.height-len(tube)), cells...)
	}
	if bottomFirst {
		slices.Reverse(cells)
	}
	return cells
}

func (w writer) lines(bottomFirst bool) string {
	gap, between := w.pick("", "", "*", "_", "0", "-", "empty", "x", "e"), w.pick(" ", " ", ",", ", ")
	label, comment, counts := w.pick("", "", "%d. ", "Tube %d: "), w.pick("", "", "", " // tube %d", " # %d"), ""
	if gap == "" && w.names[0] != "1" {
		counts = w.pick("", "%[1]d %[2]s", "%[2]s x%[1]d")
	}
	var lines []string
	for t, tube := range w.tubes {
		cells := w.cells(tube, gap, bottomFirst)
		if counts != "" {
			cells = runs(cells, counts)
		} else if t == 0 && w.names[0] == "red" && w.oneIn(4) {
			cells[0] = strings.NewReplacer("red", "rojo", "green", "gren", "blue", "bleu", "yellow", "yelow").Replace(cells[0])
		}
		line := cmp.Or(strings.Join(cells, between), "empty")
		if label != "" {
			line = fmt.Sprintf(label, t+1) + line
		}
		if comment != "" {
			line += fmt.Sprintf(comment, t+1)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// runs writes each run of one colour with its count.
func runs(cells []string, format string) (counted []string) {
	for len(cells) > 0 {
		n := 1
		for n < len(cells) && cells[n] == cells[0] {
			n++
		}
		counted, cells = append(counted, fmt.Sprintf(format, n, cells[0])), cells[n:]
	}
	return counted
}

func (w writer) dictation(bottomFirst bool) string {
	numbers, marker := strings.Fields("one two three four five six seven eight"), w.pick("tube %s ", "bottle %s is ", "")
	var parts []string
	for t, tube := range w.tubes {
		said := cmp.Or(strings.Join(w.cells(tube, "", bottomFirst), " "), "empty")
		if marker != "" {
			said = fmt.Sprintf(marker, numbers[t]) + said
		} else if t > 0 {
			said = "next tube " + said
		}
		parts = append(parts, said)
	}
	return strings.Join(parts, w.pick(" ", ", ", ". "))
}

func (w writer) columns() string {
	gap, form := w.pick("_", "0", "*", "."), w.pick("%s ", "%s ", "|%s| ", "[%s] ")
	rows := make([]string, w.height)
	for _, tube := range w.tubes {
		for level, cell := range w.cells(tube, gap, false) {
			rows[level] += fmt.Sprintf(form, cell)
		}
	}
	return strings.Join(rows, "\n")
}

func (w writer) file(bottomFirst bool) string {
	var tubes []string
	for _, tube := range w.tubes {
		list, _ := json.Marshal(append([]string{}, w.cells(tube, "", bottomFirst)...)) // strings cannot fail
		tubes = append(tubes, string(list))
	}
	return w.pick(`{"name": "mine", "tubes": [`+strings.Join(tubes, ", ")+"]}", "bottles:\n  - "+strings.Join(tubes, "\n  - "))
}

var messages = flag.Int("messages", 200, "how many random messages each test reads")

func rounds() int {
	if testing.Short() {
		return *messages / 10
	}
	return *messages
}

// A board in any mix of forms is read as itself or asked about, and seldom refused.
func TestNoMixOfFormsIsMisread(t *testing.T) {
	rounds, atOnce, offered := rounds(), 0, 0
	for seed := range uint64(rounds) {
		message, d := newWriter(rand.New(rand.NewPCG(seed, uint64(rounds)))).write()
		want := meant(t, d.String())
		switch o := send(message); {
		case o.answers(want):
			atOnce++
		case o.asked && slices.Contains(o.puzzles, want):
			offered++
		case o.asked || o.err != nil:
			t.Logf("%q: %v", message, o)
		default:
			t.Errorf("%q was misread: %v", message, o)
		}
	}
	t.Logf("of %d, %d were answered at once and %d offered", rounds, atOnce, offered)
	if 10*atOnce < 7*rounds || 20*(atOnce+offered) < 19*rounds {
		t.Error("too few were understood")
	}
}

// A Rush Hour board, turned any way and marked in any form, keeps its exit and its target.
func TestNoSlidingBoardIsMisread(t *testing.T) {
	for seed := range uint64(rounds() / 2) {
		w, rows := writer{Rand: rand.New(rand.NewPCG(seed, 16))}, strings.Split(rushhour.Kind().Example, "\n")
		side := []string{"right", "bottom", "left", "top"}[seed%4]
		for range seed % 4 {
			turned := make([]string, len(rows))
			for _, row := range slices.Backward(rows) {
				for col := range turned {
					turned[col] += row[col : col+1]
				}
			}
			rows = turned
		}
		grid := strings.Join(rows, "\n")
		want := meant(t, "exit: "+side+"\n"+grid)
		lane := regexp.MustCompile(`(?m)^.*XX.*$`)
		message := w.pick("exit: "+side+"\n"+grid, grid+"\nthe exit is at the "+side, map[string]string{
			"right": lane.ReplaceAllString(grid, "$0>"), "left": lane.ReplaceAllString(grid, "<$0"), "top": "^\n" + grid, "bottom": grid + "\nv",
		}[side])
		message = strings.ReplaceAll(message, "X", w.pick("X", "R", "P"))
		if o := send(w.pick("", "Card 7\n") + message); !slices.Contains(o.puzzles, want) {
			t.Errorf("%q: %v", message, o)
		}
	}
}

func FuzzRead(f *testing.F) {
	for i, c := range cases.Load(f, "as-written.tsv") {
		if i%5 == 0 {
			f.Add(unquoted(f, c))
		}
	}
	f.Fuzz(checkRead)
}

func checkRead(t *testing.T, message string) {
	readings, err := all.Read(message, "")
	if (err == nil) == (len(readings) == 0) {
		t.Fatalf("%q: %v, %v", message, readings, err)
	}
	for _, c := range reading.Weigh(readings, nil).Choices {
		if back, err := all.Of(c.Puzzle).Parse(c.Puzzle.String()); err != nil || back.String() != c.Puzzle.String() {
			t.Fatalf("%q: %q came back as %q, %v", message, c.Puzzle, back, err)
		}
	}
}

// Real messages, cut and joined, reach the readers' corners sooner than mutated bytes do.
func TestSplicedMessages(t *testing.T) {
	rows, random := cases.Load(t, "as-written.tsv"), rand.New(rand.NewPCG(uint64(rounds()), 17))
	for range rounds() {
		at := random.IntN(len(rows))
		message := []rune(unquoted(t, rows[at]))
		for range 1 + random.IntN(3) {
			other := []rune(unquoted(t, rows[(at+random.IntN(30))%len(rows)]))
			i, j := random.IntN(len(message)+1), random.IntN(len(other))
			message = slices.Replace(message, i, min(i+random.IntN(12), len(message)), other[j:min(j+random.IntN(12), len(other))]...)
		}
		checkRead(t, string(message))
	}
}

func TestTokenSoup(t *testing.T) {
	checkRead(t, "only :::\nonly only only\n::\n::only only")
	tokens := strings.Split("\n~\n~\n~\n~ ~ ~.~..~XX~A~K~#~###~|~>~<~-~--~=~+~x~exit~ left~0~10~-1~1 ~H~v~,~[~]~(~)"+
		"~[closed]~frozen~tube ~2~ is ~only ~red ~?~*~:~&~B~@~🟥~⬜~\ufe0f~empty ~and ~//~\"~{~}~key ~top ~r ~b ~;~│~Ab~'~\t", "~")
	random := rand.New(rand.NewPCG(uint64(rounds()), 18))
	for range 3 * rounds() {
		few := []string{"\n"}
		for range 2 + random.IntN(7) {
			few = append(few, tokens[random.IntN(len(tokens))])
		}
		var message strings.Builder
		for range random.IntN(30) {
			message.WriteString(few[random.IntN(len(few))])
		}
		checkRead(t, message.String())
	}
}
