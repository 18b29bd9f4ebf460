package rushhour

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/internal/text"
)

// A carTable is a list of cars in some other solver's form, a car a line:
//
//	car,orientation,col,row,length
//	X,H,1,3,2
//
// Such lists agree on nothing, so every way to read the numbers is tried.
type carTable struct {
	cars []tableCar
	// columns says what each number is, as "r", "c" and "l", if a header does.
	columns string
	size    int
	// lines are those that the table takes up.
	lines []line
}

type tableCar struct {
	name     string
	vertical bool
	numbers  []int
	// length is what a word such as "truck" implies, or zero.
	length int
}

var (
	tableWord = text.Pattern(`\pL+|\d{1,3}`)
	packedCar = text.Pattern(`^(\pL)(\d)(\d)([HVhv])(\d)?$`)
	// packedAxis is "hcar" or "vbus".
	packedAxis = text.Pattern(`(?i)\b([hv])(car|bus|truck)\b`)
	// listedCar is one of several cars on a line.
	listedCar   = text.Pattern(`\([^()]*\)|\[[^()\[\]]*\]|[^\s()\[\]]{4,}`)
	lengthOf    = map[string]int{"car": minCar, "truck": minCar + 1, "lorry": minCar + 1, "bus": minCar + 1}
	columnWords = map[string]string{
		"row": "r", "y": "r", "col": "c", "column": "c", "x": "c", "length": "l", "len": "l", "size": "l",
		"car": "", "truck": "", "lorry": "", "bus": "", "id": "", "name": "", "vehicle": "", "color": "", "colour": "", "orientation": "", "direction": "", "dir": "", "axis": "", "at": "",
	}
)

var (
	axisKey   = text.Pattern(`(?i)\b(?:orientation|(?:is_?)?(?:horizontal|vertical))\b`)
	lengthKey = text.Pattern(`(?i)\blen(?:gth)?\b`)
)

// hasCarKeys reports whether lines name the columns of a table of cars, even one
// that cannot be read.
func hasCarKeys(lines []line) bool {
	has := func(key *regexp.Regexp) bool {
		return slices.ContainsFunc(lines, func(l line) bool { return key.MatchString(l.text) })
	}
	return has(lengthKey()) && has(axisKey())
}

func isAxis(word string) bool {
	word = strings.ToLower(word)
	return strings.HasPrefix("horizontal", word) || strings.HasPrefix("vertical", word)
}

// tableOf reports whether most of the lines are cars with as many numbers each.
func tableOf(lines []line) (t carTable, ok bool) {
	if isList(lines) || len(lines) > mostLines {
		return t, false
	}
	t.size = listSize
	var counts []int
	for _, l := range lines {
		words := tableWord().FindAllString(packedAxis().ReplaceAllString(l.text, "$1 $2"), -1)
		packed := packedCar().FindStringSubmatch(l.text)
		if packed != nil {
			words = tableWord().FindAllString(strings.Join(packed[1:], " "), -1)
		}
		car, columns, isCar := tableCarOf(words)
		isCar = isCar && (len(car.numbers) == 3 || packed != nil || car.length > 0) // only those forms have a rule for a missing length
		switch {
		case isCar && (t.cars == nil || len(car.numbers) == len(t.cars[0].numbers)):
			t.cars, t.columns = append(t.cars, car), cmp.Or(t.columns, columns)
		case isCar:
			return t, false
		case t.cars == nil && len(columns) > 1 && len(car.numbers) == 0:
			t.columns = columns
		case t.cars == nil && sizeLine().MatchString(l.text):
			counts = append(counts, car.numbers...)
		default:
			continue
		}
		t.lines = append(t.lines, l)
	}
	for _, n := range counts {
		if n != len(t.cars) && n != len(t.cars)-1 {
			t.size = n
		}
	}
	return t, len(t.cars) > 1 && 2*len(t.lines) > len(lines) && t.size >= minCar && t.size <= maxSize
}

// aCarALine unfolds a list such as "X02H O20V" or "[(X,2,0,2,H), ...]" on the last line.
func aCarALine(lines []line) []line {
	last := lines[len(lines)-1]
	var cars []line
	for _, car := range listedCar().FindAllString(last.text, mostLines) {
		cars = append(cars, line{last.number, car})
	}
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	if t, ok := tableOf(cars); !ok || len(t.lines) < len(cars) || strings.ContainsFunc(listedCar().ReplaceAllString(last.text, ""), isWord) {
		return lines
	}
	return slices.Concat(lines[:len(lines)-1], cars)
}

