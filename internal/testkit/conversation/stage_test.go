package conversation

import (
	"bytes"
	"context"
	"image"
	_ "image/gif"
	_ "image/png"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/unstuck/unstuck/bot"
	"github.com/unstuck/unstuck/config"
	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/internal/testkit/fake/fakediscord"
	"github.com/unstuck/unstuck/internal/testkit/fake/faketelegram"
	"github.com/unstuck/unstuck/internal/testkit/fake/fakeweb"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/kinds"
)

const (
	// level takes 17 steps.
	level = "b r y g r\ng b r g b\nb y g y g\nr b r y y\n*\n*"
	// tiny takes 3 steps.
	tiny = "red blue\nblue red\n*"
	// dead has no solution until it gets another tube.
	dead = "a c c b\nc a a b\nb a c b\n*"
	// fourteen is as large as levels in games get, and takes 38 steps.
	fourteen = "|4421|721B|4632|140B|5608|9965|9623|B0A3|A590|7387|B788|A1A5|    |    |"
)

// monday is the date on every stage: a day when the daily puzzle is easy.
func monday() time.Time { return time.Date(2026, 1, 5, 12, 0, 0, 0, time.UTC) }

// A stage is a running bot on all three platforms.
type stage struct {
	tb       testing.TB
	cfg      config.Config
	telegram *faketelegram.Server
	discord  *fakediscord.Server
	browser  *fakeweb.Browser
	url      string
	stop     func()
}

func newStage(tb testing.TB, opts fake.Options, adjust ...func(*config.Config)) *stage {
	s := &stage{tb: tb, cfg: config.Default(), browser: fakeweb.New(tb)}
	s.telegram, s.discord = faketelegram.New(tb, opts), fakediscord.New(tb, opts)
	s.cfg.TelegramToken, s.cfg.TelegramAPIURL = config.Secret(s.telegram.Token()), s.telegram.URL()
	s.cfg.DiscordToken, s.cfg.DiscordAPIURL = config.Secret(s.discord.Token()), s.discord.URL()
	s.cfg.DataDir, s.cfg.Listen, s.cfg.Web, s.cfg.Pacing = tb.TempDir(), "127.0.0.1:0", true, false
	s.cfg.Budget = fake.Patience / 2
	for _, f := range adjust {
		f(&s.cfg)
	}
	s.start()
	tb.Cleanup(func() { s.stop() })
	return s
}

func (s *stage) start() {
	ctx, cancel := context.WithCancel(context.Background())
	started, ended := make(chan string, 1), make(chan error, 1)
	log := slog.New(slog.NewTextHandler(s.tb.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	go func() {
		ended <- bot.Run(ctx, s.cfg, bot.Options{Logger: log, Now: monday, Started: func(url string, _ bool) { started <- url }})
	}()
	s.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			s.tb.Errorf("the bot ended with %v", err)
		}
	})
	select {
	case s.url = <-started:
	case err := <-ended:
		s.tb.Fatalf("the bot did not start: %v", err)
	}
	s.browser.Visit(s.url)
	s.discord.AwaitSession()
}

type namedPlatform struct {
	name string
	fake.Platform
}

func (s *stage) withGroups() []namedPlatform {
	return []namedPlatform{{"telegram", s.telegram}, {"discord", s.discord}}
}

func (s *stage) platforms() []namedPlatform {
	return append(s.withGroups(), namedPlatform{"web", s.browser})
}

// sample keeps one of the platforms under -short, and not the same for every scene.
func sample(scene string, all []namedPlatform) []namedPlatform {
	if testing.Short() {
		return all[len(scene)%len(all):][:1]
	}
	return all
}

// inPrivate plays a scene on each platform, with a person new to the bot.
func (s *stage) inPrivate(t *testing.T, name string, scene func(t *testing.T, ann fake.Person)) {
	for _, p := range sample(name, s.platforms()) {
		t.Run(name+"/"+p.name, func(t *testing.T) { scene(t, fake.Sit(t, p.Private(t.Name()))) })
	}
}

// inGroup plays a scene on each platform that has groups, in a new one.
func (s *stage) inGroup(t *testing.T, name string, scene func(t *testing.T, ann, bob fake.Person)) {
	for _, p := range sample(name, s.withGroups()) {
		t.Run(name+"/"+p.name, func(t *testing.T) {
			scene(t, fake.Sit(t, p.Group(t.Name(), "ann "+t.Name())), fake.Sit(t, p.Group(t.Name(), "bob "+t.Name())))
		})
	}
}

// settle returns once the bot has answered all that p did before, since it
// answers one person in order. It leaves one more reply in the chat.
func settle(p fake.Person) {
	before := len(p.Replies())
	p.Command("show", "nosuchcode")
	p.Await("an answer", func() bool {
		replies := p.Replies()
		// Discord may acknowledge two commands in either order, so it need not be last.
		return slices.ContainsFunc(replies[min(before, len(replies)):], func(m fake.Message) bool {
			return strings.Contains(m.Text, "no solution with that code")
		})
	})
}

func wantText(tb testing.TB, m fake.Message, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !strings.Contains(m.Text, part) {
			tb.Errorf("the message lacks %q:\n%s", part, m.Text)
		}
	}
}

func wantReplies(tb testing.TB, p fake.Person, n int) {
	tb.Helper()
	if got := len(p.Replies()); got != n {
		tb.Errorf("the bot has %d messages here, want %d:\n%s", got, n, p.Transcript())
	}
}

func wantPicture(tb testing.TB, m fake.Message, format string) {
	tb.Helper()
	if len(m.Files) == 0 {
		tb.Fatalf("the message has no picture:\n%s", m.Text)
	}
	if _, got, err := image.DecodeConfig(bytes.NewReader(m.Files[0].Data)); err != nil || got != format {
		tb.Errorf("the picture is %q (%v), want %s", got, err, format)
	}
}

var (
	pourPattern = regexp.MustCompile(`\(\d\d\) -> \(\d\d\)`)
	codePattern = regexp.MustCompile(`/show (\w+)`)
)

func pours(text string) []solver.Move {
	var moves []solver.Move
	for _, pour := range pourPattern.FindAllString(text, -1) {
		moves = append(moves, solver.Move(pour))
	}
	return moves
}

func parse(tb testing.TB, text string) solver.Puzzle {
	tb.Helper()
	p, err := kinds.Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// wantSolution follows the pours in text, as a player would.
func wantSolution(tb testing.TB, board, text string, steps int) {
	tb.Helper()
	moves := pours(text)
	if end, err := solver.Replay(parse(tb, board), moves); err != nil || !end.Solved() || len(moves) != steps {
		tb.Errorf("%d steps, want %d that solve the board (%v):\n%s", len(moves), steps, err, text)
	}
}

func codeIn(tb testing.TB, m fake.Message) string {
	tb.Helper()
	found := codePattern.FindStringSubmatch(m.Text)
	if found == nil {
		tb.Fatalf("the message has no code:\n%s", m.Text)
	}
	return found[1]
}
