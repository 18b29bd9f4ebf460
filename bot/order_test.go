package bot

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/unstuck/unstuck/bot/internal/chat"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/solver"
)

// These tests run the real conversation through the real lanes.

const (
	// small is won by smallWin, and other is a different level.
	small    = "red blue\nblue red\n*"
	smallWin = "1 3, 2 1, 2 3"
	other    = "red blue green\nblue green red\ngreen red blue\n*\n*"
	hidden   = "red ? ?\nblue ? ?\n*"
)

// A laggard makes every search one for the slow lane, and calls lag before it.
type laggard struct {
	chat.Engine
	lag func(context.Context)
}

func (l laggard) Solve(ctx context.Context, p solver.Puzzle, fast bool) (chat.Outcome, error) {
	_, done, err := l.Admit(ctx, chat.Cost{Time: time.Hour})
	if err != nil {
		return chat.Outcome{}, err
	}
	done()
	l.lag(ctx)
	return l.Engine.Solve(ctx, p, fast)
}

// A transcript holds the conversation's replies to each event.
type transcript struct {
	mu      sync.Mutex
	replies map[string][]message.Reply
}

func (tr *transcript) to(ev message.Event) []message.Reply {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return slices.Clone(tr.replies[ev.ID])
}

// headline is the first line that was said in answer to ev.
func (tr *transcript) headline(ev message.Event) string {
	for _, reply := range tr.to(ev) {
		if len(reply.Blocks) > 0 {
			return reply.Blocks[0].Text
		}
	}
	return ""
}

// converse puts the real conversation in the rig. lag, if it returns a function
// for an event, makes that event's searches slow.
func (r *rig) converse(lag func(message.Event) func(context.Context)) *transcript {
	tr := &transcript{replies: map[string][]message.Reply{}}
	r.handle = func(ctx context.Context, e chat.Engine, ev message.Event) ([]message.Reply, error) {
		if wait := lag(ev); wait != nil {
			e = laggard{e, wait}
		}
		replies, err := chat.New(r.process.backlog.Records, e, time.Now).Handle(ctx, ev)
		tr.mu.Lock()
		defer tr.mu.Unlock()
		tr.replies[ev.ID] = append(tr.replies[ev.ID], replies...)
		return replies, err
	}
	return tr
}

// until makes the searches of the events with a word in them wait for release.
func until(release <-chan struct{}, word string) func(message.Event) func(context.Context) {
	return func(ev message.Event) func(context.Context) {
		if !strings.Contains(ev.Command+ev.Content.Text, word) {
			return nil
		}
		return func(ctx context.Context) {
			select {
			case <-release:
			case <-ctx.Done():
			}
		}
	}
}

// Each person does the same twice: once waiting for every answer, and once all in
// a rush, among the others, with searches and downloads of random length.
func TestAnyInterleavingEndsAsEachPersonsOwnOrder(t *testing.T) {
	actions := []string{
		small, other, hidden, "blue", "/solve ball\n" + other, "/hint\n" + small, "/hint\n" + other, "/hint", "/hint",
		"/play\n" + small, "/play\n" + small, "/play\n" + other, "1 3", "2 1", "1 4", smallWin, "undo", "restart", "hint", "/forget",
	}
	probes := []string{"/hint", "undo", "red"}
	seeds := 3
	if testing.Short() {
		seeds = 1
	}
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			const people, each = 3, 12
			random, r := rand.New(rand.NewPCG(seed, 0)), newRig(t)
			lags := map[string]time.Duration{}
			r.download = func(ref string) (io.Reader, error) {
				time.Sleep(rand.N(30 * time.Millisecond))
				return strings.NewReader(ref), nil
			}
			var patient, hasty [people][]message.Event
			var scripts [people][]string
			for person := range people {
				for i := range each + len(probes) {
					text := actions[random.IntN(len(actions))]
					if i >= each {
						text = probes[i-each]
					}
					scripts[person] = append(scripts[person], text)
					calm, rushed := r.said(fmt.Sprint("patient", person), text), r.said(fmt.Sprint("hasty", person), text)
					if (text == small || text == other) && random.IntN(2) == 0 {
						calm.Content = message.Content{File: &message.Upload{Ref: text, Name: "level.txt"}}
						rushed.Content = message.Content{File: &message.Upload{Ref: text, Name: "level.txt"}}
					}
					if random.IntN(3) > 0 {
						lags[rushed.ID] = time.Duration(random.IntN(60)) * time.Millisecond
					}
					patient[person], hasty[person] = append(patient[person], calm), append(hasty[person], rushed)
				}
			}
			said := r.converse(func(ev message.Event) func(context.Context) {
				if lag, slow := lags[ev.ID]; slow {
					return func(context.Context) { time.Sleep(lag) }
				}
				return nil
			})
			if seed == 2 {
				r.startWithWorkers(2)
			} else {
				r.start()
			}
			for i := range patient[0] {
				for person := range people {
					r.receive(t, patient[person][i])
				}
				r.settle()
			}
			for left := hasty; len(slices.Concat(left[:]...)) > 0; {
				if person := random.IntN(people); len(left[person]) > 0 {
					r.receive(t, left[person][0])
					left[person] = left[person][1:]
				}
			}
			r.settle()
			for person := range people {
				for i, ev := range hasty[person] {
					got, want := said.headline(ev), said.headline(patient[person][i])
					// A slow hint in a game is for the position that the player has reached by then.
					inGame := strings.HasSuffix(ev.Content.Text, "hint") && strings.HasSuffix(want, "so far")
					if got == "" || got != want && !inGame {
						t.Errorf("person %d, after %q: got %q, want %q", person, scripts[person][:i+1], got, want)
					}
				}
			}
		})
	}
}

