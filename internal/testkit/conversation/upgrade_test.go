package conversation

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/config"
	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// Each folder in testdata/releases was written by a release: its data folder,
// and the messages that it left in people's chats. They are never written
// again. When a stored format changes, add one:
//
//	go test ./internal/testkit/conversation -run TestWriteRelease -release NAME
var release = flag.String("release", "", "write a new folder in testdata/releases")

const (
	releases  = "testdata/releases"
	chatsFile = "chats.json"
	pushing   = "######\n#@$-.#\n######"
)

// keptIn keeps the records from expiring, however old the folder gets.
func keptIn(dir string) func(*config.Config) {
	return func(c *config.Config) { c.DataDir, c.Retention = dir, 100*365*24*time.Hour }
}

func TestEarlierReleasesStillOpen(t *testing.T) {
	t.Parallel()
	folders, err := os.ReadDir(releases)
	if err != nil || len(folders) == 0 {
		t.Fatalf("there is no release to open: %v", err)
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) { openRelease(t, filepath.Join(releases, folder.Name())) })
	}
}

func openRelease(t *testing.T, folder string) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(folder, "data"))))
	data, err := os.ReadFile(filepath.Join(folder, chatsFile))
	must(t, err)
	var old map[string]fake.Message
	must(t, json.Unmarshal(data, &old))
	s := newStage(t, fake.Options{}, keptIn(dir))
	sit := func(name string) fake.Person { return fake.Sit(t, s.browser.Private(name)) }

	wantSolution(t, level, sit("waiting").AwaitText("17 steps").Text, 17)

	ann := sit("solution")
	ann.TapOn(old["solution"], "Step by step").AwaitText("Steps 1–4 of 17")
	ann.TapOn(old["viewer"], "Next").AwaitText("Steps 5–8 of 17")
	ann.TapOn(old["solution"], "Play").AwaitText("0 moves so far")
	if flipped := ann.TapOn(old["solution"], "Flip").AwaitText("Tube 1 has r on top"); flipped.ID != old["solution"].ID {
		t.Error("Flip did not edit the old reply")
	}
	bob := fake.Sit(t, s.discord.Private("bob"))
	bob.Command("show", codeIn(t, old["solution"]))
	wantSolution(t, level, bob.AwaitText("17 steps").Text, 17)

	sit("hint").TapOn(old["hint"], "First move").AwaitText("First move: ")
	sit("dead").TapOn(old["dead"], "Add a tube").AwaitText("Shortest solution")
	sit("hidden").TapOn(old["hidden"], "Undo").AwaitText("What colour appeared")
	sit("screenshot").TapOn(old["screenshot"], "Fix")
	if _, hasEditor := old["draft"]; hasEditor {
		sit("screenshot").Tap("As text")
		openVersion2(t, s, old)
	}
	sit("screenshot").AwaitText("blue red yellow red")
	sit("cars").TapOn(old["cars"], "Step by step").AwaitText("Steps 1–4")
	sit("cards").TapOn(old["cards"], "Next solution").AwaitText("Solution 2 of")
	sit("ball").Say("x x y\ny y x\n*")
	sit("ball").AwaitText("one ball a move")
	sit("game").Say("R")
	sit("game").AwaitText("Solved in 2 pushes")
	sit("game").TapOn(old["game"], "Undo").AwaitText("1 push so far")
	racer := fake.Sit(t, s.telegram.Private("racer")).TapOn(old["race"], "Play")
	wantText(t, playPours(racer, "1", "3", "2", "1", "2", "3"), "Solved in 3 moves")
}

// openVersion2 tries what version 1 could not store.
func openVersion2(t *testing.T, s *stage, old map[string]fake.Message) {
	sit := func(name string) fake.Person { return fake.Sit(t, s.browser.Private(name)) }
	sit("draft").TapOn(old["draft"], "Solve").AwaitText("3 steps")
	sit("curtain").TapOn(old["curtain"], "Step by step").AwaitText("curtain opens")
	sit("restarted").TapOn(old["restarted"], "Undo").AwaitText("1 push so far")
	sit("spanish").Say("/language")
	sit("spanish").AwaitText("idioma")
	sit("daily").Say("/stats")
	sit("daily").AwaitText("Your longest: 1 day")
}

