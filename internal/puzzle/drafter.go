package puzzle

import (
	"slices"
	"strconv"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// A Drafter lets a person mend one kind's boards, which need not be valid. Its
// pages are one message: each key's input leads to another page, and may change
// the board on the way. Only a change is stored, so any page can be tapped again.
type Drafter interface {
	// Salvage returns the board that a reader of text refused with err, if the
	// error is this kind's and holds one. Its Doubts follow the error's own words.
	Salvage(err error) (Subject, bool)
	// Check returns the puzzle that a subject's board is, or what is wrong with it.
	Check(s Subject) (solver.Puzzle, error)
	// Review returns the page about a board that is not sure or not valid. Its keys
	// answer the first of the Questions, or else are the likeliest repairs.
	Review(s Subject) (Page, error)
	// Press follows a key's input, which is untrusted. None opens the first page.
	Press(d Desk, s Subject, input []string) (Page, error)
	// Correct returns each thing that a typed correction may make of s, and
	// nothing if the text is no correction. An error is about the text.
	Correct(d Desk, s Subject, text string) ([]Subject, error)
}

// A Page is one state of a [Drafter]'s message.
type Page struct {
	Prompt say.Text
	// Keys are at most 5 rows of 5, and leave room for three more on a Resting page.
	Keys   [][]Action
	Sketch Sketch
	// Resting is set on a page where no change is half made, such as the first. The
	// chat adds its own buttons there, such as Solve.
	Resting bool
	// Changed is the board after the key, if the key changed it. With Final, the
	// key has most likely finished the job, and the rest of the page may be empty.
	Changed *Subject
	Final   bool
}

// Grid lays keys out in rows of at most perRow. If they need more than that many
// rows, it returns the given page of them, whose last key leads to the next: its
// input is here and then that page's number.
func Grid(keys []Action, rows, perRow, page int, here ...any) [][]Action {
	if room := rows * perRow; len(keys) > room {
		pages := slices.Collect(slices.Chunk(keys, room-1))
		page = max(page, 0) % len(pages)
		next := append(slices.Clip(here), (page+1)%len(pages))
		keys = append(pages[page], NewAction(say.New("button.more_keys"), next...))
	}
	return EvenRows(keys, perRow)
}

// EvenRows spreads keys evenly over the fewest rows of at most perRow.
func EvenRows[K any](keys []K, perRow int) [][]K {
	rows := max((len(keys)+perRow-1)/perRow, 1)
	return slices.Collect(slices.Chunk(keys, max((len(keys)+rows-1)/rows, 1)))
}

// Number returns word i of an action's input, or -1 if it is missing or no
// natural number.
func Number(input []string, i int) int {
	if i >= len(input) {
		return -1
	}
	n, err := strconv.ParseUint(input[i], 10, 20)
	if err != nil {
		return -1
	}
	return int(n)
}

// Showing returns a painter for a [Sketch], which paints the given scene.
func Showing(p Painter, scene Scene) Painter { return fixedScene{p, scene} }

type fixedScene struct {
	Painter
	scene Scene
}

func (f fixedScene) Translate(language say.Language) { Translated(f.Painter, language) }

func (f fixedScene) Paint(c *canvas.Canvas, area canvas.Rect, _ Scene) {
	f.Painter.Paint(c, area, f.scene)
}
