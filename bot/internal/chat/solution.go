package chat

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/narrate"
	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
)

// showSolution solves a new entry, stores it and posts its reply.
func (t *turn) showSolution(e *entry) error { return t.showPage(e, 0) }

// showPage is showSolution for one of a puzzle's several solutions.
func (t *turn) showPage(e *entry, page int) error {
	e.Intent = toSolve // what its buttons lead to is shown whole, too
	if err := t.solve(e); err != nil {
		return err
	}
	s, err := t.solutionScreen(e, page)
	if err != nil {
		return err
	}
	t.post(e.Place, s)
	return t.keep(e)
}

// showPrivately shows e's solution where only this person sees it.
func (t *turn) showPrivately(e *entry, page int) (err error) {
	at := e.Place
	if t.ev.Type != message.Pressed || !t.owns(at) || at.Public {
		if at, err = t.ownPlace(); err != nil {
			return err
		}
	}
	return t.showPage(e.moved(at), page)
}

func (t *turn) solutionScreen(e *entry, page int) (screen, error) {
	page = min(page, max(len(e.Answer.Solutions)-1, 0))
	s := solutionText(e, page, readingNote(e))
	sheets, err := pictures(e, page)
	if err != nil {
		return screen{}, err
	}
	for i, png := range sheets {
		name := "solution"
		if len(sheets) > 1 {
			name += "-" + strconv.Itoa(i+1)
		}
		s.picture(name, e.Position.title()+": "+verdict(e), png)
	}

	if e.Answer.Status == solver.Uncover {
		askWhatAppeared(&s, e)
	} else {
		s.row(t.followButtons(e)...)
		s.row(t.pageButtons(e, page)...)
	}
	s.row(t.colorSortButtons(e)...)
	var last []message.Button
	if t.ev.Origin.Can.Share && e.Answer.Status != solver.Uncover {
		last = append(last, message.Button{Type: message.ShareInline, Label: "Share", Data: e.shareCode()})
	}
	if e.Place.Public {
		last = append(last, deleteButton(e))
	}
	s.row(last...)
	s.buttons = packRows(s.buttons)
	return s, nil
}

// maxFramed is how many moves that uncover a cell share one picture.
const maxFramed = 4

// pictures draws an answer. A sheet would call one of several solutions the only
// one, and push the question about a hidden cell off a phone's screen.
func pictures(e *entry, page int) ([][]byte, error) {
	a, opts := e.Answer, e.Position.Look.options()
	switch {
	case len(a.Solutions) > 0:
		solved, err := e.puzzle.Apply(a.Solutions[page])
		if err != nil {
			return nil, err
		}
		png, err := render.Frame(solved, nil, opts)
		return [][]byte{png}, err
	case a.Status == solver.Uncover && len(a.Moves) <= maxFramed:
		png, err := render.Frame(e.puzzle, a.Moves, opts)
		return [][]byte{png}, err
	}
	return render.Sheet(e.puzzle, a.result(), opts)
}

// packRows fills up the rows when there would be too many of them.
func packRows(rows [][]message.Button) [][]message.Button {
	if len(rows) <= message.MaxButtonRows {
		return rows
	}
	return slices.Collect(slices.Chunk(slices.Concat(rows...), message.MaxButtonsPerRow))
}

// maxLayoutText is the longest that a solved layout is worth spelling out
// beside its picture.
const maxLayoutText = 600

// solutionText is a reply's words, which also stand without its picture.
func solutionText(e *entry, page int, reading string) screen {
	var s screen
	a := e.Answer
	summary := narrate.Describe(e.puzzle, a.result())
	s.add(message.Bold, verdict(e))
	s.add(message.Plain, caveat(e))
	s.add(message.Plain, e.Notes...)
	s.add(message.Plain, reading)

	list := message.Block{FileName: "steps.txt", Text: numbered(narrate.Steps(e.puzzle, a.Moves), 1)}
	if len(a.Solutions) > 0 {
		if a.Count > 1 {
			s.add(message.Plain, fmt.Sprintf("Solution %d of %d:", page+1, a.Count))
		}
		list.Text = strings.Join(narrate.Arrangement(e.puzzle, a.Solutions[page]), "\n")
		if solved, err := e.puzzle.Apply(a.Solutions[page]); err == nil && len(solved.String()) <= maxLayoutText {
			summary.Copy = solved.String()
		}
	}
	for _, block := range []message.Block{list, {Style: message.Code, Text: summary.Copy, FileName: "solution.txt"}} {
		if e.Place.Public {
			block.Style = message.Folded
		}
		if block.Text != "" {
			s.blocks = append(s.blocks, block)
		}
	}
	s.add(message.Plain, summary.Legend)
	if a.Status != solver.Uncover {
		s.add(message.Code, "/show "+e.shareCode())
	}
	return s
}

