package colorsort

import (
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/internal/text"
)

func (l listing) obstacleFaults() (faults []say.Text) {
	if !l.hasObstacles() {
		return nil
	}
	if t := slices.IndexFunc(l.Tubes, func(t Tube) bool { return t.Mark != Unmarked }); t >= 0 {
		faults = append(faults, say.New("sort_board.mark_with_obstacles", "Tube", t+1, "Mark", text.Clip(string(l.Tubes[t].Mark))))
	}
	if t := slices.IndexFunc(l.Tubes, Tube.coversAny); t >= 0 && l.Drain {
		faults = append(faults, say.New("sort_board.drain_with_cover", "Tube", t+1))
	}
	for t, tube := range l.Tubes {
		if tube.Size < 0 || tube.Size > maxHeight {
			faults = append(faults, badSize(t, tube.Size))
		}
		for i, name := range tube.Colors {
			if tube.covers(i) && !isCoverable(name) && isColorWord(name) {
				faults = append(faults, say.New("sort_board.bad_name", "Name", text.Quote(Hidden+name), "Tube", t+1))
			}
		}
		if fault := l.barrierFault(t); !fault.IsZero() {
			faults = append(faults, fault)
		}
	}
	return faults
}

func badSize(t, size int) say.Text {
	return say.New("sort_board.bad_size", "Tube", t+1, "Size", size, "Limit", maxHeight)
}

func (l listing) barrierFault(t int) say.Text {
	b := l.Tubes[t].Barrier
	if b.IsZero() {
		return say.Text{}
	}
	if b.Kind != Closed && b.Kind != FillOnly && b.Kind != Only || (b.Kind == Only) != (b.Color != "") || b.Until.count() > 1 {
		return say.New("sort_board.odd_bracket", "Tube", t+1, "Bracket", text.Quote(b.String()))
	}
	for _, name := range b.colors() {
		if name == Hidden || !isColorWord(name) || strings.ContainsAny(name, "[]") {
			return say.New("sort_board.bad_barrier_color", "Tube", t+1, "Name", text.Quote(name))
		}
	}
	waitsFor, key := b.Until.Tubes, b.Until.Key
	if key != nil {
		waitsFor = []int{key.Tube}
	}
	for _, other := range waitsFor {
		if other < 0 || other >= len(l.Tubes) {
			return say.New("sort_board.missing_tube", "Tube", t+1, "Missing", other+1, "Last", len(l.Tubes))
		}
	}
	switch {
	case b.Until.More < 0:
		return say.New("sort_board.bad_counter", "Tube", t+1, "More", b.Until.More)
	case key == nil:
	case l.Drain:
		return say.New("sort_board.drain_with_key", "Tube", t+1)
	case key.Level < 0 || key.Level >= len(l.Tubes[key.Tube].Colors):
		return say.New("sort_board.missing_cell", "Tube", t+1, "Level", key.Level+1, "KeyTube", key.Tube+1,
			"Cells", countCells(len(l.Tubes[key.Tube].Colors)))
	}
	return say.Text{}
}

// shelf returns false if a size is over the limits, which is a fault of its own.
func (l listing) shelf() (shelf, bool) {
	sizes := make([]int, len(l.Tubes))
	for t := range sizes {
		if sizes[t] = l.size(t); sizes[t] < 1 || sizes[t] > maxHeight {
			return shelf{}, false
		}
	}
	if l.Height > maxHeight || len(sizes) > maxTubes {
		return shelf{}, false
	}
	return shelfOf(sizes, l.Height, l.Repeats), true
}

func (c census) counts() []int {
	counts := make([]int, len(c.colors))
	for i, color := range c.colors {
		counts[i] = color.count
	}
	return counts
}

// portionFaults is countFaults for a board with repeats or several sizes.
func (l listing) portionFaults(c census) ([]say.Text, []Cell) {
	s, ok := l.shelf()
	if !ok || s.fits(c.counts(), c.hidden) {
		return nil, nil
	}
	wrong := s.misfits(c)
	suspects := l.cellsWhere(func(_ int, name string) bool {
		return slices.ContainsFunc(wrong, func(color colorCount) bool { return color.name == name })
	})
	var fault say.Text
	switch {
	case len(wrong) > 0 && s.repeats:
		fault = say.New("sort_board.miscount_repeats", "Counts", countList(wrong), "Height", s.height)
	case len(wrong) > 0:
		fault = say.New("sort_board.miscount_sizes", "Counts", countList(wrong), "Shelf", s.describe())
	case c.hidden > 0:
		fault = say.New("sort_board.hidden_misfit", "Count", c.hidden, "Shelf", s.describe())
		return []say.Text{say.New("sort_board.check_hidden", "Fault", fault)}, nil
	default:
		return []say.Text{say.New("sort_board.too_few_for_repeats", "Needed", c.cells/s.height, "Height", s.height, "Shelf", s.describe())}, nil
	}
	return []say.Text{say.New("sort_board.check_tubes", "Fault", fault, "Tubes", tubesOf(suspects))}, suspects
}

// misfits returns the colours that have no tube to end in, whatever is hidden.
func (s shelf) misfits(c census) (wrong []colorCount) {
	var colorsOf [maxHeight + 1]int // by their count
	for _, color := range c.colors {
		if color.count <= maxHeight {
			colorsOf[color.count]++
		}
	}
	for _, color := range c.colors {
		var fits bool
		switch n := color.count; {
		case s.repeats:
			fits = c.hidden > 0 || n%s.height == 0
		case n > maxHeight:
		case c.hidden > 0:
			fits = slices.Max(s.tubes[n:]) > 0
		default:
			fits = colorsOf[n] <= s.tubes[n]
		}
		if !fits {
			wrong = append(wrong, color)
		}
	}
	return wrong
}

// describe says "1 tube of size 3 and 9 tubes of size 4".
func (s shelf) describe() say.Text {
	var groups []say.Text
	for size, n := range s.tubes {
		if n > 0 {
			groups = append(groups, say.New("sort_board.tubes_of_size", "Count", n, "Size", strconv.Itoa(size)))
		}
	}
	return say.All(groups...)
}

// absentColorFaults finds, on a board that is otherwise valid, the barriers that
// name a colour which no cell has or could have.
func (l listing) absentColorFaults(c census) (faults []say.Text) {
	var absent []string
	for t, tube := range l.Tubes {
		if tube.Barrier.IsZero() {
			continue
		}
		for _, name := range tube.Barrier.colors() {
			if slices.Contains(absent, name) || slices.ContainsFunc(c.colors, func(color colorCount) bool { return color.name == name }) {
				continue
			}
			if s, _ := l.shelf(); s.fits(append(c.counts(), make([]int, len(absent)+1)...), c.hidden) {
				absent = append(absent, name)
				continue
			}
			faults = append(faults, absentColor(t, name, c))
		}
	}
	return faults
}

func absentColor(t int, name string, c census) say.Text {
	var present []say.Text
	for _, color := range c.colors {
		present = append(present, say.Verbatim(shownName(color.name)))
	}
	if len(present) == 0 {
		return say.New("sort_board.bad_barrier_color", "Tube", t+1, "Name", text.Quote(name))
	}
	return say.New("sort_board.absent_color", "Tube", t+1, "Name", text.Quote(name), "Colors", say.Any(present...))
}
