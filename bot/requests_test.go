package bot

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/unstuck/unstuck/bot/internal/chat"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

func TestARepeatedEventIsAnsweredOnce(t *testing.T) {
	r := newRig(t)
	r.cfg.Workers = 0
	ev := r.said("ann", "a")
	r.start().receive(t, ev, ev)
	r.cfg.Workers = 1
	r.restart()
	r.receive(t, ev)
	r.expect("ann: post #1 a")
	r.restart()
	r.receive(t, ev)
	r.expect()
}

func TestChatterInAGroupIsNotStored(t *testing.T) {
	r := newRig(t)
	r.cfg.Workers = 0
	ev := r.said("ann", "lunch?")
	ev.Origin.Group = true
	if ack := r.start().receive(t, ev); ack != message.Ignore || r.onDisk("lunch") {
		t.Errorf("got %v", ack)
	}
}

func TestEasyRequestsOvertakeHardOnesButEditsDoNot(t *testing.T) {
	r := newRig(t)
	r.cfg.Budget = time.Hour
	r.start().say("ann", "hard 1")
	r.say("bob", "hard 2")
	r.say("bob", "easy")
	edit := r.said("bob", "edited")
	edit.Edited = true
	r.receive(t, edit)
	r.say("bob", "last")
	r.await(t, "bob: post #1 easy")
	eventually(t, "typing", func() bool { return r.typing.Load() >= 2 })
	r.cfg.Budget = 100 * time.Millisecond
	r.restart()
	r.settle()
	if sent := strings.Join(r.log(), "\n"); r.count("hard") != 2 || strings.Index(sent, "edited") < strings.Index(sent, "hard 2") ||
		strings.Index(sent, "last") < strings.Index(sent, "edited") {
		t.Errorf("sent:\n%s", sent)
	}
}

func TestOnePersonsRequestsKeepTheirOrder(t *testing.T) {
	r := newRig(t).start()
	var want []string
	for i := 1; i <= 15; i++ {
		r.say("ann", fmt.Sprint(i))
		want = append(want, fmt.Sprintf("ann: post #%d %[1]d", i))
	}
	r.expect(want...)
}

func TestALongQueueShortensBudgets(t *testing.T) {
	r := newRig(t)
	r.cfg.Budget = 2 * time.Second
	r.start()
	for i := range 40 {
		r.say(fmt.Sprint("person", i), fmt.Sprint("hard ", i))
	}
	r.settle()
	if r.count("gave_up") != 40 || r.count("in 2s") > 20 {
		t.Errorf("sent %q", r.log())
	}
}

func TestCapsAreSaidOnce(t *testing.T) {
	r := newRig(t)
	r.cfg.Workers = 0
	r.start()
	for i := range 30 {
		r.say("ann", "flood")
		for j := range 3 {
			ev := r.said(fmt.Sprint("member", i, j), "crowd")
			ev.Origin.Chat = "club"
			r.receive(t, ev)
		}
	}
	r.say("bob", "polite")
	for range 42 {
		r.receive(t, r.pressed("ann", "tap"))
	}
	r.cfg.Workers = 2
	r.restart()
	r.settle()
	for words, want := range map[string]int{"flood": 20, "crowd": 60, "polite": 1, "update": 40, "popup": 42,
		"popup You already": 2, "You already": 3, "This chat already": 1} {
		if got := r.count(words); got != want {
			t.Errorf("%q was sent %d times, want %d", words, got, want)
		}
	}
}

func TestAnswersFreeTheirPlaces(t *testing.T) {
	r := newRig(t).start()
	for range 3 {
		for range 10 {
			r.say("ann", "puzzle")
		}
		r.settle()
	}
	if r.count("puzzle") != 30 {
		t.Errorf("sent %q", r.log())
	}
}

func TestAFullQueueIsSaidAtOnce(t *testing.T) {
	r := newRig(t)
	r.cfg.Workers, r.cfg.StoreSize = 0, 16<<20
	r.start()
	for i := range 10 {
		r.say(fmt.Sprint("person", i), strings.Repeat("x", 60_000))
	}
	r.say("zoe", strings.Repeat("x", 2<<20))
	r.await(t, "queue is full")
	r.await(t, "64 KiB")
}

func TestUploads(t *testing.T) {
	r := newRig(t)
	var outages atomic.Int32
	r.download = func(ref string) (io.Reader, error) {
		switch {
		case ref == "endless":
			return rand.Reader, nil
		case ref == "gone":
			return nil, platform.ErrRefused
		case ref == "claimed":
			t.Error("downloaded a file that is known to be too large")
		case outages.Add(1) == 1:
			return nil, errors.New("502 Bad Gateway")
		}
		return strings.NewReader(strings.Repeat("screenshot", 200_000)), nil
	}
	r.start()
	for i, c := range []struct {
		upload message.Upload
		want   string
	}{
		{message.Upload{Ref: "flaky"}, "2000000 bytes."},
		{message.Upload{Data: []byte("screenshot")}, "10 bytes."},
		{message.Upload{Ref: "gone"}, "0 bytes. I couldn't download that file. Please send it again."},
		{message.Upload{Ref: "claimed", Size: 1 << 30}, "0 bytes. " + message.TooLarge(&message.Upload{}).String()},
		{message.Upload{Ref: "endless", Name: "a.txt"}, "0 bytes. " + message.TooLarge(&message.Upload{Name: "a.txt"}).String()},
	} {
		ev := r.said("ann", "")
		ev.Content.File = &c.upload
		r.receive(t, ev)
		r.expect(fmt.Sprintf("ann: post #%d %s", i+1, c.want))
	}
	if r.onDisk("screenshot") {
		t.Error("an upload is still on disk")
	}
}

