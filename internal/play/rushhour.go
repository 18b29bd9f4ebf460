package play

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/rushhour"
)

// carControls slide with two presses: the car, then which way and how far. Keys
// name a car by its index, since its letter may not be ASCII.
type carControls struct{ cars []rushhour.Car }

const putDown = "back"

func (c carControls) keys(t turn) []Key {
	if i := c.index(t.picked); i >= 0 {
		var keys []Key
		for _, s := range slides(t.now, c.cars[i]) {
			keys = append(keys, Key{
				Label: fmt.Sprintf("%s %d", arrowOf(string(s.Direction)), s.Squares),
				Input: fmt.Sprintf("%d-%s-%d", i, s.Direction, s.Squares),
			})
		}
		return append(keys, Key{Label: "Back", Input: putDown})
	}
	keys := make([]Key, len(c.cars))
	for i, car := range c.cars {
		keys[i] = Key{Label: car.Name, Input: strconv.Itoa(i)}
	}
	return fitting(keys, func(i int) bool { return len(slides(t.now, c.cars[i])) > 0 })
}

// slides returns the car's legal moves, ordered as their ends lie on the board.
func slides(p solver.Puzzle, car rushhour.Car) (all []rushhour.Slide) {
	ways := []rushhour.Direction{rushhour.Left, rushhour.Right}
	if car.Vertical {
		ways = []rushhour.Direction{rushhour.Up, rushhour.Down}
	}
	for i, way := range ways {
		for s := (rushhour.Slide{Car: car.Name, Direction: way, Squares: 1}); legal(p, s.Move()); s.Squares++ {
			all = append(all, s)
		}
		if i == 0 {
			slices.Reverse(all)
		}
	}
	return all
}

// index finds a car as Apply does: in the other letter case if need be.
func (c carControls) index(name string) int {
	if i := slices.IndexFunc(c.cars, func(car rushhour.Car) bool { return car.Name == name }); i >= 0 {
		return i
	}
	return slices.IndexFunc(c.cars, func(car rushhour.Car) bool { return strings.EqualFold(car.Name, name) })
}

func (c carControls) press(t turn, input string) (turn, error) {
	if input == putDown {
		t.picked = ""
		return t, nil
	}
	number, slide, _ := strings.Cut(input, "-")
	i, err := strconv.Atoi(number)
	if err != nil || i < 0 || i >= len(c.cars) {
		return t, errStaleKey
	}
	return c.enter(t, strings.TrimSpace(c.cars[i].Name+" "+strings.ReplaceAll(slide, "-", " ")))
}

const wayPattern = `(left|right|up|down|[lrud])`

var (
	// A count must end its word, and must not be the next move's car.
	slideStart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:car )?(\d\d?|[\pL\pN]) ?` + wayPattern + `(?: ?(\d))?(?: |$)`)
	})
	bareWay = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(left|right|up|down)(?: ?\d)?$`) })
)

// split also takes a car by itself, which picks it, and then a bare direction.
func (c carControls) split(text string) (moves []string) {
	for part := range strings.FieldsFuncSeq(spellArrows(text), func(r rune) bool { return strings.ContainsRune("\n,;/", r) }) {
		rest := strings.Join(wordsOf(listMarker().ReplaceAllString(part, ""), ""), " ")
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

func (c carControls) enter(t turn, move string) (turn, error) {
	if i := c.index(move); i >= 0 {
		if len(slides(t.now, c.cars[i])) == 0 {
			return t, fmt.Errorf("car %s has no room to move", c.cars[i].Name)
		}
		t.picked = c.cars[i].Name
		return t, nil
	}
	if bareWay().MatchString(move) {
		if t.picked == "" {
			return t, fmt.Errorf("say which car, as in %s %s", c.cars[0].Name, strings.ToLower(move))
		}
		move = t.picked + " " + move
	}
	s, err := rushhour.ParseSlide(solver.Move(move))
	if err != nil {
		return t, err
	}
	if i := c.index(s.Car); i >= 0 {
		s.Car = c.cars[i].Name
	}
	if t, err = t.apply(s.Move()); err != nil {
		return t, err
	}
	if counted := strings.ContainsAny(move[len(move)-1:], "0123456789"); !counted {
		t.moves = joinLastTwo(t.moves, s)
	}
	return t, nil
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

func (c carControls) prompt(t turn) string {
	if t.picked != "" {
		return fmt.Sprintf("Pick which way and how far car %s goes.", t.picked)
	}
	return fmt.Sprintf("Get car %s to the right edge. Pick a car, or type a move: %[1]s right 1.", c.cars[0].Name)
}

func (carControls) cost(solver.Move) int { return 1 }
