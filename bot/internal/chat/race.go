package chat

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/narrate"
	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/kinds"
)

// maxRanked is how many results fit a card's caption.
const maxRanked = 10

// A race is a card in a group and the best games played from it. The results
// stay in the players' own records, so that /forget removes them.
type race struct {
	Card message.Origin `json:"card"`
	// Event is the one that posted the card.
	Event string   `json:"event"`
	Games []string `json:"games,omitempty"`
}

// A score is one win.
type score struct {
	Name   string `json:"name"`
	Length int    `json:"length"`
	Helped bool   `json:"helped,omitempty"`
}

// compare ranks wins without help before all others.
func (s score) compare(other score) int {
	switch {
	case s.Helped == other.Helped:
		return cmp.Compare(s.Length, other.Length)
	case s.Helped:
		return 1
	}
	return -1
}

// newPuzzle answers /new.
func (t *turn) newPuzzle() error {
	kind, difficulty := kinds.All()[0], solver.Medium
	var name []string
	for word := range strings.FieldsSeq(strings.ToLower(t.ev.Content.Text)) {
		if d := solver.Difficulty(word); d == solver.Easy || d == solver.Medium || d == solver.Hard {
			difficulty = d
		} else {
			name = append(name, word)
		}
	}
	args, rest := cutArguments(strings.Join(name, " "))
	if args.kind != "" {
		kind, _ = kinds.Lookup(args.kind)
	}
	if kind.Generate == nil || rest != "" || args.level != 0 {
		return refusal("Send /new with a kind (" + strings.Join(generatedKinds(), ", ") + ") and easy, medium or hard.")
	}
	p, err := t.engine.Generate(t.ctx, kind, rand.Uint64(), difficulty)
	if err != nil {
		return err
	}
	if p == nil {
		return refusal("I couldn't make one in time. Try again, or pick an easier grade.")
	}
	if b, ok := p.(*colorsort.Board); ok && args.rules != "" {
		p = b.WithRules(args.rules) // what is solvable under one is so under both
	}
	e := t.entryFor(p, toPlay)
	e.Notes = []string{fmt.Sprintf("A new %s puzzle.", difficulty)}
	return t.startPlaying(e)
}

func generatedKinds() []string {
	var names []string
	for _, kind := range kinds.All() {
		if kind.Generate != nil {
			names = append(names, kind.Name)
		}
	}
	return names
}

func (t *turn) postRace(e *entry) error {
	e.Race = true
	s, err := t.raceCard(e, nil)
	if err != nil {
		return err
	}
	t.post(e.Place, s)
	card := t.ev.Origin
	card.Route, card.UserName = nil, ""
	if err := save(t, races+e.code, &race{Card: card, Event: t.ev.ID}); err != nil {
		return err
	}
	return t.keep(e)
}

// enterRace ranks a won game, and edits its race's card if that changes it.
func (t *turn) enterRace(won *game) error {
	e, err := t.findEntry(won.Race)
	if e == nil || err != nil {
		return err
	}
	var entered *race
	var ranked []*game
	err = modify(t, races+e.code, e.Place.Owner, func(r *race) (_ *race, err error) {
		if entered = nil; r == nil {
			return nil, nil
		}
		if ranked, err = t.rank(append(r.Games, won.code)); err != nil {
			return nil, err
		}
		r.Games = nil
		for _, g := range ranked {
			r.Games = append(r.Games, g.code)
		}
		if slices.Contains(r.Games, won.code) {
			entered = r
		}
		return r, nil
	})
	if entered == nil || err != nil {
		return err
	}
	// If the asker has edited their message, something else stands in the card's place.
	if sent, err := load[sentMessage](t, messageKey(entered.Card)); err != nil || sent != nil && sent.Event != entered.Event {
		return err
	}
	s, err := t.raceCard(e, ranked)
	if err != nil {
		return err
	}
	edit := s.reply(entered.Card, message.Post)
	edit.Slot, edit.OnlyReplace = e.Place.Slot, true
	t.replies = append(t.replies, edit)
	return nil
}

// rank returns each player's best game, best first and earliest among equals.
func (t *turn) rank(codes []string) ([]*game, error) {
	var all, ranked []*game
	for _, code := range codes {
		g, err := load[game](t, games+code)
		if err != nil {
			return nil, err
		}
		if g != nil && g.Best != nil {
			g.code = code
			all = append(all, g)
		}
	}
	slices.SortStableFunc(all, func(a, b *game) int { return a.Best.compare(*b.Best) })
	for _, g := range all {
		samePlayer := func(other *game) bool { return other.Place.Owner == g.Place.Owner }
		if len(ranked) < maxRanked && !slices.ContainsFunc(ranked, samePlayer) {
			ranked = append(ranked, g)
		}
	}
	return ranked, nil
}

func (t *turn) raceCard(e *entry, ranked []*game) (screen, error) {
	var s screen
	terms := narrate.TermsFor(e.puzzle)
	s.add(message.Bold, e.Position.title()+": who solves it in the fewest "+terms.Moves+"?")
	s.add(message.Plain, e.Notes...)
	s.add(message.Plain, "Tap Play for your own copy.")
	if len(ranked) > 0 {
		s.add(message.Bold, "Best results")
	}
	for i, g := range ranked {
		name := cmp.Or(strings.Join(strings.Fields(g.Best.Name), " "), "Someone")
		line := fmt.Sprintf("%d. %s: %s", i+1, narrate.Name(name), terms.Length(g.Best.Length))
		if g.Best.Helped {
			line += ", with help"
		}
		s.add(message.Plain, line)
	}
	s.row(t.personal(e.Place, button("Play", opPlay, e.code)), deleteButton(e))
	png, err := render.Frame(e.puzzle, nil, e.Position.Look.options())
	s.picture("puzzle", "The puzzle", png)
	return s, err
}
