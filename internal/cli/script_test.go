package cli_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/unstuck/unstuck/internal/cli"
	"github.com/unstuck/unstuck/internal/testkit/cases"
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

// drawTubes returns a screenshot of tubes, each given top first as r, g and b.
func drawTubes(t *testing.T, tubes ...string) *bytes.Buffer {
	const cell, rim = 60, 4
	paints := map[rune]color.RGBA{'r': {220, 50, 50, 255}, 'g': {50, 190, 80, 255}, 'b': {60, 90, 230, 255}}
	img := image.NewRGBA(image.Rect(0, 0, (2*len(tubes)+1)*cell, 9*cell))
	fill := func(r image.Rectangle, c color.Color) {
		draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	night := color.RGBA{20, 20, 40, 255}
	fill(img.Bounds(), night)
	for i, tube := range tubes {
		inside := image.Rect(0, -cell/2, cell, 4*cell).Add(image.Pt((2*i+1)*cell, 2*cell))
		fill(inside.Inset(-rim), color.White)
		fill(inside, night)
		for level, name := range tube {
			fill(image.Rect(0, 0, cell, cell).Add(image.Pt(inside.Min.X, (2+level)*cell)), paints[name])
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return &file
}

func TestUnsurePictureIsNotSolved(t *testing.T) {
	for _, c := range []struct {
		command, first string
		status         int
		out, notes     string
	}{
		{"read", "rgbr", 0, "red green blue red\n", "rules: water"},
		{"solve", "rgbr", 0, "Found solution", "Read 5 tubes of height 4"},
		{"read", "ggbr", 1, "green green blue red\n", "tube 1 cell 1"},
		{"solve", "ggbr", 1, "", "the picture is unclear"},
	} {
		var notes strings.Builder
		cmd := unstuck(t, c.command, "-")
		cmd.Stdin, cmd.Stderr = drawTubes(t, c.first, "gbrg", "brgb", "", ""), &notes
		out, _ := cmd.Output()
		if cmd.ProcessState.ExitCode() != c.status || !strings.HasPrefix(string(out), c.out) || c.out == "" && len(out) > 0 ||
			!strings.Contains(notes.String(), c.notes) {
			t.Errorf("%s with %s first: %v, %q, %q", c.command, c.first, cmd.ProcessState, out, notes.String())
		}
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

	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	fromImage, fromText := unstuck(t, "solve", "-f"), unstuck(t, "solve", "-f", "--rules", "ball")
	fromImage.Stdin, fromText.Stdin = file, strings.NewReader(string(text))
	got, err := fromImage.Output()
	if want, _ := fromText.Output(); err != nil || string(got) != string(want) {
		t.Errorf("the picture gave %q, %v, but its text gave %q", got, err, want)
	}
}
