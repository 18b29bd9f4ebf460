package rushhour

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/rushhour"
)

// controls slide with two presses: the car, then where it goes. Keys name a car
// by its index, since its letter may not be ASCII.
//
// A double tap must be one move, however soon the keys are redrawn. So the cars'
// keys never move, and the last row has a key for each square that one car can
// stop at. That row stays after the move, and its keys name a square and not a
// distance: the second tap asks for where the car already is.
type controls struct {
	cars []rushhour.Car
	exit rushhour.Direction
}

func newControls(p solver.Puzzle) puzzle.Controls {
	board := p.(*rushhour.Board)
	return controls{board.Cars(), board.Exit()}
}

// putDown is the input of a key that earlier versions showed.
const putDown = "back"

func (c controls) Keys(at puzzle.State) []puzzle.Key {
	keys := make([]puzzle.Key, len(c.cars))
	for i, car := range c.cars {
		keys[i] = puzzle.Key{Label: say.Verbatim(carLabel(i, car.Name)), Input: strconv.Itoa(i)}
	}
	return append(keys, c.stops(at)...)
}

// stops returns the keys of the car that is picked, or else of the one that moved
// last, or else of the target.
func (c controls) stops(at puzzle.State) (keys []puzzle.Key) {
	i := c.index(at.Picked)
	if i < 0 && len(at.Moves) > 0 {
		last, _ := rushhour.ParseSlide(at.Moves[len(at.Moves)-1]) // a move that was played
		i = c.index(last.Car)
	}
	i = max(i, 0)
	car := at.Position.(*rushhour.Board).Cars()[i]
	here, back, forth := lane(car)
	add := func(label string, offset int) {
		keys = append(keys, puzzle.Key{Label: say.Verbatim(label), Input: fmt.Sprintf("%d-to-%d", i, offset), Apart: true})
	}
	for n := reach(at.Position, car, back); n > 0; n-- {
		add(fmt.Sprintf("%s %d", puzzle.Arrow(string(back)), n), here-n)
	}
	add("["+carLabel(i, car.Name)+"]", here)
	for n := range reach(at.Position, car, forth) {
		add(fmt.Sprintf("%s %d", puzzle.Arrow(string(forth)), n+1), here+n+1)
	}
	return keys
}

// lane returns how far a car is from the top or the left, and its two directions.
func lane(car rushhour.Car) (offset int, back, forth rushhour.Direction) {
	if car.Vertical {
		return car.Row, rushhour.Up, rushhour.Down
	}
	return car.Col, rushhour.Left, rushhour.Right
}

// reach returns how many squares a car can slide one way.
func reach(p solver.Puzzle, car rushhour.Car, way rushhour.Direction) (squares int) {
	for puzzle.Legal(p, rushhour.Slide{Car: car.Name, Direction: way, Squares: squares + 1}.Move()) {
		squares++
	}
	return squares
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
	if square, ok := strings.CutPrefix(slide, "to-"); ok {
		return slideTo(at, i, square)
	}
	return c.Enter(at, strings.TrimSpace(c.cars[i].Name+" "+strings.ReplaceAll(slide, "-", " ")))
}

// slideTo brings the i-th car to a square of its lane.
func slideTo(at puzzle.State, i int, square string) (puzzle.State, error) {
	car := at.Position.(*rushhour.Board).Cars()[i]
	here, back, forth := lane(car)
	switch there, err := strconv.Atoi(square); {
	case err != nil || there < 0:
		return at, puzzle.ErrStaleKey
	case there < here:
		return at.Apply(rushhour.Slide{Car: car.Name, Direction: back, Squares: here - there}.Move())
	case there > here:
		return at.Apply(rushhour.Slide{Car: car.Name, Direction: forth, Squares: there - here}.Move())
	}
	at.Picked = ""
	return at, nil
}

const wayPattern = `(left|right|up|down|[lrud])`

var (
	// A count must end its word, and must not be the next move's car.
	slideStart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(\d\d?|[\pL\pN]) ?` + wayPattern + `(?: ?(\d))?(?: |$)`)
	})
	// aside is where a step says the car stands.
	aside   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` \([^()]*\)`) })
	bareWay = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(left|right|up|down)(?: ?\d)?$`) })
)

// Split also takes a car by itself, which picks it, and then a bare direction.
func (c controls) Split(text string) (moves []string) {
	for _, part := range puzzle.Clauses(puzzle.SpellArrows(aside().ReplaceAllString(text, ""))) {
		words := slices.DeleteFunc(puzzle.Words(part, ""), func(word string) bool { return puzzle.Means(word, lexicon.Car) })
		rest := strings.Join(words, " ")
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
		if _, back, forth := lane(c.cars[i]); reach(at.Position, c.cars[i], back)+reach(at.Position, c.cars[i], forth) == 0 {
			return at, say.Error("cars.no_room", "Car", c.cars[i].Name)
		}
		at.Picked = c.cars[i].Name
		return at, nil
	}
	if bareWay().MatchString(move) {
		if at.Picked == "" {
			way := strings.ToLower(bareWay().FindStringSubmatch(move)[1])
			return at, say.Error("cars.which", "Car", c.cars[0].Name, "Way", puzzle.Heading(way, 1))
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
	switch target := c.cars[0].Name; c.exit {
	case rushhour.Left:
		return say.New("cars.prompt_left", "Car", target)
	case rushhour.Up:
		return say.New("cars.prompt_top", "Car", target)
	case rushhour.Down:
		return say.New("cars.prompt_bottom", "Car", target)
	default:
		return say.New("cars.prompt_right", "Car", target)
	}
}

func (controls) Cost(solver.Move) int { return 1 }