func TestAFaultCostsOneApology(t *testing.T) {
	r := newRig(t)
	r.handle = func(ctx context.Context, e chat.Engine, ev message.Event) ([]message.Reply, error) {
		switch ev.Content.Text {
		case "confidential":
			panic(ev.Content.Text)
		case "fails":
			return nil, errors.New("a bug")
		}
		return recite(ctx, e, ev)
	}
	r.start().say("ann", "confidential", "fails", "fine")
	r.settle()
	if logs := r.logs.String(); r.count("Sorry") != 2 || r.count("#3 fine") != 1 || strings.Contains(logs, "confidential") || !strings.Contains(logs, "panic") {
		t.Errorf("sent %q, logged %s", r.log(), logs)
	}
}

func TestRestartsDoNotUseUpTries(t *testing.T) {
	r := newRig(t)
	var tries atomic.Int32
	r.handle = func(ctx context.Context, e chat.Engine, ev message.Event) ([]message.Reply, error) {
		if tries.Add(1) <= 4 {
			<-ctx.Done()
			return nil, ctx.Err()
		}
		return recite(ctx, e, ev)
	}
	r.start().say("ann", "a")
	for i := range int32(4) {
		eventually(t, "the next try", func() bool { return tries.Load() > i })
		r.restart()
	}
	r.expect("ann: post #1 a")
}

// The test runs itself as the process that dies.
func TestARequestThatCrashesWorkersGetsAnApologyAndItsBystanderAnAnswer(t *testing.T) {
	const variable, died = "UNSTUCK_TEST_KILLER_DIR", 42
	r := newRig(t)
	if dir := os.Getenv(variable); dir != "" {
		r.cfg.DataDir = dir
		bystanding := make(chan struct{})
		r.handle = func(_ context.Context, _ chat.Engine, ev message.Event) ([]message.Reply, error) {
			if ev.Content.Text != "killer" {
				close(bystanding)
				time.Sleep(time.Second)
				return nil, nil
			}
			select {
			case <-bystanding:
			case <-time.After(2 * time.Second):
			}
			os.Exit(died)
			return nil, nil
		}
		r.start().settle()
		fmt.Println(r.log())
		return
	}

	r.cfg.Workers = 0
	r.start().say("mallory", "killer")
	r.say("ann", "bystander")
	if err := r.stop(); err != nil {
		t.Fatal(err)
	}
	for deaths := 0; ; deaths++ {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), variable+"="+r.cfg.DataDir, "TMPDIR="+t.TempDir())
		out, err := child.CombinedOutput()
		if child.ProcessState.ExitCode() == died && deaths < 3 {
			continue
		}
		if err != nil || deaths != 3 || !strings.Contains(string(out), "mallory: post #1 Sorry") || strings.Contains(string(out), "ann") {
			t.Fatalf("after %d deaths: %v\n%s", deaths, err, out)
		}
		return
	}
}

func TestOnePlatformsTroubleLeavesTheOtherRunning(t *testing.T) {
	r := newRig(t)
	var up atomic.Bool
	two := &script{name: "two", connect: func() error {
		if !up.Load() {
			return errors.New("connection refused")
		}
		return nil
	}}
	r.others = []*script{two}
	r.start().say("ann", "a")
	r.expect("ann: post #1 a")
	if status, body := r.get("/readyz"); status != http.StatusOK || body != "queue: ok\none: connected\ntwo: connecting\n" {
		t.Errorf("got %d %s", status, body)
	}
	up.Store(true)
	two.receive(t, two.said("bob", "b"))
	two.await(t, "bob: post #1 b")
}

func TestNotReadyWithoutAPlatform(t *testing.T) {
	r := newRig(t)
	r.connect = func() error { return errors.New("connection refused") }
	healthy, _ := r.start().get("/healthz")
	if ready, _ := r.get("/readyz"); healthy != http.StatusOK || ready != http.StatusServiceUnavailable {
		t.Errorf("health is %d and readiness %d", healthy, ready)
	}
}

func TestARejectedTokenStopsTheStart(t *testing.T) {
	r := newRig(t)
	two := &script{name: "two", quit: make(chan error, 1)}
	r.others = []*script{two}
	for _, reject := range []func(){
		func() { two.quit <- platform.ErrRejected },
		func() { two.connect = func() error { return platform.ErrRejected } },
	} {
		reject()
		<-r.start().exited
		if err := r.stop(); !errors.Is(err, platform.ErrRejected) || !strings.Contains(err.Error(), "TWO_TOKEN") {
			t.Errorf("got %v", err)
		}
	}
}

func TestNoGoroutineOutlivesTheBot(t *testing.T) {
	before := goleak.IgnoreCurrent()
	r := newSerialRig(t)
	r.cfg.Budget = 100 * time.Millisecond
	r.fail = failing(map[string]error{"stuck": errors.New("down")})
	r.start().say("ann", "a +picture", "hard", "stuck")
	r.say("bob", "hard 2")
	r.await(t, "hard 2")
	r.get("/metrics")
	if err := r.stop(); err != nil {
		t.Fatal(err)
	}
	goleak.VerifyNone(t, before)
}
