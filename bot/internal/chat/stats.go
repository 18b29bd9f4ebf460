package chat

import (
	"cmp"
	"maps"
	"slices"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/say"
)

// maxRoster bounds the size of a roster. Past it, those with the fewest
// stars make way.
const maxRoster = 100

// weekStars are the most stars won on each day from Monday, at any kind.
type weekStars [7]int

func (w weekStars) total() (stars, days int) {
	for _, n := range w {
		stars, days = stars+n, days+min(n, 1)
	}
	return stars, days
}

// A streak is one person's record at the daily puzzle.
type streak struct {
	// Last is the latest day whose puzzle they won, and ends a run of Days.
	Last    day `json:"last"`
	Days    int `json:"days"`
	Longest int `json:"longest"`
	// Week and Tallies are for the week of Last. Tallies has a code for each group.
	Week    weekStars         `json:"week"`
	Tallies map[string]string `json:"tallies,omitempty"`
}

// A tally is one person's week in one group. It is their record, and the group's
// roster holds only its random code, so that /forget leaves nothing of them.
type tally struct {
	Name string    `json:"name"`
	Week weekStars `json:"week"`
}

// A rosterLine is a tally's code, with its stars so that a full roster can be cut.
type rosterLine struct {
	Tally string `json:"tally"`
	Stars int    `json:"stars"`
}

func rosterKey(room string, d day) string { return rosters + room + "/" + d.monday().String() }

func (r records) streak() (*streak, error) {
	s, err := load[streak](r, streaks+r.person)
	return cmp.Or(s, &streak{}), err
}

// extend counts a win of the puzzle of a day that is not before Last.
func (s *streak) extend(d day) {
	if d.monday() != s.Last.monday() {
		s.Week, s.Tallies = weekStars{}, nil
	}
	if d > s.Last+1 {
		s.Days = 0
	}
	if d > s.Last {
		s.Last, s.Days = d, s.Days+1
	}
	s.Longest = max(s.Longest, s.Days)
}

// enterDaily counts a won game, if it is of a daily puzzle. One that was begun
// before midnight may be finished after it.
func enterDaily(x *exchange, g *game) error {
	a := g.Daily
	if a == nil || a.Day < x.today-1 {
		return nil
	}
	mine, err := x.records.streak()
	if err != nil || a.Day < mine.Last {
		return err
	}
	mine.extend(a.Day)
	a.Streak = mine.Days
	weekday := a.Day.weekday()
	mine.Week[weekday] = max(mine.Week[weekday], a.stars(g))
	if a.Room != "" && mine.Tallies[a.Room] == "" {
		codes := map[string]string{a.Room: newCode()}
		maps.Copy(codes, mine.Tallies)
		mine.Tallies = codes
	}
	// Saved first, so that a second try after a conflict finds the same code.
	if err := x.records.save(streaks+x.records.person, mine); err != nil || a.Room == "" {
		return err
	}
	return enterStandings(x, g, mine.Tallies[a.Room])
}

func enterStandings(x *exchange, g *game, code string) error {
	a := g.Daily
	t, err := load[tally](x.records, tallies+code)
	if err != nil {
		return err
	}
	t = cmp.Or(t, &tally{})
	weekday := a.Day.weekday()
	t.Name, t.Week[weekday] = x.ev.Origin.UserName, max(t.Week[weekday], a.stars(g))
	if err := x.records.save(tallies+code, t); err != nil {
		return err
	}
	lines, err := loadRoster(x.records, a.Room, a.Day)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(lines, func(l rosterLine) bool { return l.Tally == code })
	if i < 0 {
		i, lines = len(lines), append(lines, rosterLine{Tally: code})
	}
	lines[i].Stars, _ = t.Week.total()
	slices.SortStableFunc(lines, func(a, b rosterLine) int { return b.Stars - a.Stars })
	return x.records.saveFor(a.Room, rosterKey(a.Room, a.Day), lines[:min(len(lines), maxRoster)])
}

// loadRoster returns a group's players in the week of d, the best first.
func loadRoster(r records, room string, d day) ([]rosterLine, error) {
	lines, err := load[[]rosterLine](r, rosterKey(room, d))
	if lines == nil {
		return nil, err
	}
	return *lines, err
}

// showStats answers /stats.
func showStats(x *exchange) error {
	s, at := x.replies.newScreen(), x.replies.newSite()
	if x.ev.Origin.Group {
		lines, err := standings(x, at.Room)
		if err != nil {
			return err
		}
		s.add(message.Bold, say.New("stats.standings", "Date", x.today.monday())).add(message.Plain, lines...)
	}
	mine, err := x.records.streak()
	if err != nil {
		return err
	}
	if mine.Last < x.today-1 { // today's puzzle can still keep yesterday's streak alive
		mine.Days = 0
	}
	if mine.Last.monday() != x.today.monday() {
		mine.Week = weekStars{}
	}
	stars, days := mine.Week.total()
	s.add(message.Bold, say.New("stats.streak", "Count", mine.Days))
	s.add(message.Plain, say.New("stats.longest", "Count", mine.Longest), say.New("stats.week", "Stars", stars, "Count", days))
	s.add(message.Plain, say.New("stats.how"))
	x.replies.post(at, s)
	return nil
}

func standings(x *exchange, room string) ([]say.Text, error) {
	roster, err := loadRoster(x.records, room, x.today)
	if err != nil {
		return nil, err
	}
	var lines []say.Text
	for _, player := range roster {
		t, err := load[tally](x.records, tallies+player.Tally)
		if err != nil {
			return nil, err
		}
		if t == nil { // they have asked to be forgotten
			continue
		}
		stars, days := t.Week.total()
		lines = append(lines, say.New("stats.line", "Rank", len(lines)+1, "Name", playerName(t.Name), "Stars", stars, "Count", days))
		if len(lines) == maxRanked {
			break
		}
	}
	if len(lines) == 0 {
		return []say.Text{say.New("stats.nobody")}, nil
	}
	return lines, nil
}
