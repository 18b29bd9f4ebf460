package bot

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/bot/internal/queue"
)

func (s *script) uploaded(user, ref string) message.Event {
	ev := s.said(user, "")
	ev.Content.File = &message.Upload{Ref: ref}
	return ev
}

func TestDownloadsThatMustWaitHoldUpNobodyElse(t *testing.T) {
	r := newRig(t)
	r.download = func(ref string) (io.Reader, error) {
		if ref == "limited" {
			return nil, &platform.RetryAfterError{Wait: 25 * time.Second}
		}
		return strings.NewReader(ref), nil
	}
	r.start()
	const unlucky = 4
	for i := range unlucky {
		r.receive(t, r.uploaded(fmt.Sprint("person", i), "limited"))
	}
	r.receive(t, r.uploaded("ann", "fine"))
	r.await(t, "ann: post #1 4 bytes.")
}

func TestAGroupsUploadsLeaveADownloadForOthers(t *testing.T) {
	r := newRig(t)
	backlogged, over := make(chan struct{}), make(chan struct{})
	defer close(over)
	var endless atomic.Int32
	r.download = func(ref string) (io.Reader, error) {
		if <-backlogged; ref == "endless" {
			endless.Add(1)
			<-over
		}
		return strings.NewReader(ref), nil
	}
	r.start()
	for i, ref := range slices.Concat(slices.Repeat([]string{"early"}, queue.LightLoad), slices.Repeat([]string{"endless"}, 8)) {
		ev := r.inGroup("club", fmt.Sprint("member", i), "")
		ev.Content.File = &message.Upload{Ref: ref}
		r.receive(t, ev)
	}
	eventually(t, "all to be in hand", func() bool {
		_, metrics := r.get("/metrics")
		return strings.Contains(metrics, `unstuck_queue_wait_seconds_count{queue="fetch"} 12`)
	})
	close(backlogged)
	eventually(t, "the group's downloads", func() bool { return endless.Load() >= 3 })
	r.receive(t, r.uploaded("ann", "fine"))
	r.await(t, "ann: post")
}

func TestOnlyOtherPeopleOvertakeADownload(t *testing.T) {
	r := newRig(t)
	arrived := make(chan struct{})
	r.download = func(ref string) (io.Reader, error) {
		<-arrived
		return strings.NewReader(ref), nil
	}
	r.start()
	r.receive(t, r.uploaded("ann", "slow"))
	r.say("ann", "/Forget it", "hello")
	r.say("bob", "first")
	r.await(t, "first")
	close(arrived)
	r.expect("bob: post #1 first", "ann: post #2 4 bytes.", "ann: post #3 it", "ann: post #4 hello")
}

func TestARepeatAfterARestartKeepsTheStoredUpload(t *testing.T) {
	r := newRig(t)
	var downloads atomic.Int32
	r.download = func(ref string) (io.Reader, error) {
		downloads.Add(1)
		return strings.NewReader(ref), nil
	}
	ev := r.uploaded("ann", "file")
	r.cfg.Workers = 0
	r.start()
	for range 2 {
		r.receive(t, ev)
		eventually(t, "the download", func() bool { n, err := r.process.backlog.Fetch.Depth(t.Context()); return n == 0 && err == nil })
		r.restart()
	}
	r.cfg.Workers = 1
	r.restart()
	r.expect("ann: post #1 4 bytes.")
	if n := downloads.Load(); n != 1 {
		t.Errorf("downloaded it %d times", n)
	}
}
