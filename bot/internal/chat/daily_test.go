package chat

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/bot/internal/chat/txn"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/solver"
)

// An ownedStore forgets only the records of the person who asks.
type ownedStore struct {
	memoryStore
	owners map[string]string
}

func (s ownedStore) Put(ctx context.Context, key, owner string, value []byte) error {
	s.owners[key] = owner
	return s.memoryStore.Put(ctx, key, owner, value)
}

func (s ownedStore) Update(ctx context.Context, key, owner string, change func([]byte) ([]byte, error)) error {
	s.owners[key] = owner
	return s.memoryStore.Update(ctx, key, owner, change)
}

func (s ownedStore) Forget(_ context.Context, owner string) error {
	maps.DeleteFunc(s.memoryStore, func(key, _ string) bool { return s.owners[key] == owner })
	return nil
}

// A club is a group that plays the daily puzzle, on days that a test sets.
type club struct {
	*bench
	records ownedStore
}

func newClub(t *testing.T) *club {
	return &club{newBench(t), ownedStore{memoryStore{}, map[string]string{}}}
}

func (c *club) do(person string, t message.EventType, text string) []message.Reply {
	c.tb.Helper()
	ev := c.event(t, text)
	if t == message.Said {
		ev.Data = ""
	}
	ev.Origin.User, ev.Origin.UserName, ev.Origin.Group = person+"-id", person, true
	ev.Origin.Whispered, ev.Origin.Can = t == message.Pressed, message.Abilities{Whisper: true, WhisperOnPress: true}
	replies, err := New(c.records, c, c.clock).Handle(context.Background(), ev.Parsed())
	if err != nil {
		c.tb.Fatal(err)
	}
	return replies
}

func (c *club) tap(person string, replies []message.Reply, label string) []message.Reply {
	c.tb.Helper()
	for _, r := range replies {
		for _, b := range slices.Concat(r.Buttons...) {
			if b.Label == label {
				return c.do(person, message.Pressed, b.Data)
			}
		}
	}
	c.tb.Fatalf("no button %q under %q", label, textOf(replies))
	return nil
}

// win plays the shortest solution in the person's current game.
func (c *club) win(person string) string {
	c.tb.Helper()
	res, _ := solver.Solve(context.Background(), c.startOfGame(person), solver.Options{})
	var moves []string
	for _, m := range res.Moves {
		moves = append(moves, string(m))
	}
	return textOf(c.do(person, message.Said, "/play "+strings.Join(moves, "\n")))
}

func (c *club) startOfGame(person string) (start solver.Puzzle) {
	c.tb.Helper()
	err := txn.Run(context.Background(), c.records, func(t *txn.Txn) error {
		mine := records{txn: t, person: "test:" + person + "-id"}
		known, err := mine.profile()
		if err != nil {
			return err
		}
		g, err := mine.game(known.Game)
		if err == nil {
			start = g.start
		}
		return err
	})
	if err != nil {
		c.tb.Fatal(err)
	}
	return start
}

