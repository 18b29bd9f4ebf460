package chat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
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
	// Wins counts the wins entered, so that two at once conflict.
	Wins int `json:"wins,omitempty"`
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

func postRace(x *exchange, e *entry) error {
	e.Race = true
	s := x.replies.newScreen()
	if err := raceCard(x, s, e, nil); err != nil {
		return err
	}
	x.replies.post(e.Site, s)
	card := x.ev.Origin
	card.Route, card.UserName = nil, ""
	if err := x.records.save(races+e.Code, race{Card: card, Event: x.ev.ID}); err != nil {
		return err
	}
	return x.records.keep(e)
}

// enterRace ranks a won game, and edits its race's card if that changes it.
func enterRace(x *exchange, won *game) error {
	e, err := x.records.findEntry(won.Race)
	if e == nil || err != nil {
		return err
	}
	r, err := load[race](x.records, races+e.Code)
	if r == nil || err != nil {
		return err
	}
	ranked, err := rank(x.records, append(r.Games, won.code))
	if err != nil {
		return err
	}
	r.Games, r.Wins = nil, r.Wins+1
	for _, g := range ranked {
		r.Games = append(r.Games, g.code)
	}
	if err := x.records.saveFor(e.Site.Owner, races+e.Code, r); err != nil || !slices.Contains(r.Games, won.code) {
		return err
	}
	if stands, err := r.stands(x.records); err != nil || !stands {
		return err
	}
	s := newScreen(r.Card)
	s.revision = message.Revision{Of: races + e.Code, Number: r.Wins}
	if err := raceCard(x, s, e, ranked); err != nil {
		return err
	}
	edit := s.reply(r.Card, message.Post)
	edit.Slot, edit.OnlyReplace = e.Site.Slot, true
	x.replies.add(edit)
	return nil
}

// stands reports whether the card is still there. If the asker has edited their
// message, something else stands at its site.
func (r *race) stands(in records) (bool, error) {
	sent, err := load[sentMessage](in, messageKey(r.Card))
	return sent == nil || sent.Event == r.Event, err
}

// rank returns each player's best game, best first and earliest among equals.
func rank(r records, codes []string) ([]*game, error) {
	var won, ranked []*game
	for _, code := range codes {
		g, err := load[game](r, games+code)
		if err != nil {
			return nil, err
		}
		if g != nil && g.Best != nil {
			g.code = code
			won = append(won, g)
		}
	}
	slices.SortStableFunc(won, func(a, b *game) int { return a.Best.compare(*b.Best) })
	for _, g := range won {
		samePlayer := func(other *game) bool { return other.Site.Owner == g.Site.Owner }
		if len(ranked) < maxRanked && !slices.ContainsFunc(ranked, samePlayer) {
			ranked = append(ranked, g)
		}
	}
	return ranked, nil
}

// playerName fits a person's own choice of name into a line of results.
func playerName(name string) say.Text {
	if name = puzzle.Name(strings.Join(strings.Fields(name), " ")); name == "" {
		return say.New("race.someone")
	}
	return say.Verbatim(name)
}

func raceCard(x *exchange, s *screen, e *entry, ranked []*game) error {
	s.add(message.Bold, say.New("race.title", "Kind", e.kit.Label(), "Moves", e.kit.Unit()))
	s.add(message.Plain, e.Notes...)
	s.add(message.Plain, say.New("race.how"))
	if len(ranked) > 0 {
		s.add(message.Bold, say.New("race.results"))
	}
	for i, g := range ranked {
		name, length := playerName(g.Best.Name), e.kit.Length(g.Best.Length)
		line := say.New("race.result", "Rank", i+1, "Name", name, "Length", length)
		if g.Best.Helped {
			line = say.New("race.helped_result", "Rank", i+1, "Name", name, "Length", length)
		}
		s.add(message.Plain, line)
	}
	buttons := playButtons(x, e)
	if e.Daily == nil { // the day's card is the whole group's
		buttons = append(buttons, deleteButtons(e)...)
	}
	s.row(buttons...)
	return newPicture(x, s, e.Position.Look, "puzzle", say.New("chat.puzzle_picture")).frame(e.Puzzle, nil)
}
