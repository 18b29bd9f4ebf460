package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/unstuck/unstuck/internal/cases"
	"github.com/unstuck/unstuck/internal/cli"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// noExitDelay stops the race detector from sleeping a second in each command.
const noExitDelay = "GORACE=atexit_sleep_ms=0"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"unstuck": func() { os.Exit(cli.Main()) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, noExitDelay)
			return nil
		},
	})
}

// exits runs "exits STATUS COMMAND...", since "! exec" accepts any failure.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

func unstuck(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "unstuck", args...)
	cmd.Env = append(os.Environ(), noExitDelay, "TERM=xterm", "NO_COLOR=")
	return cmd
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat("r b\n", 1024)), nil }

func TestEndlessInputIsRefused(t *testing.T) {
	cmd := unstuck(t, "solve")
	cmd.Stdin = endless{}
	if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), "limit of 64 KiB") {
		t.Errorf("%v: %s", cmd.ProcessState, out)
	}
}

func TestScreenshot(t *testing.T) {
	path := cases.Shared(t, "screenshots", "erhosen-lvl_1051.jpg")
	var notes strings.Builder
	read := unstuck(t, "read", path)
	read.Stderr = &notes
	text, err := read.Output()
	if err != nil {
		t.Fatal(err, notes.String())
	}
	if b, err := colorsort.Parse(string(text)); err != nil || b.Draft().Rules != colorsort.Water || notes.String() != "rules: ball\n" {
		t.Fatalf("read printed %q and %q: %v", text, notes.String(), err)
	}

	image, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer image.Close()
	fromImage, fromText := unstuck(t, "solve", "-f"), unstuck(t, "solve", "-f", "--rules", "ball")
	fromImage.Stdin, fromText.Stdin = image, strings.NewReader(string(text))
	got, err := fromImage.Output()
	if want, _ := fromText.Output(); err != nil || string(got) != string(want) {
		t.Errorf("the picture gave %q, %v, but its text gave %q", got, err, want)
	}
}