func TestWriteRelease(t *testing.T) {
	if *release == "" {
		t.Skip("it writes only when -release names a new folder")
	}
	folder := filepath.Join(releases, *release)
	must(t, os.Mkdir(folder, 0o755))
	dir := t.TempDir()
	s := newStage(t, fake.Options{}, keptIn(dir))
	sit := func(name string) fake.Person { return fake.Sit(t, s.browser.Private(name)) }

	chats := map[string]fake.Message{}
	ask := func(name, text, answer string) fake.Person {
		sit(name).Say(text)
		chats[name] = sit(name).AwaitText(answer)
		return sit(name)
	}
	chats["viewer"] = ask("solution", level, "17 steps").Tap("Step by step").AwaitText("Steps 1–4")
	ask("hint", "/hint "+tiny, "it is solvable")
	ask("dead", dead, "No solution")
	ask("cars", "4\nA4:horizontal:2\nC6:vertical:3\nA3:horizontal:3\nF3:vertical:3", "8 moves")
	ask("cards", "/solve edgematch\nRH RT RH RT\nRH RH RT RT\nRH RT RT RT\nRH RH RH RT", "Solution 1 of")
	ask("ball", tiny, "3 steps").Tap("Ball rules").AwaitText("one ball a move")
	ask("game", "/play\n"+pushing, "0 pushes").Say("R")
	chats["game"] = sit("game").AwaitText("1 push")
	chats["hidden"] = ask("hidden", "red ? ?\ngreen ? ?\nblue ? ?\n*\n*", "What colour").Tap("🟢 green").AwaitText("showed green")
	sit("screenshot").Upload(screenshot(t, "bryr", "gbrg", "ygyb", "rbgy", "", ""), "")
	chats["screenshot"] = sit("screenshot").AwaitText("Shortest")
	chats["draft"] = ask("draft", tiny, "3 steps").Tap("Fix").AwaitMessage("the editor", func(m fake.Message) bool {
		_, ok := m.Button("As text")
		return ok
	})
	ask("curtain", "red blue\nblue red\ngreen green [closed until red]\n*", "3 steps")
	ask("restarted", "/play\n"+pushing, "0 pushes").Say("R")
	chats["restarted"] = sit("restarted").TapOn(sit("restarted").AwaitText("1 push"), "Restart").AwaitText("Restarted")
	ask("spanish", "/language es", "español")
	solution := ask("daily", "/daily rushhour", "0 moves so far").Tap("Solve from here").AwaitText("Shortest solution")
	sit("daily").Say(strings.Join(slidePattern.FindAllString(solution.Text, -1), ", "))
	sit("daily").AwaitText("Solved in")
	host := fake.Sit(t, s.telegram.Group("club", "host"))
	host.Command("play", tiny)
	chats["race"] = host.AwaitText("fewest moves")

	s.stop()
	s.cfg.Workers = 0 // so that this request stays in the queue
	s.start()
	sit("waiting").Say(level)
	s.stop()

	for name, m := range chats {
		m.Files = nil
		chats[name] = m
	}
	data, err := json.MarshalIndent(chats, "", " ")
	must(t, err)
	must(t, os.WriteFile(filepath.Join(folder, chatsFile), data, 0o644))
	// The other streams are empty, but for the ledger. That would drop the
	// events of a new fake, which numbers them from the start, as repeats.
	for _, stream := range []string{"UNSTUCK_RECORDS", "UNSTUCK_QUICK"} {
		path := filepath.Join("jetstream", "$G", "streams", stream)
		must(t, os.CopyFS(filepath.Join(folder, "data", path), os.DirFS(filepath.Join(dir, path))))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
