package bot

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/unstuck/unstuck/config"
	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/internal/testkit/fake/fakediscord"
	"github.com/unstuck/unstuck/internal/testkit/fake/faketelegram"
)

// An installation is settings that lead to both fakes.
type installation struct {
	*testing.T
	cfg      config.Config
	telegram *faketelegram.Server
	discord  *fakediscord.Server
}

func newInstallation(t *testing.T) *installation {
	t.Parallel()
	in := &installation{T: t, cfg: config.Default(), telegram: faketelegram.New(t, fake.Options{}), discord: fakediscord.New(t, fake.Options{})}
	in.cfg.TelegramToken, in.cfg.TelegramAPIURL = config.Secret(in.telegram.Token()), in.telegram.URL()
	in.cfg.DiscordToken, in.cfg.DiscordAPIURL = config.Secret(in.discord.Token()), in.discord.URL()
	in.cfg.Listen, in.cfg.DataDir = "127.0.0.1:0", filepath.Join(t.TempDir(), "not", "made")
	return in
}

// check runs Check, whose report must have the given number of faults and phrases.
func (in *installation) check(chat string, faults int, phrases ...string) {
	in.Helper()
	var out strings.Builder
	err := Check(in.Context(), in.cfg, chat, &out)
	report := out.String()
	if strings.Count(report, "FAIL") != faults || (err != nil) != (faults > 0) {
		in.Errorf("want %d faults, got the error %v and:\n%s", faults, err, report)
	}
	for _, phrase := range phrases {
		if !strings.Contains(report, phrase) {
			in.Errorf("%q is not in:\n%s", phrase, report)
		}
	}
	if strings.Contains(report, in.telegram.Token()) || strings.Contains(report, in.discord.Token()) {
		in.Errorf("a token is in:\n%s", report)
	}
}

// serve runs the bot until the test ends, and returns its address.
func (in *installation) serve() string {
	started, stopped := make(chan string, 1), make(chan error, 1)
	opts := Options{Logger: slog.New(slog.DiscardHandler), Started: func(url string, _ bool) { started <- url }}
	go func(cfg config.Config) { stopped <- Run(in.Context(), cfg, opts) }(in.cfg)
	select {
	case err := <-stopped:
		in.Fatal(err)
		return ""
	case url := <-started:
		in.Cleanup(func() {
			if err := <-stopped; err != nil {
				in.Error(err)
			}
		})
		return strings.TrimPrefix(url, "http://")
	}
}

func TestCheckChangesNothing(t *testing.T) {
	in := newInstallation(t)
	in.check("", 0, "@"+faketelegram.BotName, "Inline mode is on", "User Install is on", "cannot be ruled out", "Nothing needs fixing")
	in.telegram.Private("ann").Send(fake.Input{Text: "waiting"})
	in.check("", 0, "No other program is polling")

	identifies, _ := in.discord.Handshakes()
	calls := identifies + in.discord.Calls(fakediscord.CallRegister) + in.telegram.Calls("getUpdates") + in.telegram.Calls("setMyCommands")
	if _, err := os.Stat(in.cfg.DataDir); calls > 0 || err == nil {
		t.Errorf("%d calls would disturb a running bot, and the data folder gives %v", calls, err)
	}
}

func TestCheckSaysHowToFixEachFault(t *testing.T) {
	in := newInstallation(t)
	in.telegram.DisableInline()
	in.telegram.EnablePrivacy()
	in.discord.DisableUserInstall()
	in.check("", 0, "/setinline", "/setprivacy", "turn on User Install")

	in.telegram.SetWebhook(true)
	in.discord.SetEndpoint("https://example.test/interactions")
	in.discord.Demand(func(g *fakediscord.Gateway) { g.IdentifiesLeft, g.Reset = 0, time.Now().Add(time.Hour) })
	in.cfg.DataDir = filepath.Join(os.DevNull, "data")
	in.check("", 4, "deleteWebhook", "hooks.example.test", "Interactions Endpoint URL", "used up", "UNSTUCK_DATA_DIR")

	in.cfg.DataDir = t.TempDir()
	in.telegram.Revoke()
	in.discord.Inject(fake.Fault{Call: fakediscord.CallMe, Kind: fake.ErrorPage})
	in.check("", 2, "Check TELEGRAM_TOKEN", "the token is untested")

	in.cfg.Budget, in.cfg.Memory = 0, 0
	in.check("", 2, "UNSTUCK_BUDGET", "UNSTUCK_MEMORY")
}

