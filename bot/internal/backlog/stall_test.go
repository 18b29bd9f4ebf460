package backlog

import (
	"strings"
	"testing"
	"time"
)

func TestOnlyALaneThatHoldsRequestsAndFinishesNoneIsStalled(t *testing.T) {
	type lane func(second int) (depth int, finished uint64)
	idle := func(int) (int, uint64) { return 0, 7 }
	stuck := func(int) (int, uint64) { return 3, 7 }
	finishingEvery := func(seconds int) lane {
		return func(second int) (int, uint64) { return 500, uint64(second / seconds) }
	}
	justAsked := func(second int) (int, uint64) { return second / 199, 7 }
	for name, c := range map[string]struct {
		quick, slow lane
		want        string
	}{
		"idle":                      {idle, idle, ""},
		"a request after long idle": {justAsked, justAsked, ""},
		"busy":                      {finishingEvery(1), finishingEvery(30), ""},
		"waiting for the slow lane": {stuck, finishingEvery(30), ""},
		"the quick lane stuck":      {stuck, idle, "quick"},
		"the slow lane stuck":       {finishingEvery(1), stuck, "slow"},
	} {
		w, start := &Watch{Budget: 5 * time.Second}, time.Now()
		var now time.Time
		for second := range 200 {
			now = start.Add(time.Duration(second) * time.Second)
			depth, finished := c.quick(second)
			w.quick.note(depth, finished, now)
			depth, finished = c.slow(second)
			w.slow.note(depth, finished, now)
		}
		if err := w.Stalled(now); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