func TestAPuzzleWhoseAnswerIsOnItsWayCountsAsAnswered(t *testing.T) {
	r, release := newRig(t), make(chan struct{})
	said := r.converse(until(release, "solve"))
	hint, next := r.said("ann", "/hint"), r.said("ann", small)
	r.start().say("ann", "/solve\n"+other)
	r.receive(t, hint, next)
	eventually(t, "the next puzzle's trial", func() bool { return strings.Contains(r.logs.String(), "began event=one:"+next.ID+" ") })
	close(release)
	// A bare /hint after a solution also waits for the next puzzle.
	if r.settle(); said.headline(hint) != "Yes, it is solvable." || said.headline(next) != "Yes, it is solvable." {
		t.Errorf("got %q and %q", said.headline(hint), said.headline(next))
	}
}

func TestAWinIsStoredBeforeItIsScored(t *testing.T) {
	r, release := newRig(t), make(chan struct{})
	r.converse(until(release, smallWin))
	r.start().say("ann", "/play\n"+small, smallWin)
	r.say("bob", "/play\n"+small, smallWin, "undo")
	eventually(t, "the wins", func() bool { return r.count("Solved in 3 moves") == 2 })
	r.await(t, "2 moves so far")
	close(release)
	r.settle()
	scored := slices.DeleteFunc(r.log(), func(line string) bool { return !strings.Contains(line, "shortest possible") })
	if len(scored) != 1 || !strings.HasPrefix(scored[0], "ann: edit") {
		t.Errorf("sent:\n%s", strings.Join(r.log(), "\n"))
	}
}

func TestAGameBegunAfterForgetIsKept(t *testing.T) {
	r, release := newRig(t), make(chan struct{})
	said := r.converse(until(release, "solve"))
	move := r.said("ann", "1 3")
	r.start().say("ann", "/solve\n"+other, "/forget", "/play\n"+small)
	r.say("bob", "/help")
	r.await(t, "bob: post")
	close(release)
	r.settle()
	r.receive(t, move)
	if r.settle(); !strings.Contains(said.headline(move), "1 move so far") {
		t.Errorf("sent:\n%s", strings.Join(r.log(), "\n"))
	}
}

func TestMovingDuringASlowHintGetsAHintForTheNewPosition(t *testing.T) {
	r, searching, release := newRig(t), make(chan struct{}), make(chan struct{})
	begun := sync.OnceFunc(func() { close(searching) })
	var searches []string // by request, each of which has one budget
	r.converse(func(ev message.Event) func(context.Context) {
		if ev.Sequel != "" {
			searches = append(searches, "")
		} else if ev.Content.Text != "hint" {
			return nil
		}
		return func(context.Context) {
			searches[len(searches)-1] += "x"
			begun()
			<-release
		}
	})
	r.start().say("ann", "/play\n"+small, "hint")
	<-searching
	r.say("ann", "1 3")
	r.await(t, "1 move so far")
	close(release)
	r.settle()
	if r.count("leaves 1 move to go") == 0 || r.count("leaves 2 moves") > 0 || !slices.Equal(searches, []string{"x", "x"}) {
		t.Errorf("searched %q, and sent:\n%s", searches, strings.Join(r.log(), "\n"))
	}
}

func TestWinnersWhoseRepliesChangePlacesAreAllOnTheCard(t *testing.T) {
	r := newRig(t)
	said := r.converse(until(nil, "never"))
	converse, release := r.handle, make(chan struct{})
	r.handle = func(ctx context.Context, e chat.Engine, ev message.Event) ([]message.Reply, error) {
		replies, err := converse(ctx, e, ev)
		if ev.Origin.User == "ann" && ev.Content.Text == smallWin {
			<-release
		}
		return replies, err
	}
	card := r.inGroup("club", "host", "/play\n"+small)
	r.start().receive(t, card)
	r.settle()
	for _, name := range []string{"ann", "bob", "cy"} {
		win := r.said(name, smallWin)
		win.Origin.UserName = name
		r.say(name, "/start "+said.to(card)[0].Buttons[0][0].Data)
		r.receive(t, win)
		eventually(t, "the win", func() bool { return len(said.to(win)) > 0 })
	}
	r.await(t, "3. cy")
	close(release)
	r.settle()
	cards := slices.DeleteFunc(r.log(), func(line string) bool { return !strings.Contains(line, "1. ann") })
	if !strings.Contains(cards[len(cards)-1], "3. cy") {
		t.Errorf("the card went through:\n%s", strings.Join(cards, "\n"))
	}
}
