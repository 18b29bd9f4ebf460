package queue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var jobLimits = Limits{Messages: 50, PerAddress: 20, Bytes: 1 << 20, Age: time.Hour}

func options(dir string) Options { return Options{Dir: dir, Log: slog.New(slog.DiscardHandler)} }

func openQueue(t *testing.T, dir string) (*Conn, *Queue) {
	t.Helper()
	conn, err := Open(t.Context(), options(dir))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	return conn, must(conn.Queue(t.Context(), "jobs", jobLimits))
}

func push(t *testing.T, q *Queue, sender string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if err := q.Push(t.Context(), Address{Group: "g", Sender: sender}, text, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
}

// drain returns the next n messages in the order in which they get their turn.
func drain(t *testing.T, q *Queue, n int, work func(*Job)) (got []string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var mu sync.Mutex
	q.Consume(ctx, Consumer{Group: "g", Runners: 3, Handle: func(j *Job) error {
		work(j)
		mu.Lock()
		defer mu.Unlock()
		if got = append(got, string(j.Data)); len(got) == n {
			cancel()
		}
		return nil
	}})
	if len(got) != n {
		t.Fatalf("got %q, want %d messages", got, n)
	}
	return got
}

func TestSendersKeepTheirOrderAndDoNotBlockEachOther(t *testing.T) {
	_, q := openQueue(t, t.TempDir())
	push(t, q, "slow", "a1", "a2", "a3")
	push(t, q, "other", "b1", "b2")
	otherDone := make(chan struct{})
	got := drain(t, q, 5, func(j *Job) {
		switch string(j.Data) {
		case "a1":
			<-otherDone
		case "b2":
			close(otherDone)
		}
	})
	if got = slices.DeleteFunc(got, func(s string) bool { return s[0] == 'b' }); !slices.Equal(got, []string{"a1", "a2", "a3"}) {
		t.Errorf("got %q", got)
	}
}

func TestLimits(t *testing.T) {
	_, q := openQueue(t, t.TempDir())
	fill := func(sender string) (stored int, err error) {
		for ; err == nil; stored++ {
			err = q.Push(t.Context(), Address{Group: "g", Sender: sender}, "", nil)
		}
		return stored - 1, err
	}
	for i, want := range []struct {
		stored int
		err    error
	}{{20, ErrCrowded}, {20, ErrCrowded}, {10, ErrFull}} {
		if stored, err := fill(fmt.Sprint(i)); stored != want.stored || !errors.Is(err, want.err) {
			t.Errorf("sender %d took %d and then said %v, want %v", i, stored, err, want)
		}
	}
	if err := q.Push(t.Context(), Address{}, "", make([]byte, 2<<20)); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a huge message: %v", err)
	}
}

func TestRestartKeepsWhatWasNotFinished(t *testing.T) {
	dir := t.TempDir()
	conn, q := openQueue(t, dir)
	push(t, q, "a", "one", "one")
	drain(t, q, 1, func(*Job) {})
	push(t, q, "a", "two", "three")
	for must(q.Depth(t.Context())) > 2 {
		time.Sleep(time.Millisecond)
	}
	// Take both without a word, as a process does that is about to die.
	r := run{Consumer: Consumer{Group: "g"}, queue: q}
	for range must(must(r.attach(t.Context())).FetchNoWait(2)).Messages() {
		continue
	}
	conn.Close()

	_, q = openQueue(t, dir)
	push(t, q, "a", "three", "four")
	if got := drain(t, q, 3, func(*Job) {}); !slices.Equal(got, []string{"two", "three", "four"}) {
		t.Errorf("got %q", got)
	}
}

func TestSecondUserOfAFolderIsRefused(t *testing.T) {
	dir := t.TempDir()
	_, q := openQueue(t, dir)
	if _, err := Open(t.Context(), options(dir)); err == nil || !strings.Contains(err.Error(), "already in use") {
		t.Fatalf("got %v", err)
	}
	push(t, q, "a", "the first still works")
}

func TestProcessesWithDifferentLimitsMayStartTogether(t *testing.T) {
	conn, _ := openQueue(t, t.TempDir())
	var starts errgroup.Group
	for i := range int64(8) {
		starts.Go(func() error {
			_, err := conn.Queue(t.Context(), "shared", Limits{Messages: 10 + i, PerAddress: 1, Bytes: 1 << 20, Age: time.Hour})
			return err
		})
	}
	if err := starts.Wait(); err != nil {
		t.Error(err)
	}
}

func TestNewerFormatIsRefused(t *testing.T) {
	conn, q := openQueue(t, t.TempDir())
	cfg := q.stream.CachedInfo().Config
	cfg.Metadata[formatKey] = fmt.Sprint(format + 1)
	must(conn.js.UpdateStream(t.Context(), cfg))
	if _, err := conn.Stream(t.Context(), jetstream.StreamConfig{Name: cfg.Name}); err == nil {
		t.Error("opened a stream from the future")
	}
}

func TestAJobThatMustWaitFreesItsRunnerAndKeepsItsPlace(t *testing.T) {
	_, q := openQueue(t, t.TempDir())
	push(t, q, "ann", "a1", "a2")
	push(t, q, "bob", "b1")
	ctx, cancel := context.WithCancel(t.Context())
	var got []string
	q.Consume(ctx, Consumer{Group: "g", Runners: 1, Handle: func(j *Job) error {
		if string(j.Data) == "a1" && len(got) == 0 {
			return ErrLater
		}
		if got = append(got, string(j.Data)); len(got) == 3 {
			cancel()
		}
		return nil
	}})
	if !slices.Equal(got, []string{"b1", "a1", "a2"}) {
		t.Errorf("got %q", got)
	}
}

func TestMessagesThatDoNotStayInMemoryAreReadAgain(t *testing.T) {
	conn, _ := openQueue(t, t.TempDir())
	q := must(conn.Queue(t.Context(), "large", Limits{Messages: 50, PerAddress: 20, Bytes: 8 * maxKept, Age: time.Hour}))
	var want []string
	for i := range 8 {
		want = append(want, strings.Repeat(fmt.Sprint(i), maxKept/4))
	}
	push(t, q, "ann", want...)
	got := drain(t, q, len(want), func(j *Job) {
		for j.Number == 1 && j.Rounds(t.Context()) < len(want) { // until all are in hand
			time.Sleep(time.Millisecond)
		}
	})
	if !slices.Equal(got, want) {
		t.Error("the messages came back changed")
	}
}
