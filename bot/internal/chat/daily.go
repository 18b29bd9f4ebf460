package chat

import (
	"crypto/sha256"
	"encoding/binary"
	"strings"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// nobody owns the records that are the same for everyone.
const nobody = "nobody"

// A day is a UTC date, as the days since 1 January 1970.
type day int

const secondsPerDay = 24 * 60 * 60

func dayOf(t time.Time) day { return day(t.Unix() / secondsPerDay) }

func (d day) start() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

func (d day) String() string { return d.start().Format(time.DateOnly) }

// weekday counts from 0 on Monday.
func (d day) weekday() int { return int(d.start().Weekday()+6) % 7 }

// monday returns the first day of d's week.
func (d day) monday() day { return d - day(d.weekday()) }

// week says what to make on each day from Monday. The last day of each difficulty
// has obstacles, for the kinds that have them.
var week = [7]order{
	{Difficulty: solver.Easy},
	{Difficulty: solver.Easy, Obstacles: []string{puzzle.AnyObstacles}},
	{Difficulty: solver.Medium},
	{Difficulty: solver.Medium},
	{Difficulty: solver.Medium, Obstacles: []string{puzzle.AnyObstacles}},
	{Difficulty: solver.Hard},
	{Difficulty: solver.Hard, Obstacles: []string{puzzle.AnyObstacles}},
}

// A daily marks a puzzle as one day's.
type daily struct {
	Day day `json:"day"`
	// Par is the length of the shortest solution found.
	Par int `json:"par"`
}

// A dailyPuzzle is one kind's puzzle for a day. It follows from the date, and is stored
// so that it is made once, and stays the same through an upgrade.
type dailyPuzzle struct {
	Text string `json:"text"`
	daily
}

func dailyKey(d day, kit *puzzle.Kit) string { return dailyPuzzles + d.String() + "/" + kit.Name }

// playDaily answers /daily: with a game, or in a group with the day's card.
func playDaily(x *exchange) error {
	kit, _, ok := generatedKit(strings.ToLower(x.ev.Content.Text))
	if !ok {
		return puzzle.Refuse(say.New("daily.usage", "Kinds", strings.Join(generatedKinds(), ", ")))
	}
	at := x.replies.newSite()
	cardKey := dailyCards + at.Room + "/" + x.today.String() + "/" + kit.Name
	if at.Public {
		card, err := standingCard(x, cardKey)
		if err != nil {
			return err
		}
		if card != nil {
			s := x.replies.newScreen().add(message.Plain, say.New("daily.card_stands", "Kind", kit.Label()))
			s.row(playButtons(x, card)...)
			x.replies.post(at, s)
			return nil
		}
	}
	e, err := todaysEntry(x, kit, at)
	if err != nil {
		return err
	}
	if err := startPlaying(x, e); err != nil || !at.Public {
		return err
	}
	return x.records.saveFor(at.Room, cardKey, e.Code)
}

// standingCard returns the group's card for today, or nil if it has none. It also
// returns nil if the card is the reply to this very message, which is being handled
// again: the new reply replaces that one, and so must be a card too.
func standingCard(x *exchange, key string) (*entry, error) {
	code, err := load[string](x.records, key)
	if code == nil || err != nil {
		return nil, err
	}
	e, err := x.records.findEntry(*code)
	if e == nil || err != nil || x.replies.answers(e.Site) {
		return nil, err
	}
	r, err := load[race](x.records, races+e.Code)
	if r == nil || err != nil {
		return nil, err
	}
	if stands, err := r.stands(x.records); !stands || err != nil {
		return nil, err
	}
	return e, nil
}

func todaysEntry(x *exchange, kit *puzzle.Kit, at site) (*entry, error) {
	o := week[x.today.weekday()]
	key := dailyKey(x.today, kit)
	d, err := load[dailyPuzzle](x.records, key)
	if d == nil && err == nil {
		if d, err = makeDaily(x, kit, o); err == nil {
			err = x.records.saveFor(nobody, key, d)
		}
	}
	if err != nil {
		return nil, err
	}
	p, err := kit.Parse(d.Text)
	if err != nil {
		return nil, err
	}
	e := newEntry(p, at)
	e.Intent, e.Order, e.Daily = toPlay, o, &d.daily
	e.Notes = []say.Text{say.New("daily.note", "Date", x.today, "Weekday", x.today.weekday()+1)}
	return e, nil
}

func makeDaily(x *exchange, kit *puzzle.Kit, o order) (*dailyPuzzle, error) {
	sum := sha256.Sum256([]byte(x.today.String() + "/" + kit.Name))
	p, err := generate(x, kit, o, binary.BigEndian.Uint64(sum[:]))
	if err != nil {
		return nil, err
	}
	best, err := x.engine.Solve(x.ctx, p, false)
	if err == nil && best.Status != solver.Solved { // without a par there can be no stars
		return nil, puzzle.Refuse(say.New("new.too_slow"))
	}
	return &dailyPuzzle{Text: p.String(), daily: daily{Day: x.today, Par: len(best.Moves)}}, err
}

// An attempt is one game of a daily puzzle.
type attempt struct {
	daily
	// Room is the group whose card the game came from, if any.
	Room string `json:"room,omitempty"`
	// Streak is the player's, as it was when they won.
	Streak int `json:"streak,omitempty"`
}

// newAttempt returns nil unless e is today's puzzle. An old card can still be
// played, and counts for nothing but itself.
func newAttempt(x *exchange, e *entry) *attempt {
	if e.Daily == nil || e.Daily.Day != x.today {
		return nil
	}
	a := &attempt{daily: *e.Daily}
	if e.Site.Public {
		a.Room = e.Site.Room
	}
	return a
}

// stars rates a won game, from 1 to 3.
func (a *attempt) stars(g *game) int {
	switch {
	case g.Helped:
		return 1
	case g.state().Length() > a.Par:
		return 2
	}
	return 3
}

func starsText(n int) say.Text { return say.Verbatim(strings.Repeat("⭐", n)) }

// boast adds to a won game's screen a line to share, which shows no move.
func (a *attempt) boast(x *exchange, s *screen, g *game) {
	line := say.New("daily.boast", "Date", a.Day, "Kind", g.kit.Label(), "Length", g.length(), "Stars", starsText(a.stars(g)))
	if a.Streak > 1 {
		line = say.Join(" ", line, say.New("daily.boast_streak", "Days", a.Streak))
	}
	s.add(message.Code, line)
	if x.ev.Origin.Can.Copy {
		s.row(button{message.Button{Type: message.Copy, Data: s.language.Say(line)}, say.New("button.copy_result")})
	}
}
