package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/unstuck/unstuck/solver/colorsort"
)

const (
	tubes = "r b\nb r\n*\n*"
	cars  = "......\n...B..\nXX.B..\n......\n......\n......"
	boxes = "#######\n#-----#\n#@-$-.#\n#-----#\n#######"

	up, down, right = "\x1b[A", "\x1b[B", "\x1bOC"
)

// A terminal runs one command on a pseudo-terminal.
type terminal struct {
	t            *testing.T
	cmd          *exec.Cmd
	typist, line *os.File
	settings     unix.Termios
	unread, all  string
}

func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func onTerminal(t *testing.T, command, puzzle string, env ...string) *terminal {
	t.Helper()
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		t.Skip("no pseudo-terminals:", err)
	}
	tty := &terminal{t: t, typist: os.NewFile(uintptr(fd), "ptmx")}
	t.Cleanup(func() { tty.typist.Close() })
	path := filepath.Join(t.TempDir(), "puzzle")
	for _, err := range []error{unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0), os.WriteFile(path, []byte(puzzle), 0o600)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	number := must(unix.IoctlGetInt(fd, unix.TIOCGPTN))(t)
	tty.line = must(os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0))(t)
	t.Cleanup(func() { tty.line.Close() })
	tty.settings = tty.termios()

	tty.cmd = unstuck(t, command, path)
	tty.cmd.Env = append(tty.cmd.Env, env...)
	tty.cmd.Stdin, tty.cmd.Stdout, tty.cmd.Stderr = tty.line, tty.line, tty.line
	tty.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := tty.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return tty
}

func (tty *terminal) termios() unix.Termios {
	return *must(unix.IoctlGetTermios(int(tty.line.Fd()), unix.TCGETS))(tty.t)
}

// expect types keys and reads until the output matches pattern.
func (tty *terminal) expect(keys, pattern string) {
	tty.t.Helper()
	must(tty.typist.WriteString(keys))(tty.t)
	_ = tty.typist.SetReadDeadline(time.Now().Add(time.Minute)) // without it, the test's own time-out applies
	wanted, buffer := regexp.MustCompile(pattern), make([]byte, 4096)
	for !wanted.MatchString(tty.unread) {
		n, err := tty.typist.Read(buffer)
		if err != nil {
			tty.t.Fatalf("after %q, no %q in %q: %v", keys, pattern, tty.unread, err)
		}
		tty.unread, tty.all = tty.unread+string(buffer[:n]), tty.all+string(buffer[:n])
	}
	tty.unread = tty.unread[wanted.FindStringIndex(tty.unread)[1]:]
}

func (tty *terminal) exits(status int) {
	tty.t.Helper()
	if err := tty.cmd.Wait(); tty.cmd.ProcessState.ExitCode() != status {
		tty.t.Errorf("got %v, want exit status %d", err, status)
	}
	if tty.termios() != tty.settings {
		tty.t.Error("the terminal was not restored")
	}
}

func TestPlayOnTerminal(t *testing.T) {
	for puzzle, exchanges := range map[string][][2]string{
		tubes: {
			{"1 2\r", "Tube 2 is full"}, {"1 4\r", "moves: 1"}, {"u\r", "moves: 0"}, {"hint\r", `Try . \(0.\) -> \(0.\)`},
			{"solve\r", "3 to go"}, {"\r\r\r", `Solved in 3 moves\s+That is the shortest possible`},
		},
		cars: {
			{"x right 4\r", "car B is in the way"}, {"b" + down + down, "moves: 1"}, {"undo\r", "moves: 0"},
			{"B up\rB down 3\rX" + right + right + right + right, `Solved in 3 moves\s+The shortest takes 2`},
		},
		boxes: {
			{up + up, "wall is in the way"}, {right + right + down, "pushes: 1"}, {"h", "Undo 1 move"}, {"d\x7f\x7f\x7f", "pushes: 0"},
			{"d", "nothing to undo"}, {right + right + right, "Solved in 2 moves"},
		},
	} {
		tty := onTerminal(t, "play", puzzle)
		tty.expect("", "Esc quits")
		for _, e := range exchanges {
			tty.expect(e[0], e[1])
		}
		tty.exits(0)
		if !strings.Contains(tty.all, "\x1b[48;") {
			t.Errorf("%q was drawn without colour", puzzle)
		}
	}
}

func TestEveryExitRestoresTheTerminal(t *testing.T) {
	for _, way := range []any{"\x1b", "\x03", syscall.SIGTERM, syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT} {
		tty := onTerminal(t, "play", boxes, "NO_COLOR=1")
		tty.expect("", "Esc quits")
		if tty.termios() == tty.settings || regexp.MustCompile(`\x1b\[[\d;]*m`).MatchString(tty.all) {
			t.Errorf("the terminal is not raw, or has colour despite NO_COLOR: %q", tty.all)
		}
		keys, _ := way.(string)
		status := 0
		if signal, ok := way.(os.Signal); ok {
			_ = tty.cmd.Process.Signal(signal) // a failure shows below
			status = 130
		}
		tty.expect(keys, `\x1b\[\?1049l`)
		tty.exits(status)
	}
}

func TestInterruptPrintsTheBestSoFar(t *testing.T) {
	// With this much room a solution is easy to find, and a proof is out of reach.
	board := must(colorsort.Generate(t.Context(), colorsort.Size{Colors: 30, Empty: 30, Height: 16}, 1))(t)
	tty := onTerminal(t, "solve", board.WithRules(colorsort.Ball).String())
	tty.expect("", `s, best \d+, lower bound \d+`)
	tty.expect("\x03", `Found solution in \d+ steps:`)
	tty.expect("", "not proved shortest")
	tty.exits(0)
}
