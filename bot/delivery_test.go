package bot

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/unstuck/unstuck/bot/internal/chat"
	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
)

// failing fails every message that holds a word, or replaces that reference.
func failing(errs map[string]error) func(platform.Message) error {
	return func(m platform.Message) error {
		if err := errs[textOf(m)]; err != nil || m.Action == message.Delete {
			return err
		}
		return errs[m.Replace]
	}
}

// onDisk reports whether any file in the data folder holds the words.
func (r *rig) onDisk(words string) (found bool) {
	_ = filepath.WalkDir(r.cfg.DataDir, func(path string, _ fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(path)
		found = found || strings.Contains(string(data), words)
		return nil
	})
	return found
}

func TestDeliveredRepliesLeaveNothingBehind(t *testing.T) {
	r := newRig(t).start()
	r.say("ann", "confidential second +portrait")
	r.expect("ann: post #1 confidential", "ann: post #2 second", "ann: post #3 [portrait]")
	if err := r.stop(); err != nil {
		t.Fatal(err)
	}
	if r.onDisk("confidential") || r.onDisk("portrait") || strings.Contains(r.logs.String(), "confidential") {
		t.Error("the disk or the log still holds the message or its picture")
	}
}

func TestSlotsEditInPlace(t *testing.T) {
	r := newRig(t).start()
	r.say("ann", "@s a b", "@s c d e")
	r.expect("ann: post #1 a", "ann: post #2 b", "ann: edit #1 c", "ann: edit #2 d", "ann: post #3 e")
	r.restart()
	r.say("ann", "@s f", "@s !only g")
	r.expect("ann: edit #1 f", "ann: delete #2", "ann: delete #3", "ann: edit #1 g")
	r.say("ann", "@s !delete", "@s !delete", "@s !only h", "!delete", "@s i")
	r.expect("ann: delete #1", "ann: post #4 i")
}

func TestAnEarlierRevisionNeverReplacesALaterOne(t *testing.T) {
	r := newRig(t).start()
	r.say("ann", "@s ^ one", "@s ^^^ three", "@s ^^ two", "@s ^^^ again")
	r.expect("ann: post #1 one", "ann: edit #1 three", "ann: edit #1 again")
}

func TestSlotsWhoseMessagesCannotBeEdited(t *testing.T) {
	r := newRig(t)
	r.fail = failing(map[string]error{"#2": platform.ErrCannotEdit, "#6": platform.ErrGone, "#7": platform.ErrGone})
	r.start().say("ann", "@s a b c", "@s d e f")
	r.expect("ann: post #1 a", "ann: post #2 b", "ann: post #3 c",
		"ann: edit #1 d", "ann: post #4 e", "ann: post #5 f", "ann: delete #2", "ann: delete #3")
	r.say("ann", "@t a", "@t b", "@t !only c", "@t !only d")
	r.expect("ann: post #6 a", "ann: post #7 b", "ann: delete #6", "ann: delete #7")
}

func TestATapNeverPostsToAGroup(t *testing.T) {
	r := newRig(t)
	r.fail = func(m platform.Message) error {
		if m.Action == message.Update {
			return platform.ErrCannotEdit
		}
		return nil
	}
	inGroup := r.pressed("bob", "x")
	inGroup.Origin.Group = true
	r.start().receive(t, inGroup)
	r.expect("bob: popup")
	r.receive(t, r.pressed("ann", "y"))
	r.expect("ann: popup", "ann: post #1 y")
}

func TestFailuresEndOnlyTheirOwnReply(t *testing.T) {
	r := newRig(t)
	var outages atomic.Int32
	r.fail = func(m platform.Message) error {
		switch text := textOf(m); {
		case text == "blocked":
			return platform.ErrRefused
		case text == "bug":
			panic("in the adapter")
		case text == "flaky" && outages.Add(1) < 3:
			return errors.New("502 Bad Gateway")
		case len(m.Files) > 0:
			return platform.ErrNoFiles
		}
		return nil
	}
	r.start().say("ann", "a blocked never", "bug", "flaky", "b +picture", "+picture", "c")
	r.expect("ann: post #1 a", "ann: post #2 flaky", "ann: post #3 b", "ann: post #4 (I'm not allowed to attach files here.)", "ann: post #5 c")
	if _, metrics := r.get("/metrics"); !strings.Contains(metrics, `unstuck_platform_errors_total{class="passing",platform="one"} 2`) {
		t.Error(metrics)
	}
}

