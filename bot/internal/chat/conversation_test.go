package chat

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/solver"
)

// The conversations themselves are tested in internal/testkit/conversation. These
// tests need an engine or a store that they can steer.

const tiny = "red blue\nblue red\n*"

type memoryStore map[string]string

func (m memoryStore) Get(_ context.Context, key string) ([]byte, error) {
	if value, ok := m[key]; ok {
		return []byte(value), nil
	}
	return nil, nil
}

func (m memoryStore) Put(_ context.Context, key, _ string, value []byte) error {
	m[key] = string(value)
	return nil
}

func (m memoryStore) Update(ctx context.Context, key, owner string, change func([]byte) ([]byte, error)) error {
	old, _ := m.Get(ctx, key)
	value, err := change(old)
	if value == nil || err != nil {
		return err
	}
	return m.Put(ctx, key, owner, value)
}

func (m memoryStore) Forget(context.Context, string) error {
	clear(m)
	return nil
}

// A bench is a conversation whose searches pass through tamper.
type bench struct {
	tb     testing.TB
	store  memoryStore
	tamper func(*solver.Result) error
	admit  func(Cost) error
	budget time.Duration
	events int
	now    time.Time
}

func newBench(tb testing.TB) *bench {
	saturday := time.Date(2026, 1, 3, 23, 0, 0, 0, time.UTC)
	return &bench{tb: tb, now: saturday, store: memoryStore{}, budget: 5 * time.Second, tamper: func(*solver.Result) error { return nil },
		admit: func(Cost) error { return nil }}
}

func (b *bench) clock() time.Time { return b.now }

func (b *bench) Solve(ctx context.Context, p solver.Puzzle, fast bool) (Outcome, error) {
	res, err := solver.Solve(ctx, p, solver.Options{Fast: fast, Budget: b.budget})
	if err == nil {
		err = b.tamper(&res)
	}
	return Outcome{Result: res, Budget: b.budget}, err
}

func (b *bench) Generate(ctx context.Context, kind solver.Kind, seed uint64, _ solver.Difficulty) (solver.Puzzle, error) {
	return kind.Generate(ctx, seed, solver.Easy)
}

func (b *bench) Admit(ctx context.Context, cost Cost) (context.Context, func(), error) {
	return ctx, func() {}, b.admit(cost)
}

func (b *bench) event(t message.EventType, text string) message.Event {
	b.events++
	id := strconv.Itoa(b.events)
	return message.Event{ID: id, Type: t, Data: text, Content: message.Content{Text: text}, Origin: message.Origin{Platform: "test", Chat: "1", User: "ann", Message: id}}
}

func (b *bench) handle(ev message.Event) []message.Reply {
	b.tb.Helper()
	replies, err := New(b.store, b, b.clock).Handle(context.Background(), ev.Parsed())
	if err != nil {
		b.tb.Fatal(err)
	}
	return replies
}

func (b *bench) say(text string) []message.Reply { return b.handle(b.event(message.Said, text)) }

func textOf(replies []message.Reply) string {
	var lines []string
	for _, r := range replies {
		for _, block := range r.Blocks {
			lines = append(lines, block.Text)
		}
	}
	return strings.Join(lines, "\n")
}

func TestAVerdictClaimsOnlyWhatWasProved(t *testing.T) {
	for want, tamper := range map[string]func(*solver.Result){
		"Shortest solution: 3 steps": func(*solver.Result) {},
		"Found a solution: 3 steps, not proved shortest\nThe lower bound is 2 moves": func(r *solver.Result) {
			r.Optimal, r.LowerBound = false, 2
		},
		"I gave up: no answer in 5 s.\nIt may still have a solution": func(r *solver.Result) {
			*r = solver.Result{Status: solver.GaveUp}
		},
	} {
		b := newBench(t)
		b.tamper = func(r *solver.Result) error { tamper(r); return nil }
		if got := textOf(b.say(tiny)); !strings.HasPrefix(got, want) {
			t.Errorf("the reply is:\n%s\nwant it to start:\n%s", got, want)
		}
	}
}

func TestARefusedSearchLeavesNoTrace(t *testing.T) {
	errLater := errors.New("later")
	for _, text := range []string{tiny, "/hint " + tiny, "/hint"} {
		b := newBench(t)
		b.say("/play " + tiny)
		before := maps.Clone(b.store)
		b.tamper = func(*solver.Result) error { return errLater }
		if _, err := New(b.store, b, b.clock).Handle(t.Context(), b.event(message.Said, text).Parsed()); !errors.Is(err, errLater) {
			t.Errorf("%q: the error is %v", text, err)
		}
		if !maps.Equal(before, b.store) {
			t.Errorf("%q changed the store", text)
		}
	}
}

