package chat

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/narrate"
	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// maxColorButtons leaves a reply room for its other buttons.
const maxColorButtons = 17

// An exploration is what is known of a level with hidden cells. A hidden cell
// cannot move before it is seen, so what appears in mid-game also holds for
// the same cell at the level's start.
type exploration struct {
	// Sent is the board as the person sent it, but for its rules.
	Sent string `json:"sent"`
	// Start is Sent with every cell seen since.
	Start string `json:"start"`
	// Previous is the entry before the last answer, to take back a slip.
	Previous string `json:"previous,omitempty"`
	// Along is the last pour, if it took a hidden cell along: it may have taken
	// the next one too.
	Along solver.Move `json:"along,omitempty"`
}

func (x *exploration) fresh() bool { return x.Sent == x.Start }

// A seenLevel is the latest Start of one person's exploration of one level.
type seenLevel struct {
	Start string `json:"start"`
}

func (t *turn) levelKey(sent string) string {
	return fmt.Sprintf("%s%s/%x", levels, t.ev.Origin.Person(), sha256.Sum256([]byte(sent)))
}

// cells returns e's board without its rules, which have no bearing on what is
// hidden.
func (e *entry) cells() string {
	b, _ := e.board()
	return b.WithRules(colorsort.Water).String()
}

// recallSeen starts exploring a board with hidden cells, from all that is
// known if the person has sent this level before.
func (t *turn) recallSeen(e *entry) error {
	sent := e.cells()
	if !slices.Contains(strings.Fields(sent), colorsort.Hidden) {
		return nil
	}
	e.Exploration = &exploration{Sent: sent, Start: sent}
	seen, err := load[seenLevel](t, t.levelKey(sent))
	if seen == nil || err != nil || seen.Start == sent {
		return err
	}
	e.Exploration.Start = seen.Start
	e.Notes = append(e.Notes, "I have filled in the cells that you uncovered in this level before.")
	return e.restart()
}

func (t *turn) keepSeen(e *entry) error {
	if e.Exploration == nil {
		return nil
	}
	return save(t, t.levelKey(e.Exploration.Sent), &seenLevel{Start: e.Exploration.Start})
}

// restart goes back to the level's start. As in the games, added tubes are lost.
func (e *entry) restart() error {
	start, err := colorsort.Parse(e.Exploration.Start)
	if err == nil {
		e.setBoard(start.WithRules(e.rules()))
	}
	return err
}

// deadEnd reports whether uncovering has led where only a restart helps.
func (e *entry) deadEnd() bool {
	return e.Answer.Status == solver.Unsolvable && e.restartable()
}

func (e *entry) restartable() bool { return e.Exploration != nil && e.Exploration.Start != e.cells() }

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
	if q.pour = e.Exploration.Along; len(e.Answer.Moves) > 0 {
		q.pour = e.Answer.Moves[len(e.Answer.Moves)-1]
	}
	return q, ok
}

func askWhatAppeared(s *screen, e *entry) {
	q, ok := e.question()
	if !ok {
		return
	}
	s.add(message.Bold, fmt.Sprintf("What colour appeared on top of tube %d?", q.cell.Tube+1))
	var buttons []message.Button
	for i, name := range q.candidates[:min(len(q.candidates), maxColorButtons)] {
		buttons = append(buttons, button(narrate.Name(name), opReveal, e.code, strconv.Itoa(i)))
	}
	if q.unseen || len(q.candidates) > maxColorButtons {
		buttons = append(buttons, button("Another colour", opReveal, e.code))
	}
	for row := range slices.Chunk(buttons, 4) {
		s.row(row...)
	}
	if color := q.along(); color != "" {
		s.row(button("More "+narrate.Name(color)+" poured along", opAlong, e.code))
	}
}

