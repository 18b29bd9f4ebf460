package system

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// The test runs itself again in a mount namespace, to have a small disk.
func TestAFullDiskPausesIntake(t *testing.T) {
	if os.Getenv("OWN_MOUNTS") == "" {
		t.Parallel()
		again := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		again.Env = append(os.Environ(), "OWN_MOUNTS=1")
		again.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS}
		out, err := again.CombinedOutput()
		if again.ProcessState == nil || strings.Contains(string(out), "--- SKIP") {
			t.Skipf("mounting a small disk is not allowed here: %v", err)
		} else if err != nil {
			t.Fatalf("%s", out)
		}
		return
	}
	s, telegram := onTelegram(t)
	if err := syscall.Mount("small", s.dir, "tmpfs", 0, "size=16m"); err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { must(0, syscall.Unmount(s.dir, syscall.MNT_DETACH)) })
	ann := fake.Sit(t, telegram.Private("ann"))
	p := s.run()
	ann.Say(easyBoard(1))
	awaitVerdicts(ann, 1)
	p.awaitIdle()

	filler := filepath.Join(s.dir, "filler")
	fill := func() {
		if os.WriteFile(filler, make([]byte, 16<<20), 0o600) == nil {
			t.Fatal("the disk did not fill up")
		}
	}
	fill()
	ann.Say(easyBoard(2))
	eventually(t, "the complaint", func() bool { return strings.Contains(p.log(), "the disk is full") })
	if status, body := p.get("/readyz"); status != http.StatusServiceUnavailable || telegram.Unconfirmed() != 1 {
		t.Errorf("readiness is %d %s, with %d updates unconfirmed", status, body, telegram.Unconfirmed())
	}
	must(0, os.Remove(filler))
	awaitVerdicts(ann, 2)
	p.awaitIdle()

	fill()
	p.terminate()
	s.run().failsWith("the disk is full", s.dir)
	must(0, os.Remove(filler))
	s.run()
	ann.TapOn(ann.Replies()[0], "Animation").AwaitMessage("the animation", func(m fake.Message) bool {
		return len(m.Files) > 0 && m.Files[0].Kind == fake.Animation
	})
}