func TestAHintIsForThePositionAfterAMoveThatOvertookIt(t *testing.T) {
	b := newBench(t)
	b.say("/play " + tiny)
	b.tamper = func(*solver.Result) error {
		b.tamper = func(*solver.Result) error { return nil }
		b.say("1 3")
		return nil
	}
	b.want(b.said("/hint"), "1 move so far", "1 move to go")
}

func TestAnEventHandledTwiceMovesOnce(t *testing.T) {
	b := newBench(t)
	b.say("/play\n########\n#@$---.#\n########")
	push := b.event(message.Said, "R")
	b.handle(push)
	if got := textOf(b.handle(push)); !strings.Contains(got, "1 push so far") {
		t.Errorf("the second time: %s", got)
	}
}

func TestAnEventHandledTwiceGoesOnOnce(t *testing.T) {
	for first, next := range map[string][2]string{hiddenLevel: {"green", "Tube 1 showed green"}, "/hint " + tiny: {"/hint", "First move"}} {
		b := newBench(t)
		b.say(first)
		ev := b.said(next[0])
		b.want(ev, next[1])
		b.want(ev, next[1])
	}
}

func TestARecordFromALaterReleaseIsKept(t *testing.T) {
	b := newBench(t)
	const later = `{"v":3,"record":{"position":"in another form"}}`
	b.store[entries+"aaaaaaaaaaaa"] = later
	if got := textOf(b.say("/show aaaaaaaaaaaa")); !strings.Contains(got, "newer version") || b.store[entries+"aaaaaaaaaaaa"] != later {
		t.Errorf("the reply is %q", got)
	}
}

var validData = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// buttonsOf returns the buttons of replies, which must suit every platform.
func buttonsOf(t *testing.T, replies []message.Reply) (all []message.Button) {
	for _, r := range replies {
		seen := map[string]bool{}
		if len(r.Buttons) > message.MaxButtonRows {
			t.Errorf("%d rows of buttons", len(r.Buttons))
		}
		for _, row := range r.Buttons {
			if len(row) == 0 || len(row) > message.MaxButtonsPerRow {
				t.Errorf("a row of %d buttons", len(row))
			}
			for _, b := range row {
				if !validData.MatchString(b.Data) || seen[b.Data] || b.Label == "" {
					t.Errorf("a bad or repeated button: %+v", b)
				}
				seen[b.Data], all = true, append(all, b)
			}
		}
	}
	return all
}

// FuzzConversation says a text, taps its way through the buttons, and ends
// with a forged one. Nothing may fail, and no tap may post to a group.
func FuzzConversation(f *testing.F) {
	f.Add("/solve "+tiny, []byte{0, 1, 1, 2, 6}, "w_4_4", false)
	f.Add("/hint a ? ?\nb ? ?\nc ? ?\n*", []byte{0, 0, 3, 1, 4}, "u_9", false)
	f.Add("/play #####|#@$.#|#####", []byte{0, 3, 4, 2}, "K_r", true)
	f.Add("/new rush hour", []byte{0, 1, 2}, "K_0", false)
	f.Add("/help", []byte{2, 0, 1}, "s_1", true)
	f.Fuzz(func(t *testing.T, text string, taps []byte, forged string, group bool) {
		b := newBench(t)
		b.budget = 100 * time.Millisecond
		act := func(kind message.EventType, text string) []message.Button {
			ev := b.event(kind, text)
			ev.Origin.Group, ev.Origin.Can = group, message.Abilities{Whisper: kind == message.Pressed, WhisperOnPress: true, Share: true}
			replies := b.handle(ev)
			for i, r := range replies {
				if kind == message.Pressed && (r.Action == message.Popup) != (i == 0) {
					t.Errorf("reply %d to a press is a %s", i, r.Action)
				}
				if kind == message.Pressed && group && (r.Action == message.Update || r.Action == message.Post && !r.Private && !r.OnlyReplace) {
					t.Errorf("the tap %q shows to the group", text)
				}
			}
			return buttonsOf(t, replies)
		}
		buttons := act(message.Said, text)
		for _, n := range taps[:min(len(taps), 8)] {
			if len(buttons) == 0 {
				return
			}
			if next := act(message.Pressed, buttons[int(n)%len(buttons)].Data); len(next) > 0 {
				buttons = next
			}
		}
		if len(buttons) > 0 {
			genuine, _ := parseTap(buttons[0].Data)
			letter, args, _ := strings.Cut(forged, "_")
			act(message.Pressed, buttonVersion+letter+"_"+genuine.code+"_"+args)
		}
	})
}