func explorationButtons(e *entry) []message.Button {
	var buttons []message.Button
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
	case p.op == opAlong && asking && q.along() != "":
		err = next.pourAlong(e, q)
	case p.op == opRestart:
		x.Previous, x.Along = e.code, ""
		next.Notes = []string{"From the start of the level, with every cell that you have seen."}
		err = next.restart()
	case p.op == opAfresh:
		x = exploration{Sent: x.Sent, Start: x.Sent}
		err = next.restart()
	case p.op == opUnreveal:
		if e, err = t.loadEntry(x.Previous); err == nil {
			rules := next.rules()
			if next = e.moved(next.Place); next.rules() != rules {
				err = next.redraw(toggleRules)
			}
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
		return refusal(sentence("that can't be: " + err.Error()))
	}
	e.setPuzzle(now)
	e.Exploration = &exploration{Sent: asked.Exploration.Sent, Start: start.String(), Previous: asked.code}
	e.Notes = []string{fmt.Sprintf("Tube %d showed %s. Go on from there.", q.cell.Tube+1, narrate.Name(color))}
	return nil
}

// pourAlong is reveal for a cell that went with the pour that uncovered it.
func (e *entry) pourAlong(asked *entry, q question) error {
	if err := e.reveal(asked, q, q.along()); err != nil {
		return err
	}
	poured, err := e.puzzle.Apply(q.pour)
	if err != nil {
		return err
	}
	e.setPuzzle(poured)
	e.Exploration.Along = q.pour
	e.Notes = []string{fmt.Sprintf("One more %s left tube %d. Go on from there.", narrate.Name(q.along()), q.cell.Tube+1)}
	return nil
}

func (t *turn) askToTypeColor(e *entry) error {
	how := "Send me its name."
	if t.ev.Origin.Whispered {
		how = "Send /solve and its name."
	} else if t.ev.Origin.Group {
		how = "Reply to my message with its name."
	}
	t.tell(how)
	return t.remember(func(p *profile) { p.Asked, p.Naming = e.code, true })
}

// openQuestion returns the entry in this chat that waits for this person to
// name a colour, or nil.
func (t *turn) openQuestion() (*entry, question, error) {
	known, err := t.profile()
	if err != nil {
		return nil, question{}, err
	}
	e, err := t.findEntry(cmp.Or(t.follows, known.Asked))
	if e != nil && e.Exploration != nil && t.answers(e.Place) {
		e, err = t.findEntry(e.Exploration.Previous)
	}
	if e == nil || err != nil || !t.owns(e.Place) {
		return nil, question{}, err
	}
	q, asking := e.question()
	if !asking {
		return nil, q, nil
	}
	return e, q, nil
}

// maxColorName is the most characters that a typed colour may have.
const maxColorName = 24

// colorWord returns text as one word, if it is a word or two that could name a colour.
func colorWord(text string) string {
	text = strings.TrimRight(strings.TrimSpace(text), ".!")
	words := strings.Fields(text)
	if len(words) > 2 || utf8.RuneCountInString(text) > maxColorName || strings.ContainsAny(text, "\n|,;/?*$") {
		return ""
	}
	return strings.Join(words, "-")
}

// typedColor takes a message as the answer to "What colour appeared?", unless
// it could as well be small talk.
func (t *turn) typedColor() (done bool, err error) {
	color := colorWord(t.ev.Content.Text)
	if color == "" {
		return false, nil
	}
	e, q, err := t.openQuestion()
	if e == nil || err != nil {
		return false, err
	}
	known, err := t.profile()
	if err != nil {
		return false, err
	}
	switch named, labelled := colorNamed(q.board, color), narrate.Labelled(q.board, color); {
	case named != "":
		color = named
	case labelled != "" && !known.Naming:
		color = labelled
	case isLabel(color):
	// Where a colour is called r, red may be that one or a new one.
	case known.Naming, palette.IsColor(color) && !hasColor(q.board, string([]rune(color)[0])):
		color = strings.ToLower(color)
	default:
		return false, nil
	}
	t.follows = e.code
	next := e.moved(t.newPlace())
	if err := next.reveal(e, q, color); err != nil {
		return true, err
	}
	return true, t.showSolution(next)
}

// isLabel reports whether word is one letter, or like "7" or "c12".
func isLabel(word string) bool {
	first, size := utf8.DecodeRuneInString(word)
	return size == len(word) && unicode.IsLetter(first) || len(word) <= 3 && strings.ContainsAny(word, "0123456789")
}
