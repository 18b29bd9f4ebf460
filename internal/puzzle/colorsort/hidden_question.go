package colorsort

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

const (
	// maxColorButtons leaves a reply room for its other buttons.
	maxColorButtons = 17
	// colorsPerRow is how many colours' names fit across a phone.
	colorsPerRow = 4
	// maxColorName is the most characters that a typed colour may have.
	maxColorName = 24
)

// A question asks for the colour of the cell that an answer's moves uncover.
type question struct {
	board      *colorsort.Board
	cell       colorsort.Cell
	candidates []string
	// unseen is set if the cell may have a colour that is not on the board yet.
	unseen bool
	// pour is the move that uncovered the cell, if one did.
	pour solver.Move
}

func questionOf(s puzzle.Subject) (q question, ok bool) {
	x := explorationOf(s)
	if x == nil || s.Answer == nil || s.Answer.Status != solver.Uncover {
		return q, false
	}
	moves := s.Answer.Moves
	end, _ := solver.Replay(s.Puzzle, moves) // nil after an error
	if q.board, ok = end.(*colorsort.Board); ok {
		q.cell, q.candidates, q.unseen, ok = q.board.Uncovered()
		// Buttons hold an index, and a board's own order changes when it is stored.
		slices.Sort(q.candidates)
	}
	if q.pour = x.Along; len(moves) > 0 {
		q.pour = moves[len(moves)-1]
	}
	return q, ok
}

// along returns the colour of the cell if the game poured it along with its
// like above, as some games do, and "" if that cannot have happened.
func (q question) along() string {
	from, to, err := colorsort.ParsePour(q.pour)
	d := q.board.Draft()
	if err != nil || from != q.cell.Tube || d.Rules == colorsort.Ball {
		return ""
	}
	if target := d.Tubes[to].Colors; len(target) > 0 && len(target) < d.Height && slices.Contains(q.candidates, target[0]) {
		return target[0]
	}
	return ""
}

func (q question) offer(offer *puzzle.Offer) {
	offer.Question, offer.Unheard = say.New("hidden.question", "Tube", q.cell.Tube+1), say.New("hidden.unheard")
	var colors []puzzle.Action
	for i, name := range q.candidates[:min(len(q.candidates), maxColorButtons)] {
		colors = append(colors, puzzle.NewAction(say.Verbatim(puzzle.Name(name)), actReveal, strconv.Itoa(i)))
	}
	if q.unseen || len(q.candidates) > maxColorButtons {
		colors = append(colors, puzzle.Action{Label: say.New("button.another_color"), Input: []string{actReveal}, Invites: true})
	}
	offer.Answers = slices.Collect(slices.Chunk(colors, colorsPerRow))
	if color := q.along(); color != "" {
		along := puzzle.NewAction(say.New("button.poured_along", "Color", puzzle.Name(color)), actAlong)
		offer.Answers = append(offer.Answers, []puzzle.Action{along})
	}
}

// Hear takes a message as the colour that appeared.
func (editor) Hear(desk puzzle.Desk, s puzzle.Subject, text string, invited bool) (*puzzle.Subject, error) {
	color := colorWord(text)
	q, asking := questionOf(s)
	if color == "" || !asking {
		return nil, nil
	}
	d := q.board.Draft()
	switch named, labelled := colorNamed(d, color), Labelled(q.board, color); {
	case named != "":
		color = named
	case labelled != "" && !invited:
		color = labelled
	case isLabel(color):
	// Where a colour is called r, red may be that one or a new one.
	case invited, palette.IsColor(color) && colorNamed(d, string([]rune(color)[0])) == "":
		color = strings.ToLower(color)
	default:
		return nil, nil
	}
	x := explorationOf(s)
	if err := x.reveal(&s, q, color); err != nil {
		return nil, err
	}
	return &s, x.record(desk, &s)
}

// colorWord returns text as one word, if it is a word or two that could name a colour.
func colorWord(text string) string {
	text = strings.TrimRight(strings.TrimSpace(text), ".!")
	words := strings.Fields(text)
	if len(words) > 2 || utf8.RuneCountInString(text) > maxColorName || strings.ContainsAny(text, "\n|,;/?*$") {
		return ""
	}
	return strings.Join(words, "-")
}

// isLabel reports whether word is one letter, or like "7" or "c12".
func isLabel(word string) bool {
	first, size := utf8.DecodeRuneInString(word)
	return size == len(word) && unicode.IsLetter(first) || len(word) <= 3 && strings.ContainsAny(word, "0123456789")
}