func (c *club) want(text string, parts ...string) {
	c.tb.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			c.tb.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestAWeekOfDailyPuzzles(t *testing.T) {
	c := newClub(t)
	card := c.do("Ann", message.Said, "/daily")
	again := c.do("Bob", message.Said, "/daily")
	c.want(textOf(card), "2026-01-03: day 6 of 7")
	if len(again[0].Files) > 0 {
		t.Error("the day has a second card")
	}
	c.tap("Bob", c.tap("Bob", again, "Play"), "Hint")
	c.want(c.win("Bob"), "1. Bob", "with help")
	c.tap("Ann", card, "Play")
	c.now = c.now.Add(2 * time.Hour) // a game may be finished after midnight
	c.want(c.win("Ann"), "unstuck daily 2026-01-03 · Colour sort", "⭐⭐⭐", "1. Ann", "2. Bob")

	c.tap("Cy", card, "Play")
	if text := c.win("Cy"); strings.Contains(text, "⭐") {
		t.Errorf("yesterday's puzzle counts: %s", text)
	}
	c.tap("Ann", c.do("Bob", message.Said, "/daily"), "Play")
	c.want(c.win("Ann"), "2026-01-04", "🔥2")
	c.want(textOf(c.do("Ann", message.Said, "/stats")), "1. Ann: 6 ⭐ in 2 days\n2. Bob: 1 ⭐ in 1 day", "Your streak: 2 days")

	c.do("Bob", message.Said, "/forget")
	for key, record := range c.records.memoryStore {
		if strings.Contains(key+record, "Bob") {
			t.Errorf("%s still knows Bob: %s", key, record)
		}
	}
	if card := c.do("Ann", message.Said, "/daily"); len(card[0].Files) == 0 {
		t.Error("the card that went with Bob is not made again")
	}
	c.now = c.now.Add(24 * time.Hour)
	c.want(textOf(c.do("Ann", message.Said, "/stats")), "Nobody here", "Your streak: 2 days", "Your week: 0")
	c.now = c.now.Add(24 * time.Hour)
	c.want(textOf(c.do("Ann", message.Said, "/stats")), "Your streak: 0 days", "Your longest: 2 days")
}

func TestHelpCountsWhereverItWasTaken(t *testing.T) {
	c := newClub(t)
	card := c.do("Ann", message.Said, "/daily")
	first := c.tap("Ann", card, "Play")
	board := c.startOfGame("Ann").String()
	c.tap("Ann", first, "Solve from here")
	c.tap("Bob", c.tap("Bob", card, "Play"), "Hint")
	solution := c.do("Cy", message.Said, "/solve "+strings.ReplaceAll(board, "red", "rojo"))
	c.tap("Di", solution, "Step by step")
	c.do("Ed", message.Said, "/show "+codeIn(textOf(solution)))
	for _, person := range []string{"Ann", "Bob", "Cy", "Di", "Ed"} {
		c.tap(person, card, "Play")
		if text := c.win(person); strings.Contains(text, "⭐⭐") || !strings.Contains(text, "with help") {
			t.Errorf("%s wins unaided:\n%s", person, text)
		}
	}
	c.do("Flo", message.Said, "/solve "+tiny)
	c.tap("Flo", card, "Play")
	c.want(c.win("Flo"), "⭐⭐⭐", "1. Flo")
}

func TestTheDailyPuzzleFollowsFromTheDateAlone(t *testing.T) {
	dealtOn := func(days int) string {
		c := newClub(t)
		c.now = c.now.AddDate(0, 0, days)
		c.do("Ann", message.Said, "/daily rush hour")
		return c.records.memoryStore[dailyPuzzles+dayOf(c.now).String()+"/rushhour"]
	}
	board := func(record string) string { return record[:strings.Index(record, `"day"`)] }
	if first := dealtOn(0); first != dealtOn(0) || board(first) == board(dealtOn(1)) {
		t.Errorf("two bots differ on one day, or two days are alike: %s", first)
	}
}

func TestACrowdedRowOfButtonsIsBroken(t *testing.T) {
	rows := newBench(t).say("a c c b\nc a a b\nb a c b\n*")[0].Buttons
	if len(rows) > message.MaxButtonRows || slices.ContainsFunc(rows, func(row []message.Button) bool { return len(row) > 3 }) {
		t.Errorf("the buttons are %v", rows)
	}
}

func TestACommandNeedsNoSlash(t *testing.T) {
	b := newBench(t)
	code := codeIn(textOf(b.say(tiny)))
	for text, want := range map[string]string{
		"Help": "/forget", "new easy": "A new easy puzzle", code: "3 steps", "show " + code: "3 steps",
		"Ayuda": "/forget", "/new ?": "curtain, clay", "new difícil cortina": "A new hard puzzle", "daily Farbsortierung": "day 6 of 7",
		"forget": "I don't see a puzzle", "new old / old new / *": "3 steps",
	} {
		if got := textOf(b.say(text)); !strings.Contains(got, want) {
			t.Errorf("%q gets %q, want %q", text, got, want)
		}
	}
}

func TestTheLastKeptSolutionNamesTheLimit(t *testing.T) {
	b := newBench(t)
	next := b.tapped(b.say(strings.Repeat("RH RT RH RT\n", 3)+strings.Repeat("RH RH RT RT\n", 4)+"RH RT RT RT\nRT RH RH RH"), "Next solution")
	next.Data = strings.TrimSuffix(next.Data, "1") + "99"
	b.want(next, "Solution 100 of", "only the first 100")
}
