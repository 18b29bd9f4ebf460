package colorsort

import (
	"slices"
	"strconv"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// An obstacle key's input is the tube, one of these kinds, and the choices made
// so far. They stand in old buttons, so they stay.
const (
	noObstacle = "none"
	notBought  = "shut"
	clay       = "clay"
	curtain    = "curtain" // the colour's index
	tag        = "tag"     // the colour's index
	passingTag = "tagtill" // the colour's index
	plaster    = "plaster" // the set of tubes as bits, then done
	ice        = "ice"     // likewise
	lock       = "lock"    // the key's tube, then its level
	counter    = "count"   // how many

	// turnPage stands instead of a choice, before the number of a page of them.
	turnPage = "p"
	done     = "ok"
	// bitsBase writes a set of 64 tubes in 13 characters.
	bitsBase = 36
	// maxCounted is more than games' counters show.
	maxCounted = 15
)

func obstacleKinds(tube int) [][]puzzle.Action {
	kind := func(label say.Text, kind string) puzzle.Action { return key(label, toObstacle, tube, kind) }
	return [][]puzzle.Action{
		{kind(say.New("button.curtain"), curtain), kind(say.New("button.clay"), clay), kind(say.New("button.ice"), ice)},
		{kind(say.New("button.plaster"), plaster), kind(say.New("button.lock"), lock), kind(say.New("button.counter"), counter)},
		{kind(say.New("button.tag"), tag), kind(say.New("button.passing_tag"), passingTag)},
		{kind(say.New("button.not_bought"), notBought), kind(say.New("button.no_obstacle"), noObstacle)},
	}
}

// obstacle shows the next page on the way to a tube's barrier, or sets it.
func (p *press) obstacle() error {
	if len(p.input) < 3 {
		p.Prompt = say.Join("\n", say.New("draft.obstacles"), say.New("draft.pick_obstacle", "Tube", p.tube+1))
		p.Keys = append(obstacleKinds(p.tube), []puzzle.Action{back(toTube, p.tube)})
		return nil
	}
	barrier, chosen := colorsort.Barrier{Kind: colorsort.Closed}, true
	switch kind := p.input[2]; kind {
	case noObstacle:
		barrier.Kind = ""
	case notBought:
	case clay:
		barrier.Kind = colorsort.FillOnly
	case curtain:
		barrier.Until.Color, chosen = p.chooseColor(say.New("draft.curtain_color", "Tube", p.tube+1))
	case tag, passingTag:
		barrier.Kind = colorsort.Only
		barrier.Color, chosen = p.chooseColor(say.New("draft.tag_color", "Tube", p.tube+1))
		if kind == passingTag {
			barrier.Until.Color = barrier.Color
		}
	case plaster, ice:
		barrier.Until.Tubes, chosen = p.chooseTubes()
		if kind == ice {
			barrier.Kind = colorsort.FillOnly
		}
	case lock:
		barrier.Until.Key, chosen = p.chooseKey()
	case counter:
		barrier.Until.More = p.number(3)
		if chosen = barrier.Until.More > 0; !chosen {
			p.ask(say.New("draft.counter", "Tube", p.tube+1), numberKeys(1, maxCounted, 0, toObstacle, p.tube, counter), 5, 3)
		}
	default:
		return puzzle.ErrExpired
	}
	if chosen {
		p.setBarrier(barrier)
	}
	return nil
}

func (p *press) setBarrier(barrier colorsort.Barrier) {
	open := slices.DeleteFunc(slices.Clone(p.subject.Questions), func(q puzzle.Question) bool { return !asksRules(q) && q.Part == p.tube })
	p.Final = len(open) < len(p.subject.Questions)
	p.subject.Questions, p.draft.Tubes[p.tube].Barrier = open, barrier
	p.change()
	p.showTubes(0)
}

// ask shows a page of choices. The first words of the input lead to this question, so
// the key that turns the page repeats that many of them.
func (p *press) ask(prompt say.Text, choices []puzzle.Action, perRow, words int, last ...puzzle.Action) {
	var here []any
	for _, word := range p.input[:min(words, len(p.input))] {
		here = append(here, word)
	}
	here = append(here, turnPage)
	p.Prompt = prompt
	p.Keys = append(puzzle.Grid(choices, 4, perRow, p.number(len(here)), here...), append(last, back(toObstacle, p.tube)))
}

// chooseColor returns the colour that was chosen, or else asks for it. A hidden
// colour can stand on a curtain, so those that the board lacks are offered last.
func (p *press) chooseColor(prompt say.Text) (string, bool) {
	colors, own := offeredColors(p.draft, p.subject.Position.Look)
	if i := p.number(3); 0 <= i && i < len(colors) && colors[i] != colorsort.Hidden {
		return colors[i], true
	}
	if !slices.Contains(cellsOfDraft(p.draft), colorsort.Hidden) {
		colors = colors[:own]
	}
	var keys []puzzle.Action
	label := colorKeyLabels(p.draft, p.subject.Position.Look)
	for i, color := range colors {
		if color != colorsort.Hidden {
			keys = append(keys, key(label(color), toObstacle, p.tube, p.input[2], i))
		}
	}
	p.ask(prompt, keys, 4, 3)
	return "", false
}

// chooseTubes lets the person tick tubes, and returns them once they are done.
func (p *press) chooseTubes() (tubes []int, chosen bool) {
	if len(p.input) < 4 {
		p.input = append(slices.Clip(p.input), "0")
	}
	set, _ := strconv.ParseUint(p.input[3], bitsBase, maxTubes) // what is no number ticks none, or all
	var keys, last []puzzle.Action
	for t := range min(len(p.draft.Tubes), maxTubes) {
		on, toggled := set&(1<<t) != 0, strconv.FormatUint(set^(1<<t), bitsBase)
		keys = append(keys, key(ticked(say.Verbatim(strconv.Itoa(t+1)), on), toObstacle, p.tube, p.input[2], toggled, turnPage, max(p.number(5), 0)))
		if on {
			tubes = append(tubes, t)
		}
	}
	if len(tubes) > 0 {
		last = append(last, key(say.New("button.done"), toObstacle, p.tube, p.input[2], p.input[3], done))
	}
	p.ask(say.New("draft.freeing_tubes", "Tube", p.tube+1), keys, 5, 4, last...)
	return tubes, len(tubes) > 0 && p.input[len(p.input)-1] == done
}

// chooseKey asks for the key's tube and then its cell, and then returns that.
func (p *press) chooseKey() (*colorsort.Cell, bool) {
	t, level := p.number(3), p.number(4)
	var keys []puzzle.Action
	if t < 0 || t >= len(p.draft.Tubes) {
		keys = slices.DeleteFunc(numberKeys(1, len(p.draft.Tubes), -1, toObstacle, p.tube, lock), func(k puzzle.Action) bool {
			t := puzzle.Number(k.Input, 3)
			return t == p.tube || len(p.draft.Tubes[t].Colors) == 0
		})
		p.ask(say.New("draft.key_tube", "Tube", p.tube+1), keys, 5, 3)
		return nil, false
	}
	colors, label := p.draft.Tubes[t].Colors, colorKeyLabels(p.draft, p.subject.Position.Look)
	for i, color := range colors {
		keys = append(keys, key(say.Join(". ", say.Verbatim(strconv.Itoa(i+1)), label(color)), toObstacle, p.tube, lock, t, len(colors)-1-i))
	}
	p.ask(say.New("draft.key_cell", "Tube", t+1), keys, 3, 4)
	return &colorsort.Cell{Tube: t, Level: level}, 0 <= level && level < len(colors)
}
