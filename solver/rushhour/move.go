package rushhour

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// A Direction is the way a car slides.
type Direction string

// The directions, as moves spell them.
const (
	Left  Direction = "left"
	Right Direction = "right"
	Up    Direction = "up"
	Down  Direction = "down"
)

func (d Direction) vertical() bool { return d == Up || d == Down }
func (d Direction) forward() bool  { return d == Right || d == Down }

func (d Direction) word() say.Text {
	switch d {
	case Left:
		return say.New("way.left")
	case Up:
		return say.New("way.up")
	case Down:
		return say.New("way.down")
	}
	return say.New("way.right")
}

// A Slide is a move taken apart.
type Slide struct {
	Car       string
	Direction Direction
	Squares   int
}

// Move returns the slide in the form "B down 2".
func (s Slide) Move() solver.Move {
	return solver.Move(s.Car + " " + string(s.Direction) + " " + strconv.Itoa(s.Squares))
}

// slideOf moves c by shift squares, to the right or down if it is positive.
func slideOf(c Car, shift int) Slide {
	if shift > 0 {
		return Slide{c.Name, pick(c.Vertical, Down, Right), shift}
	}
	return Slide{c.Name, pick(c.Vertical, Up, Left), -shift}
}

var slideForm = regexp.MustCompile(`(?i)^\s*(?:car\s+)?(\d{1,2}|[\pL\pN])\s*(left|right|up|down|[lrud])\s*(\d{1,3})?\s*$`)

// ParseSlide reads a move such as "B down 2". It also takes a direction in any
// case or as its initial, and no count for one square: "bd2", "B down".
func ParseSlide(m solver.Move) (Slide, error) {
	parts := slideForm.FindStringSubmatch(string(m))
	if parts == nil {
		return Slide{}, say.Error("rushhour.move_form")
	}
	s := Slide{Car: parts[1], Squares: 1}
	for _, d := range []Direction{Left, Right, Up, Down} {
		if strings.EqualFold(parts[2][:1], string(d[:1])) {
			s.Direction = d
		}
	}
	if parts[3] != "" {
		s.Squares, _ = strconv.Atoi(parts[3]) // at most three digits
	}
	if s.Squares == 0 {
		return Slide{}, say.Error("rushhour.move_zero", "Car", s.Car)
	}
	return s, nil
}

// Apply slides a car, and returns a *Board. It reads m with [ParseSlide], and
// takes a car's letter in the other case if no car has it as written.
func (b *Board) Apply(m solver.Move) (solver.Puzzle, error) {
	s, err := ParseSlide(m)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(b.cars, func(c Car) bool { return c.Name == s.Car })
	if i < 0 {
		i = slices.IndexFunc(b.cars, func(c Car) bool { return strings.EqualFold(c.Name, s.Car) })
	}
	if i < 0 {
		return nil, say.Error("rushhour.move_no_car", "Car", s.Car)
	}
	car := b.cars[i]
	if car.Vertical != s.Direction.vertical() {
		return nil, pick(car.Vertical, say.Error("rushhour.move_only_vertical", "Car", car.Name), say.Error("rushhour.move_only_horizontal", "Car", car.Name))
	}
	for free := range s.Squares {
		if obstacle := b.obstacle(car.square(pick(s.Direction.forward(), car.Length+free, -1-free))); !obstacle.IsZero() {
			return nil, blocked(car, s.Direction, free, obstacle)
		}
	}
	next := *b
	next.cars = slices.Clone(b.cars)
	next.cars[i].Row, next.cars[i].Col = car.square(pick(s.Direction.forward(), s.Squares, -s.Squares))
	return &next, nil
}

// obstacle says what keeps cars off a square, if anything does.
func (b *Board) obstacle(row, col int) say.Text {
	switch car, taken := b.carAt(row, col); {
	case taken:
		return say.New("rushhour.in_the_way_car", "Car", car.Name)
	case b.Wall(row, col):
		return say.New("rushhour.in_the_way_wall")
	case !b.inside(row, col):
		return say.New("rushhour.in_the_way_edge")
	}
	return say.Text{}
}

func blocked(c Car, d Direction, free int, obstacle say.Text) error {
	if free == 0 {
		return say.Error("rushhour.move_blocked", "Car", c.Name, "Direction", d.word(), "Obstacle", obstacle)
	}
	return say.Error("rushhour.move_too_far", "Car", c.Name, "Count", free, "Direction", d.word(), "Obstacle", obstacle)
}
