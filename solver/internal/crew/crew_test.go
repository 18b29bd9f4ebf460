package crew

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
)

// A lender has one thread to lend, once.
type lender struct {
	ctx  context.Context
	lent bool
	out  sync.WaitGroup
}

func (l *lender) borrow(work func(context.Context)) bool {
	if l.lent {
		return false
	}
	l.lent = true
	l.out.Go(func() { work(l.ctx) })
	return true
}

// handshake returns two tasks that can only finish side by side.
func handshake(then func()) (first, second func()) {
	hand := make(chan struct{})
	return func() { <-hand }, func() { hand <- struct{}{}; then() }
}

func TestTasksRunSideBySideUntilDismissed(t *testing.T) {
	l := &lender{ctx: t.Context()}
	c, rounds := Crew{Borrow: l.borrow}, 0
	for range 100 {
		c.Run(handshake(func() { rounds++ }))
	}
	c.Dismiss()
	if l.out.Wait(); rounds != 100 {
		t.Errorf("%d rounds ran", rounds)
	}
}

func TestALenderCanTakeItsThreadBackAndLendItAgain(t *testing.T) {
	ctx, takeBack := context.WithCancel(t.Context())
	l := &lender{ctx: ctx}
	c, done := Crew{Borrow: l.borrow}, 0
	defer c.Dismiss()
	c.Run(handshake(takeBack))
	l.out.Wait()
	count := func() { done++ }
	c.Run(count, count, count)
	l.ctx, l.lent = t.Context(), false
	if c.Run(handshake(count)); done != 4 {
		t.Errorf("%d of 4 tasks ran", done)
	}
}

func TestAPanicOnABorrowedThreadReachesTheCaller(t *testing.T) {
	l := &lender{ctx: t.Context()}
	c := Crew{Borrow: l.borrow}
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "broken") || !strings.Contains(got, "handshake") {
			t.Errorf("want the panic and its stack, got %s", got)
		}
	}()
	defer c.Dismiss()
	c.Run(handshake(func() { panic("broken") }))
}
