// Package config holds the bot's settings. The struct tags make each one a
// flag and an environment variable of the unstuck command; a Go program starts
// from [Default] and sets fields.
package config

import (
	"runtime"
	"time"
)

// A Config is every setting of a server or a worker.
type Config struct {
	// A platform runs when its token, or the file that holds it, is set.
	TelegramToken     Secret `group:"Platforms" env:"TELEGRAM_TOKEN" placeholder:"TOKEN" help:"Run on Telegram with this token."`
	TelegramTokenFile string `group:"Platforms" env:"TELEGRAM_TOKEN_FILE" placeholder:"FILE" help:"Read the Telegram token from a file."`
	DiscordToken      Secret `group:"Platforms" env:"DISCORD_TOKEN" placeholder:"TOKEN" help:"Run on Discord with this token."`
	DiscordTokenFile  string `group:"Platforms" env:"DISCORD_TOKEN_FILE" placeholder:"FILE" help:"Read the Discord token from a file."`
	// An empty API address means the real service.
	TelegramAPIURL string `group:"Platforms" name:"telegram-api-url" env:"TELEGRAM_API_URL" placeholder:"URL" help:"Scheme and host to use in place of Telegram's."`
	DiscordAPIURL  string `group:"Platforms" name:"discord-api-url" env:"DISCORD_API_URL" placeholder:"URL" help:"Scheme and host to use in place of Discord's."`
	// Web asks for the chat page. Unasked, it is served only when there is no
	// token and Listen is a loopback address.
	Web bool `group:"Platforms" env:"UNSTUCK_WEB" help:"Serve the chat page beside the bots, or on a public address."`
	// Pacing keeps sends to each platform's published rates.
	Pacing bool `group:"Platforms" env:"UNSTUCK_PACING" default:"true" negatable:"" help:"Keep to the platforms' sending rates."`
	// Listen is the HTTP address. Port 0 picks a free one.
	Listen string `group:"Platforms" env:"UNSTUCK_LISTEN" default:"127.0.0.1:8080" help:"Address for health, metrics and the chat page; port 0 picks a free one."`

	// Budget is the solving time for one request.
	Budget time.Duration `group:"Solving" env:"UNSTUCK_BUDGET" default:"5s" help:"Solving time for one request."`
	// Memory limits one search.
	Memory Size `group:"Solving" env:"UNSTUCK_MEMORY" default:"256MiB" help:"Memory for one search."`
	// Workers is how many long searches run at once. Zero leaves all solving
	// to other processes.
	Workers int `group:"Solving" env:"UNSTUCK_WORKERS" placeholder:"N" help:"Long searches at once (default: the CPU count); 0 leaves solving to 'unstuck worker'."`

	// DataDir holds the embedded queue and store. Empty means a folder named
	// unstuck in the user's state folder.
	DataDir string `group:"Storage" env:"UNSTUCK_DATA_DIR" placeholder:"DIR" help:"Folder of the embedded queue and store (default: the user's state folder)."`
	// Retention is how long a record lasts after its last change.
	Retention time.Duration `group:"Storage" env:"UNSTUCK_RETENTION" default:"720h" help:"How long puzzles, games and their buttons last."`
	// StoreSize caps the queue and the store together.
	StoreSize Size `group:"Storage" env:"UNSTUCK_STORE_SIZE" default:"1GiB" help:"Size cap of the queue and store; the oldest records go first."`

	// NATSURL names external servers, separated by commas, to use in place of
	// the embedded one. It may hold a user and password, or a token.
	NATSURL     Secret `group:"External NATS" name:"nats-url" env:"NATS_URL" placeholder:"URL,..." help:"Share the queue and store through this server or cluster."`
	NATSURLFile string `group:"External NATS" name:"nats-url-file" env:"NATS_URL_FILE" placeholder:"FILE" help:"Read the URL, with its password, from a file."`
	// NATSCreds, NATSCA, NATSCert and NATSKey name files.
	NATSCreds string `group:"External NATS" name:"nats-creds" env:"NATS_CREDS" placeholder:"FILE" help:"Credentials file (JWT and seed)."`
	NATSCA    string `group:"External NATS" name:"nats-ca" env:"NATS_CA" placeholder:"FILE" help:"Authority that signed the servers' certificates."`
	NATSCert  string `group:"External NATS" name:"nats-cert" env:"NATS_CERT" placeholder:"FILE" help:"Client certificate."`
	NATSKey   string `group:"External NATS" name:"nats-key" env:"NATS_KEY" placeholder:"FILE" help:"Key of the client certificate."`
	// NATSReplicas is how many servers keep each record. Zero means three on a
	// cluster and one elsewhere.
	NATSReplicas int `group:"External NATS" name:"nats-replicas" env:"NATS_REPLICAS" placeholder:"N" help:"Copies of each record (default: 3 on a cluster, otherwise 1)."`
}

// Default returns the settings that hold when no flag or variable is given.
func Default() Config {
	return Config{
		Pacing:    true,
		Listen:    "127.0.0.1:8080",
		Budget:    5 * time.Second,
		Memory:    256 << 20,
		Workers:   runtime.GOMAXPROCS(0),
		Retention: 30 * 24 * time.Hour,
		StoreSize: 1 << 30,
	}
}