func TestADemandToWaitHoldsUpOneChat(t *testing.T) {
	r := newRig(t)
	var limited, retried atomic.Pointer[time.Time]
	r.fail = func(m platform.Message) error {
		switch {
		case textOf(m) == "for-an-hour":
			return &platform.RetryAfterError{Wait: time.Hour}
		case textOf(m) != "briefly":
		case limited.CompareAndSwap(nil, new(time.Now())):
			return &platform.RetryAfterError{Wait: 700 * time.Millisecond}
		default:
			retried.Store(new(time.Now()))
		}
		return nil
	}
	r.start().say("ann", "for-an-hour", "later")
	r.receive(t, r.pressed("ann", "tap"))
	r.say("bob", "briefly")
	r.await(t, "ann: popup")
	r.await(t, "briefly")
	if waited := retried.Load().Sub(*limited.Load()); waited < 700*time.Millisecond || r.count("ann") != 1 {
		t.Errorf("waited %s, and sent %q", waited, r.log())
	}
}

func TestARestartGoesOnFromTheLastMessage(t *testing.T) {
	r := newRig(t)
	r.fail = failing(map[string]error{"c": errors.New("down")})
	r.start().say("ann", "a b c +picture", "d")
	r.await(t, "#2 b")
	if err := r.stop(); err != nil {
		t.Fatal(err)
	}
	r.fail = nil
	r.start().expect("ann: post #1 a", "ann: post #2 b", "ann: post #3 c", "ann: post #4 [picture]", "ann: post #5 d")
}

func TestQuickTapsSkipToTheLatestPicture(t *testing.T) {
	r := newRig(t)
	r.pace = func(m platform.Message) []platform.Rate {
		if m.Action == message.Popup {
			return nil
		}
		return []platform.Rate{{Bucket: m.To.Chat, Every: time.Second, Burst: 1}}
	}
	// The first picture waits until all taps are in, however slowly they come.
	held, release := context.WithCancel(t.Context())
	defer release()
	r.fail = func(m platform.Message) error {
		if m.Action == message.Update {
			<-held.Done()
		}
		return nil
	}
	r.start()
	const taps = 30
	for i := range taps {
		r.receive(t, r.pressed("ann", fmt.Sprint("page-", i+1)))
	}
	eventually(t, "every tap's popup", func() bool { return r.count("popup") >= taps })
	release()
	r.settle()
	var last string
	for _, line := range r.log() {
		if strings.Contains(line, "update") {
			last = line
		}
	}
	if r.count("popup") != taps || r.count("update") >= taps || last != "ann: update #0 page-30" {
		t.Errorf("sent %q", r.log())
	}
}

func TestPacingCanBeTurnedOff(t *testing.T) {
	r := newRig(t)
	r.cfg.Pacing = false
	r.pace = func(platform.Message) []platform.Rate { return []platform.Rate{{Every: time.Hour, Burst: 1}} }
	r.start().say("ann", "a b")
	r.expect("ann: post #1 a", "ann: post #2 b")
}

func TestRepliesReachOtherPlatformsAndMayBeHuge(t *testing.T) {
	r := newRig(t)
	two := &script{name: "two"}
	r.others = []*script{two}
	r.handle = func(_ context.Context, _ chat.Engine, ev message.Event) ([]message.Reply, error) {
		return []message.Reply{
			{To: message.Origin{Platform: "two", Chat: "club"}, Action: message.Post, Blocks: []message.Block{{Text: "news"}}},
			{To: ev.Origin, Action: message.Post, Blocks: []message.Block{{Text: "steps"}, {Text: strings.Repeat("step ", 400_000), FileName: "steps.txt"}}},
		}, nil
	}
	r.start().say("ann", "go")
	r.expect("ann: post #1 steps [step step step step ]")
	two.await(t, "club: post #1 news")
}
