package all_test

import (
	"log/slog"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/unstuck/unstuck/bot"
	"github.com/unstuck/unstuck/config"
	"github.com/unstuck/unstuck/internal/cli"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/internal/testkit/fake/fakeweb"
	"github.com/unstuck/unstuck/solver/kinds"
)

func TestMain(m *testing.M) {
	all.Add(toyKit())
	testscript.Main(m, map[string]func(){"unstuck": func() { os.Exit(cli.Main()) }})
}

func TestEveryPublicKindHasAKit(t *testing.T) {
	for _, kind := range kinds.All() {
		if kit, ok := all.Lookup(kind.Name); !ok || kit.Painter == nil {
			t.Errorf("%s has no kit with a painter", kind.Name)
		}
	}
}

func TestAFifthPuzzleWorksOnTheCommandLine(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Vars = append(env.Vars, "GORACE=atexit_sleep_ms=0")
		return nil
	}})
}

// visit runs the bot, and returns a person on its local page.
func visit(t *testing.T) fake.Person {
	cfg := config.Default()
	cfg.DataDir, cfg.Listen, cfg.Web, cfg.Pacing = t.TempDir(), "127.0.0.1:0", true, false
	started, ended := make(chan string, 1), make(chan error, 1)
	go func() {
		ended <- bot.Run(t.Context(), cfg, bot.Options{Logger: slog.New(slog.DiscardHandler), Started: func(url string, _ bool) { started <- url }})
	}()
	browser := fakeweb.New(t)
	select {
	case url := <-started:
		browser.Visit(url)
	case err := <-ended:
		t.Fatalf("the bot did not start: %v", err)
	}
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Errorf("the bot ended with %v", err)
		}
	})
	return fake.Sit(t, browser.Private("ann"))
}

func TestAFifthPuzzleWorksInTheChat(t *testing.T) {
	ann := visit(t)
	ann.Say("lamps: 0110")
	if reply := ann.AwaitText("Shortest solution: 2 steps"); !strings.Contains(reply.Text, "2. off 3") || len(reply.Files) != 1 {
		t.Errorf("the reply has %d files:\n%s", len(reply.Files), reply.Text)
	}
	ann.Tap("Step by step").AwaitText("Steps 1–2 of 2")
	ann.Tap("Play").AwaitText("Lamps: 0 moves so far")
	ann.Tap("off 1").AwaitPopup("That lamp is not lit.")
	ann.Tap("off 2").AwaitText("1 move so far")
	ann.Tap("Hint").AwaitText("Try off 3. That solves it.")
	ann.Say("off 3")
	ann.AwaitText("Solved in 2 moves")

	ann.Say("lamps: 012")
	ann.AwaitText("lamp is 0 or 1")
	ann.Command("new", "lamps")
	ann.AwaitText("Lamps: 0 moves so far")
}