// tableCarOf also returns the names of the columns that the line gives.
func tableCarOf(words []string) (car tableCar, columns string, ok bool) {
	var others []string
	for i, word := range words {
		n, err := strconv.Atoi(word)
		column, named := columnWords[strings.ToLower(word)]
		switch {
		case err == nil:
			car.numbers = append(car.numbers, n)
		// A capital X or Y is a car, and so is a small one that comes first.
		case named && (len(word) > 1 || i > 0 && unicode.IsLower(rune(word[0])) || !slices.ContainsFunc(words, wholeNumber().MatchString)):
			columns, car.length = columns+column, cmp.Or(car.length, lengthOf[strings.ToLower(word)])
		default:
			others = append(others, word)
		}
	}
	if len(others) == 0 || len(others) > 3 || len(car.numbers) < 2 || len(car.numbers) > 4 {
		return car, columns, false
	}
	axis := len(others) - 1
	if !isAxis(others[axis]) {
		axis = 0
	}
	car.vertical, ok = strings.EqualFold(others[axis][:1], "v"), isAxis(others[axis])
	car.name = strings.Join(slices.Delete(others, axis, axis+1), " ")
	if len(car.numbers) == 4 {
		car.name, car.numbers = strconv.Itoa(car.numbers[0]), car.numbers[1:]
	}
	return car, columns, ok
}

// readTable returns nothing and no error if the lines are no table of cars.
func (k sketch) readTable(lines []line) ([]solver.Reading, error) {
	lines = aCarALine(lines)
	t, ok := tableOf(lines)
	if !ok {
		return nil, nil
	}
	k = k.skipping(lines, t.lines)
	orders := []string{"rcl", "crl", "lrc", "lcr"}
	if len(t.cars[0].numbers) == 2 {
		orders = []string{"rc", "cr"}
	}
	if len(t.columns) == len(orders[0]) {
		orders = []string{t.columns}
	}
	// A way of reading that puts the target where the game has it outranks all others.
	var placed, others []solver.Reading
	var nearest []gridRow
	leastOff := 2 * len(t.cars)
	for _, order := range orders {
		for base := range 2 {
			rows, misfits := t.grid(order, base)
			if off := 2*misfits + pick(slices.Contains(rows[(t.size-1)/2].squares, 'X'), 0, 1); off < leastOff {
				nearest, leastOff = rows, off
			}
			if misfits > 0 {
				continue
			}
			k := k.noted(pick(strings.Index(order, "r") < strings.Index(order, "c"),
				say.New("rushhour.note_rows_first", "Base", base), say.New("rushhour.note_columns_first", "Base", base)))
			k.renamed = !t.hasLetters()
			for _, r := range k.readGrid(rows) {
				if b := r.Puzzle.(*Board); b.cars[0].Row == b.usualRow() && !b.cars[0].Vertical {
					placed = append(placed, r)
				} else {
					others = append(others, r)
				}
			}
		}
	}
	readings := pick(placed != nil, placed, others)
	if readings == nil {
		fault := say.Error("rushhour.table_fault", "Size", t.size)
		return nil, withGrid(fault, nearest, cmp.Or(k.exit, Right))
	}
	for i, r := range readings {
		if len(readings) > 1 || placed == nil && len(orders) > 1 || t.cars[0].name == "" && len(r.Doubts) == 0 {
			readings[i] = reading.Doubted(r, reading.Doubt{Text: say.New("rushhour.doubt_table")})
		}
	}
	return readings, nil
}

// hasLetters reports whether each car has a letter of its own.
func (t carTable) hasLetters() bool {
	seen := map[string]bool{}
	for _, car := range t.cars {
		if name := []rune(car.name); len(name) != 1 || !isName(name[0]) || seen[car.name] {
			return false
		}
		seen[car.name] = true
	}
	return true
}

// grid draws the cars, and counts those that do not fit. Without a length, O to R
// are lorries, as in the game.
func (t carTable) grid(order string, base int) (rows []gridRow, misfits int) {
	rows = emptyGrid(t.size)
	for i, listed := range t.cars {
		car := Car{Vertical: listed.vertical, Length: cmp.Or(listed.length, pick(strings.Contains("OPQR", listed.name), minCar+1, minCar))}
		for n, what := range order {
			*map[rune]*int{'r': &car.Row, 'c': &car.Col, 'l': &car.Length}[what] = listed.numbers[n] - pick(what == 'l', 0, base)
		}
		letter := rune(carLetters[i%len(carLetters)])
		if t.hasLetters() {
			letter = []rune(listed.name)[0]
		} else if strings.EqualFold(listed.name, "X") || lexicon.SameColor(listed.name, "red") {
			letter = 'X'
		}
		if !drawCar(rows, car, letter) {
			misfits++
		}
	}
	return rows, misfits
}
