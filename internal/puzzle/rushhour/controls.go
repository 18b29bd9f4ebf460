package rushhour

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/rushhour"
)

// controls slide with two presses: the car, then which way and how far. Keys
// name a car by its index, since its letter may not be ASCII.
type controls struct{ cars []rushhour.Car }

func newControls(p solver.Puzzle) puzzle.Controls { return controls{p.(*rushhour.Board).Cars()} }

const putDown = "back"

func (c controls) Keys(at puzzle.State) []puzzle.Key {
	if i := c.index(at.Picked); i >= 0 {
		var keys []puzzle.Key
		for _, s := range slides(at.Position, c.cars[i]) {
			keys = append(keys, puzzle.Key{
				Label: say.Verbatim(fmt.Sprintf("%s %d", puzzle.Arrow(string(s.Direction)), s.Squares)),
				Input: fmt.Sprintf("%d-%s-%d", i, s.Direction, s.Squares),
			})
		}
		return append(keys, puzzle.Key{Label: say.New("button.put_down"), Input: putDown})
	}
	keys := make([]puzzle.Key, len(c.cars))
	for i, car := range c.cars {
		keys[i] = puzzle.Key{Label: say.Verbatim(car.Name), Input: strconv.Itoa(i)}
	}
	return puzzle.Fitting(keys, func(i int) bool { return len(slides(at.Position, c.cars[i])) > 0 })
}

// slides returns the car's legal moves, ordered as their ends lie on the board.
func slides(p solver.Puzzle, car rushhour.Car) (all []rushhour.Slide) {
	ways := []rushhour.Direction{rushhour.Left, rushhour.Right}
	if car.Vertical {
		ways = []rushhour.Direction{rushhour.Up, rushhour.Down}
	}
	for i, way := range ways {
		for s := (rushhour.Slide{Car: car.Name, Direction: way, Squares: 1}); puzzle.Legal(p, s.Move()); s.Squares++ {
			all = append(all, s)
		}
		if i == 0 {
			slices.Reverse(all)
		}
	}
	return all
}

// index finds a car as Apply does: in the other letter case if need be.
func (c controls) index(name string) int {
	if i := slices.IndexFunc(c.cars, func(car rushhour.Car) bool { return car.Name == name }); i >= 0 {
		return i
	}
	return slices.IndexFunc(c.cars, func(car rushhour.Car) bool { return strings.EqualFold(car.Name, name) })
}

func (c controls) Press(at puzzle.State, input string) (puzzle.State, error) {
	if input == putDown {
		at.Picked = ""
		return at, nil
	}
	number, slide, _ := strings.Cut(input, "-")
	i, err := strconv.Atoi(number)
	if err != nil || i < 0 || i >= len(c.cars) {
		return at, puzzle.ErrStaleKey
	}
	return c.Enter(at, strings.TrimSpace(c.cars[i].Name+" "+strings.ReplaceAll(slide, "-", " ")))
}

const wayPattern = `(left|right|up|down|[lrud])`

var (
	// A count must end its word, and must not be the next move's car.
	slideStart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:car )?(\d\d?|[\pL\pN]) ?` + wayPattern + `(?: ?(\d))?(?: |$)`)
	})
	bareWay = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(left|right|up|down)(?: ?\d)?$`) })
)

// Split also takes a car by itself, which picks it, and then a bare direction.
func (c controls) Split(text string) (moves []string) {
	for part := range strings.FieldsFuncSeq(puzzle.SpellArrows(text), func(r rune) bool { return strings.ContainsRune("\n,;/", r) }) {
		rest := strings.Join(puzzle.Words(part, ""), " ")
		if c.index(rest) >= 0 || bareWay().MatchString(rest) {
			moves, rest = append(moves, rest), ""
		}
		for rest != "" {
			m := slideStart().FindStringSubmatch(rest)
			if m == nil {
				return nil
			}
			// In "2 up 3 left", where cars have numbers, the 3 is a car.
			after := rest[len(m[0]):]
			if m[3] != "" && after != "" && !slideStart().MatchString(after) {
				m[3], after = "", m[3]+" "+after
			}
			moves, rest = append(moves, strings.TrimSpace(m[1]+" "+m[2]+" "+m[3])), after
		}
	}
	return moves
}

func (c controls) Enter(at puzzle.State, move string) (puzzle.State, error) {
	if i := c.index(move); i >= 0 {
		if len(slides(at.Position, c.cars[i])) == 0 {
			return at, say.Error("cars.no_room", "Car", c.cars[i].Name)
		}
		at.Picked = c.cars[i].Name
		return at, nil
	}
	if bareWay().MatchString(move) {
		if at.Picked == "" {
			return at, say.Error("cars.which", "Car", c.cars[0].Name, "Way", strings.ToLower(move))
		}
		move = at.Picked + " " + move
	}
	s, err := rushhour.ParseSlide(solver.Move(move))
	if err != nil {
		return at, err
	}
	if i := c.index(s.Car); i >= 0 {
		s.Car = c.cars[i].Name
	}
	if at, err = at.Apply(s.Move()); err != nil {
		return at, err
	}
	if counted := strings.ContainsAny(move[len(move)-1:], "0123456789"); !counted {
		at.Moves = joinLastTwo(at.Moves, s)
	}
	return at, nil
}

// joinLastTwo lets a nudge of one square, which is the last move, lengthen the
// slide before it. Otherwise nudging could never match the shortest solution.
func joinLastTwo(moves []solver.Move, nudge rushhour.Slide) []solver.Move {
	if len(moves) < 2 {
		return moves
	}
	before, err := rushhour.ParseSlide(moves[len(moves)-2])
	if err != nil || before.Car != nudge.Car || before.Direction != nudge.Direction {
		return moves
	}
	before.Squares += nudge.Squares
	return append(moves[:len(moves)-2], before.Move())
}

func (c controls) Prompt(at puzzle.State) say.Text {
	if at.Picked != "" {
		return say.New("cars.prompt_way", "Car", at.Picked)
	}
	return say.New("cars.prompt_right", "Car", c.cars[0].Name)
}

func (controls) Cost(solver.Move) int { return 1 }
