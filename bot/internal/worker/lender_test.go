package worker

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestIdleWorkersAreLentAndTakenBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &lender{size: 3}
		var helping atomic.Int32
		searchOver := make(chan struct{})
		borrowAll := func(want int32) {
			t.Helper()
			for c.lend(func(ctx context.Context) {
				helping.Add(1)
				defer helping.Add(-1)
				select {
				case <-ctx.Done():
				case <-searchOver:
				}
			}) {
				continue
			}
			if synctest.Wait(); helping.Load() != want {
				t.Errorf("%d workers help, want %d", helping.Load(), want)
			}
		}
		defer c.occupy()()
		borrowAll(2)
		second, third := c.occupy(), c.occupy()
		borrowAll(0)
		second()
		borrowAll(1)
		third()
		borrowAll(2)
		close(searchOver)
		if synctest.Wait(); len(c.loans) != 0 {
			t.Errorf("%d loans outlast the search", len(c.loans))
		}
	})
}
