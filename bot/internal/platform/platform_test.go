package platform

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestRedact(t *testing.T) {
	const token = "12:secret"
	for _, err := range []error{
		&url.Error{Op: "Post", URL: "http://127.0.0.1/bot" + token, Err: context.Canceled},
		fmt.Errorf("%s and %s: %w", token, url.QueryEscape(token), context.Canceled),
	} {
		got := Redact(err, "", token)
		if !errors.Is(got, context.Canceled) {
			t.Errorf("%v has lost its cause", got)
		}
		for ; got != nil; got = errors.Unwrap(got) {
			if strings.Contains(got.Error(), "secret") {
				t.Errorf("the token is in %v", got)
			}
		}
	}
}

func TestBackoff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := Backoff{Min: time.Second, Max: 4 * time.Second}
		waits := func(cause error, least time.Duration) {
			t.Helper()
			began := time.Now()
			if ok, got := b.Wait(t.Context(), cause), time.Since(began); !ok || got < least || got > least+least/4 {
				t.Errorf("waited %v, want about %v", got, least)
			}
		}
		for _, seconds := range []time.Duration{1, 2, 4, 4} {
			waits(nil, seconds*time.Second)
		}
		waits(fmt.Errorf("polling: %w", &RetryAfterError{Wait: time.Minute}), time.Minute)
		b.Reset()
		waits(nil, time.Second)

		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if b.Wait(ctx, nil) {
			t.Error("an ended context did not end the wait")
		}
	})
}

func TestRecentKeepsOnlyTheLatest(t *testing.T) {
	var r Recent[int]
	const total = 5*recentSize + 1
	for i := range total {
		r.Put(strconv.Itoa(i), i)
	}
	if _, ok := r.Get(strconv.Itoa(total - 2*recentSize - 1)); ok {
		t.Error("an old entry was kept")
	}
	if got, added := r.Add(strconv.Itoa(total-recentSize), -1); added || got != total-recentSize {
		t.Errorf("a recent entry is %d", got)
	}
}

func TestClip(t *testing.T) {
	for text, want := range map[string]string{"abcd": "abcd", "abcde": "abc…", "🔴🔴": "🔴🔴", "ab🔴c": "ab…"} {
		if got := Clip(text, 4); got != want {
			t.Errorf("Clip(%q, 4) = %q, want %q", text, got, want)
		}
	}
}