func TestCheckTriesEveryKindOfMessage(t *testing.T) {
	in := newInstallation(t)
	for _, service := range []fake.Service{in.telegram, in.discord} {
		ann := service.Group("club", "ann")
		service.Inject(fake.Fault{Kind: fake.RateLimit, Wait: time.Millisecond})
		in.check(fake.ChatID(ann), 0, "Sent, edited and deleted an animation")
		service.DenyFiles(ann)
		in.check(fake.ChatID(ann), 6, "Cannot send a spoiler (let the bot attach files", "Cannot edit styled text", "deleted the longest text")
		if left := ann.Messages(); len(left) > 0 {
			t.Errorf("%d samples stay in the chat", len(left))
		}
	}
	in.check("-5", 1, "Cannot find chat -5")
	in.check("elsewhere:5", 1, "no platform")
}

func TestCheckBesideARunningBot(t *testing.T) {
	in := newInstallation(t)
	in.cfg.DiscordToken = ""
	address := in.serve()
	in.telegram.AwaitCalls("getUpdates", 1)
	in.check("", 0, "in use by a running bot")
	in.cfg.Listen = address
	in.check(fake.ChatID(in.telegram.Private("ann")), 0, "A bot is running", "reports no trouble", "a reply field")

	rival, cancel := context.WithCancel(t.Context())
	defer cancel()
	polls := in.telegram.Calls("getUpdates")
	go in.telegram.Poll(rival)
	in.telegram.AwaitCalls("getUpdates", polls+2) // the rival's, and the bot's next
	in.check("", 1, "another program is polling")
}

func TestCheckOfATakenAddress(t *testing.T) {
	in := newInstallation(t)
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	in.cfg.Listen = other.Listener.Addr().String()
	in.check("", 1, "Set UNSTUCK_LISTEN")
}

func TestCheckOfNATS(t *testing.T) {
	in := newInstallation(t)
	for _, c := range []struct {
		jetStream        bool
		replicas, faults int
		phrase           string
	}{{true, 0, 0, "with JetStream"}, {true, 3, 1, "in no cluster"}, {false, 0, 1, "turn on JetStream"}} {
		nats, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: -1, NoSigs: true, JetStream: c.jetStream, StoreDir: t.TempDir()})
		if err != nil {
			t.Fatal(err)
		}
		if nats.Start(); !nats.ReadyForConnections(fake.Patience) {
			t.Fatal("NATS did not start")
		}
		in.cfg.NATSURL, in.cfg.NATSReplicas = config.Secret(nats.ClientURL()), c.replicas
		in.check("", c.faults, c.phrase)
		nats.Shutdown()
	}
}

func TestReadinessFollowsTheGateway(t *testing.T) {
	in := newInstallation(t)
	in.cfg.TelegramToken = ""
	address := in.serve()
	says := func(status int, line string) func() bool {
		return func() bool {
			resp, err := http.Get("http://" + address + "/readyz")
			if err != nil {
				t.Fatal(err)
			}
			defer resp.Body.Close()
			body, err := io.ReadAll(resp.Body)
			return err == nil && resp.StatusCode == status && strings.Contains(string(body), line)
		}
	}
	eventually(t, "readiness", says(http.StatusOK, "discord: connected"))
	in.discord.Misbehave(make([]fakediscord.Mishap, 100)...)
	in.discord.Disrupt(fakediscord.Mishap{})
	eventually(t, "the loss to show", says(http.StatusServiceUnavailable, "discord: connecting: no session"))
}

func TestCheckGetsByOnASimplerServer(t *testing.T) {
	in := newInstallation(t)
	in.telegram.Lack("getWebhookInfo", "getChat")
	in.discord.Inject(fake.Fault{Call: fakediscord.CallApplication, Kind: fake.NoSuchPage, Times: 2})
	in.check(fake.ChatID(in.telegram.Group("club", "ann")), 0, "does not say whether", "are not checked", "deleted a spoiler")
}
