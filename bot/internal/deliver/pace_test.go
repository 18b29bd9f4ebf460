package deliver

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/unstuck/unstuck/bot/internal/platform"
)

func TestPacerKeepsEveryRateAndWastesNoTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const chats, each, shared = 40, 5, 100 * time.Millisecond
		var p pacer
		var mu sync.Mutex
		var all []time.Time
		var senders sync.WaitGroup
		for chat := range chats {
			senders.Go(func() {
				rates := []platform.Rate{{Bucket: fmt.Sprint(chat), Every: time.Second, Burst: 1}, {Bucket: "all", Every: shared, Burst: 1}}
				var last time.Time
				for range each {
					if err := p.wait(t.Context(), rates, false); err != nil || time.Since(last) < time.Second-time.Microsecond {
						t.Errorf("chat %d went after %s: %v", chat, time.Since(last), err)
					}
					last = time.Now()
					mu.Lock()
					all = append(all, last)
					mu.Unlock()
				}
			})
		}
		senders.Wait()
		slices.SortFunc(all, time.Time.Compare)
		for i := 1; i < len(all); i++ {
			if gap := all[i].Sub(all[i-1]); (gap - shared).Abs() > time.Millisecond {
				t.Fatalf("message %d went %s after the one before", i, gap)
			}
		}
	})
}

func TestAPauseHoldsBackThoseAlreadyWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p pacer
		rates, start := []platform.Rate{{Bucket: "all", Every: time.Second, Burst: 1}}, time.Now()
		time.AfterFunc(time.Millisecond, func() { p.pause(time.Minute) })
		for range 2 {
			if err := p.wait(t.Context(), rates, false); err != nil {
				t.Fatal(err)
			}
		}
		if time.Since(start) < time.Minute {
			t.Errorf("went after %s", time.Since(start))
		}
	})
}

func TestPacerForgetsIdleChats(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p pacer
		for chat := range 5000 {
			if err := p.wait(t.Context(), []platform.Rate{{Bucket: fmt.Sprint(chat), Every: time.Second, Burst: 3}}, false); err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Second)
		}
		if len(p.buckets) > 500 {
			t.Errorf("it holds %d buckets", len(p.buckets))
		}
	})
}

func TestBackloggedChatsLeaveTurnsForOthersAndLoseNone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const groups, each, shared = 100, 10, 40 * time.Millisecond
		var p pacer
		send := func(chat string, backlogged bool) {
			rates := []platform.Rate{{Bucket: chat, Every: time.Second, Burst: 20}, {Bucket: "all", Every: shared, Burst: 5}}
			if err := p.wait(t.Context(), rates, backlogged); err != nil {
				t.Error(err)
			}
		}
		start := time.Now()
		var floods sync.WaitGroup
		for group := range groups {
			floods.Go(func() {
				for range each {
					send(fmt.Sprint(group), true)
				}
			})
		}
		const asks = 20
		for person := range asks {
			time.Sleep(777 * time.Millisecond)
			asked := time.Now()
			send(fmt.Sprint("private", person), false)
			send(fmt.Sprint("private", person), false)
			if waited := time.Since(asked); waited > 0 {
				t.Errorf("a reply of two messages waited %s", waited)
			}
		}
		floods.Wait()
		if took, least := time.Since(start), (groups*each+2*asks)*shared; took > least {
			t.Errorf("all took %s, and the rate allows %s", took, least)
		}
	})
}
