package chat

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/internal/narrate"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// maxColorButtons leaves a reply room for its other buttons.
const maxColorButtons = 18

// An exploration is what is known of a level with hidden cells. A hidden cell
// cannot move before it is seen, so what appears in mid-game also holds for
// the same cell at the level's start.
type exploration struct {
	// Sent is the board as the person sent it.
	Sent string `json:"sent"`
	// Start is Sent with every cell seen since.
	Start string `json:"start"`
	// Previous is the entry before the last answer, to take back a slip.
	Previous string `json:"previous,omitempty"`
}

func (x *exploration) fresh() bool { return x.Sent == x.Start }

// recallSeen starts exploring a board with hidden cells, from all that is
// known if the person has sent this level before.
func (t *turn) recallSeen(e *entry, known profile) error {
	sent := e.Position.Text
	if !slices.Contains(strings.Fields(sent), colorsort.Hidden) {
		return nil
	}
	e.Exploration = &exploration{Sent: sent, Start: sent}
	last, err := t.findEntry(known.Exploring)
	if last == nil || err != nil || last.Exploration == nil || last.Exploration.Sent != sent || last.Exploration.fresh() {
		return err
	}
	e.Exploration.Start = last.Exploration.Start
	e.Notes = append(e.Notes, "I have filled in the cells that you uncovered in this level before.")
	return e.restart()
}

func (e *entry) restart() error {
	start, err := colorsort.Parse(e.Exploration.Start)
	if err == nil {
		e.setPuzzle(start)
	}
	return err
}

// deadEnd reports whether uncovering has led where only a restart helps.
func (e *entry) deadEnd() bool {
	return e.Answer.Status == solver.Unsolvable && e.restartable()
}

func (e *entry) restartable() bool {
	return e.Exploration != nil && e.Exploration.Start != e.Position.Text
}

// A question asks for the colour of the cell that an answer's moves uncover.
type question struct {
	board      *colorsort.Board
	cell       colorsort.Cell
	candidates []string
	// unseen is set if the cell may have a colour that is not on the board yet.
	unseen bool
}

func (e *entry) question() (q question, ok bool) {
	if e.Exploration == nil || e.Answer == nil || e.Answer.Status != solver.Uncover {
		return q, false
	}
	end, _ := solver.Replay(e.puzzle, e.Answer.Moves) // nil after an error
	if q.board, ok = end.(*colorsort.Board); ok {
		q.cell, q.candidates, q.unseen, ok = q.board.Uncovered()
		// Buttons hold an index, and a board's own order changes when it is stored.
		slices.Sort(q.candidates)
	}
	return q, ok
}

func askWhatAppeared(s *screen, e *entry) {
	q, ok := e.question()
	if !ok {
		return
	}
	s.add(Bold, fmt.Sprintf("What colour appeared on top of tube %d?", q.cell.Tube+1))
	var buttons []Button
	for i, name := range q.candidates[:min(len(q.candidates), maxColorButtons)] {
		buttons = append(buttons, button(narrate.Name(name), opReveal, e.code, strconv.Itoa(i)))
	}
	if q.unseen || len(q.candidates) > maxColorButtons {
		buttons = append(buttons, button("Another colour", opReveal, e.code))
	}
	for row := range slices.Chunk(buttons, 4) {
		s.row(row...)
	}
}

func explorationButtons(e *entry) []Button {
	var buttons []Button
	x := e.Exploration
	if e.restartable() {
		buttons = append(buttons, button("Restart level", opRestart, e.code))
	}
	switch {
	case x != nil && x.Previous != "":
		buttons = append(buttons, button("Undo", opUnreveal, e.code))
	case x != nil && !x.fresh():
		buttons = append(buttons, button("Forget seen cells", opAfresh, e.code))
	}
	return buttons
}

// explorationPressed turns next, a copy of e, into what the button asks for.
func (t *turn) explorationPressed(e, next *entry, p tap) error {
	if e.Exploration == nil {
		return errExpired
	}
	x := *e.Exploration
	next.Exploration, next.Notes = &x, nil
	q, asking := e.question()
	var err error
	switch i := p.number(0); {
	case p.op == opReveal && asking && i < 0:
		return t.askToTypeColor(e)
	case p.op == opReveal && asking && i < len(q.candidates):
		err = next.reveal(e, q, q.candidates[i])
	case p.op == opRestart:
		x.Previous = e.code
		next.Notes = []string{"From the start of the level, with every cell that you have seen."}
		err = next.restart()
	case p.op == opAfresh:
		x.Start, x.Previous = x.Sent, ""
		err = next.restart()
	case p.op == opUnreveal:
		if e, err = t.loadEntry(x.Previous); err == nil {
			next = e.moved(next.Place)
		}
	default:
		return errExpired
	}
	if err != nil {
		return err
	}
	return t.showSolution(next)
}

// reveal makes e the position after asked's moves, with the answer to q.
func (e *entry) reveal(asked *entry, q question, color string) error {
	start, err := colorsort.Parse(asked.Exploration.Start)
	if err != nil {
		return err
	}
	now, err := q.board.Reveal(q.cell, color)
	if err == nil {
		start, err = start.Reveal(q.cell, color)
	}
	if err != nil {
		return refusal("That can't be: " + err.Error() + ".")
	}
	e.setPuzzle(now)
	e.Exploration = &exploration{Sent: asked.Exploration.Sent, Start: start.String(), Previous: asked.code}
	e.Notes = []string{fmt.Sprintf("Tube %d showed %s. Go on from there.", q.cell.Tube+1, narrate.Name(color))}
	return nil
}

func (t *turn) askToTypeColor(e *entry) error {
	how := "Send me its name, in one word."
	if t.ev.Origin.Group {
		how = "Send /solve and its name, in one word."
	}
	t.tell(how)
	return t.remember(func(p *profile) { p.Exploring = e.code })
}

// typedColor takes a lone word as the answer to "What colour appeared?".
func (t *turn) typedColor() (done bool, err error) {
	words := strings.Fields(t.ev.Content.Text)
	if len(words) != 1 || refersToQuoted(t.ev) || len([]rune(words[0])) > 20 || strings.ContainsAny(words[0], "|#,;/") {
		return false, nil
	}
	known, err := t.profile()
	if err != nil {
		return false, err
	}
	e, err := t.findEntry(known.Exploring)
	if e == nil || err != nil {
		return false, err
	}
	q, asking := e.question()
	if !asking || e.Place.Public != t.newPlace().Public {
		return false, nil
	}
	color := words[0]
	if i := slices.IndexFunc(q.candidates, func(name string) bool { return strings.EqualFold(name, color) }); i >= 0 {
		color = q.candidates[i]
	} else if color = strings.ToLower(color); !q.unseen || t.overheard() {
		return false, nil
	}
	next := e.moved(t.newPlace())
	if err := next.reveal(e, q, color); err != nil {
		return true, err
	}
	return true, t.showSolution(next)
}
