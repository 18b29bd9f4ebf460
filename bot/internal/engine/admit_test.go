package engine

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/unstuck/unstuck/bot/internal/chat"
)

func TestATrialAdmitsOnlyCheapWork(t *testing.T) {
	bubble(t, func(t *testing.T, e *Engine) {
		for _, cost := range []chat.Cost{{Time: time.Second}, {Memory: 100 << 20}} {
			if _, _, err := e.For(trial()).Admit(t.Context(), cost); !errors.Is(err, chat.ErrNeedsTime) {
				t.Errorf("%+v: got %v", cost, err)
			}
		}
	})
}

func TestWorkThatOutlastsItsBudgetIsStopped(t *testing.T) {
	bubble(t, func(t *testing.T, e *Engine) {
		for want, a := range map[error]Allowance{chat.ErrNeedsTime: trial(), chat.ErrTooCostly: full()} {
			ctx, done, err := e.For(a).Admit(t.Context(), chat.Cost{Time: time.Millisecond})
			if err != nil {
				t.Fatal(err)
			}
			if <-ctx.Done(); !errors.Is(context.Cause(ctx), want) {
				t.Errorf("stopped with %v, want %v", context.Cause(ctx), want)
			}
			done()
		}
	})
}

func TestALargePictureAndASearchShareTheMemory(t *testing.T) {
	bubble(t, func(t *testing.T, e *Engine) {
		_, done, err := e.For(full()).Admit(t.Context(), chat.Cost{Memory: 2 * e.poolSize})
		if err != nil {
			t.Fatal(err)
		}
		time.AfterFunc(10*time.Second, done)
		start, searcher := time.Now(), full()
		searcher.Memory = 1
		if got := solve(t, e.For(trial()), newRiddle("easy", 0)); !got.Optimal || time.Since(start) > 0 {
			t.Errorf("a trial got %+v after %s", got, time.Since(start))
		}
		// The wait takes nothing from the search's budget.
		if got := solve(t, e.For(searcher), newRiddle("hard", 4*time.Second)); !got.Optimal || time.Since(start) != 14*time.Second {
			t.Errorf("a search got %+v after %s", got, time.Since(start))
		}
	})
}
