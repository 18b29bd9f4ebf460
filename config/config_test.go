package config_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/unstuck/unstuck/config"
)

func TestDefaultMatchesTheFlags(t *testing.T) {
	for field := range reflect.TypeFor[config.Config]().Fields() {
		name := field.Tag.Get("env")
		if name == "" || field.Tag.Get("help") == "" {
			t.Fatalf("%s lacks a variable or help", field.Name)
		}
		t.Setenv(name, "")
		os.Unsetenv(name)
	}
	var parsed config.Config
	if _, err := kong.Must(&parsed).Parse(nil); err != nil {
		t.Fatal(err)
	}
	want := config.Default()
	parsed.Workers = want.Workers // the command fills it in
	if parsed != want {
		t.Errorf("the flags give %+v, Default gives %+v", parsed, want)
	}
}

func TestResolveNamesTheFault(t *testing.T) {
	const secret = "s3cret"
	missing := filepath.Join(t.TempDir(), secret)
	for want, change := range map[string]func(*config.Config){
		"UNSTUCK_BUDGET":      func(c *config.Config) { c.Budget = 0 },
		"UNSTUCK_MEMORY":      func(c *config.Config) { c.Memory = 256 },
		"UNSTUCK_WORKERS":     func(c *config.Config) { c.Workers = -1 },
		"UNSTUCK_RETENTION":   func(c *config.Config) { c.Retention = 0 },
		"UNSTUCK_STORE_SIZE":  func(c *config.Config) { c.StoreSize = 1 << 20 },
		"UNSTUCK_LISTEN":      func(c *config.Config) { c.Listen = "8080" },
		"TELEGRAM_API_URL":    func(c *config.Config) { c.TelegramAPIURL = "https://example.org/bot" + secret },
		"DISCORD_API_URL":     func(c *config.Config) { c.DiscordAPIURL = "example.org" },
		"TELEGRAM_TOKEN_FILE": func(c *config.Config) { c.TelegramTokenFile = missing },
		"both set":            func(c *config.Config) { c.DiscordToken, c.DiscordTokenFile = secret, "token.txt" },
		"line break":          func(c *config.Config) { c.DiscordToken = secret + "\nmore" },
		"NATS_URL":            func(c *config.Config) { c.NATSURL = "nats://bot:" + secret + "%zz@host" },
		"NATS_REPLICAS":       func(c *config.Config) { c.NATSReplicas = 3 },
		"NATS_CREDS":          func(c *config.Config) { c.NATSURL, c.NATSCreds = "host:4222", missing },
		"NATS_KEY":            func(c *config.Config) { c.NATSURL, c.NATSCert = "host:4222", "config.go" },
	} {
		cfg := config.Default()
		cfg.DataDir = "data"
		change(&cfg)
		if _, err := cfg.Resolve(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret) {
			t.Errorf("want an error with %q and no secret, got %v", want, err)
		}
	}
}

func TestResolveReadsFilesAndFindsTheStateFolder(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("XDG_STATE_HOME", dir)
	cfg := config.Default()
	cfg.TelegramTokenFile, cfg.TelegramAPIURL = filepath.Join(dir, "token"), "http://127.0.0.1:1/"
	if err := os.WriteFile(cfg.TelegramTokenFile, []byte("\ufeff1:abc\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := cfg.Resolve()
	if err != nil || got.TelegramToken != "1:abc" || got.DataDir != filepath.Join(dir, "unstuck") || got.TelegramAPIURL != "http://127.0.0.1:1" {
		t.Fatalf("got %+v, %v", got, err)
	}
	if again, err := got.Resolve(); err != nil || again != got {
		t.Errorf("a second Resolve gives %+v, %v", again, err)
	}
}

func TestSecretsStayHidden(t *testing.T) {
	cfg := config.Config{TelegramToken: "s3cret", DiscordToken: "s3cret", NATSURL: "nats://bot:s3cret@host"}
	var out bytes.Buffer
	fmt.Fprintf(&out, "%v %+v %#v %q", cfg, cfg, cfg, cfg.NATSURL)
	if err := json.NewEncoder(&out).Encode(cfg); err != nil {
		t.Fatal(err)
	}
	slog.New(slog.NewTextHandler(&out, nil)).Info("", "all", cfg, "one", cfg.DiscordToken)
	slog.New(slog.NewJSONHandler(&out, nil)).Info("", "all", cfg, "one", cfg.DiscordToken)
	if strings.Contains(out.String(), "s3cret") {
		t.Error(out.String())
	}
}

func TestSize(t *testing.T) {
	for text, want := range map[string]config.Size{
		"256MiB": 256 << 20, "1.5 GB": 1_500_000_000, "64m": 64 << 20, "2Gi": 2 << 30, "1024": 1024,
		"": -1, "MiB": -1, "-1MiB": -1, "5 parsecs": -1, "1e30TiB": -1, "NaN": -1,
	} {
		got := config.Size(-1)
		if err := got.UnmarshalText([]byte(text)); got != want || (err != nil) != (want < 0) {
			t.Errorf("%q gives %d, %v; want %d", text, got, err, want)
		}
	}
}

func FuzzSize(f *testing.F) {
	f.Add("256MiB")
	f.Add("1.5 gb")
	f.Fuzz(func(t *testing.T, text string) {
		var size, again config.Size
		if size.UnmarshalText([]byte(text)) != nil {
			return
		}
		if err := again.UnmarshalText([]byte(size.String())); err != nil || again != size || size < 0 {
			t.Errorf("%q gives %d, which reads back as %d, %v", text, size, again, err)
		}
	})
}

func ExampleDefault() {
	cfg := config.Default()
	cfg.TelegramToken = "123:abc"
	fmt.Println(cfg.Budget, cfg.Memory, cfg.TelegramToken)
	// Output: 5s 256MiB [hidden]
}