func numbered(steps []narrate.Step, first int) string {
	lines := make([]string, len(steps))
	for i, step := range steps {
		lines[i] = strconv.Itoa(first+i) + ". " + step.Text
	}
	return strings.Join(lines, "\n")
}

// verdict is a reply's headline. It never claims more than was proved.
func verdict(e *entry) string {
	a := e.Answer
	length := narrate.Describe(e.puzzle, a.result()).Length
	switch {
	case a.Status == solver.AlreadySolved:
		return "This puzzle is already solved!"
	case a.Status == solver.Unsolvable:
		return narrate.TermsFor(e.puzzle).NoSolution
	case a.Status == solver.GaveUp:
		return "I gave up: no answer in " + seconds(a.Budget) + "."
	case a.Status == solver.Uncover && len(a.Moves) == 0:
		return "A hidden cell is on top."
	case a.Status == solver.Uncover:
		return "Uncover a cell in " + length
	case a.Count > 0 && a.Optimal:
		return "Found " + narrate.Count(a.Count, "unique solution", "unique solutions")
	case a.Count > 0:
		return "Found at least " + narrate.Count(a.Count, "unique solution", "unique solutions")
	case a.Optimal:
		return "Shortest solution: " + length
	}
	return "Found a solution: " + length + ", not proved shortest"
}

// caveat is what the person should know beyond the verdict.
func caveat(e *entry) string {
	const restart = "Restart the level in your game, then tap Restart level. I remember every cell that you have seen."
	switch a := e.Answer; {
	case a.Status == solver.Uncover && a.Gamble:
		return "This is a gamble: depending on what is hidden, it may lead to a dead end. If so, restart the level; I'll remember what you saw."
	case e.deadEnd() && a.WayOut != nil:
		return restart + " " + a.WayOut.sentence(e.rules())
	case e.deadEnd():
		return restart
	case a.WayOut != nil:
		return a.WayOut.sentence(e.rules())
	case a.Status == solver.GaveUp:
		return "It may still have a solution: I ran out of time or memory before I could tell."
	case a.Status == solver.Solved && a.Count == 0 && !a.Optimal:
		return "The lower bound is " + narrate.TermsFor(e.puzzle).Length(a.LowerBound) + ": no solution can be shorter."
	}
	return ""
}

// followButtons lead to the other ways of following a solution.
func (t *turn) followButtons(e *entry) []message.Button {
	var buttons []message.Button
	if len(e.Answer.Moves) > 0 {
		buttons = append(buttons, button("Step by step", opViewer, e.code), button("Animation", opAnimation, e.code))
	}
	for i := range buttons {
		buttons[i] = t.personal(e.Place, buttons[i])
	}
	return append(buttons, t.playButtons(e)...)
}

// playButtons has one button, or none for a puzzle that cannot be played.
func (t *turn) playButtons(e *entry) []message.Button {
	if checkPlayable(e) != nil {
		return nil
	}
	return []message.Button{t.personal(e.Place, button("Play", opPlay, e.code))}
}

func (t *turn) pageButtons(e *entry, page int) []message.Button {
	var buttons []message.Button
	if page > 0 {
		buttons = append(buttons, t.personal(e.Place, button("Previous solution", opSolution, e.code, strconv.Itoa(page-1))))
	}
	if page+1 < len(e.Answer.Solutions) {
		buttons = append(buttons, t.personal(e.Place, button("Next solution", opSolution, e.code, strconv.Itoa(page+1))))
	}
	return buttons
}
