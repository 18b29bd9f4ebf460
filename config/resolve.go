package config

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const (
	minMemory     = 1 << 20
	minStoreSize  = 16 << 20
	maxWorkers    = 1024
	maxReplicas   = 5 // JetStream's limit
	maxSecretSize = 4096
)

// Resolve returns c with its secrets read from their files and its data folder
// filled in, or an error that lists every faulty setting and holds no secret.
func (c Config) Resolve() (Config, error) {
	faults := []error{
		readSecret("TELEGRAM_TOKEN", &c.TelegramToken, &c.TelegramTokenFile),
		readSecret("DISCORD_TOKEN", &c.DiscordToken, &c.DiscordTokenFile),
		readSecret("NATS_URL", &c.NATSURL, &c.NATSURLFile),
		checkAPIURL("TELEGRAM_API_URL", &c.TelegramAPIURL),
		checkAPIURL("DISCORD_API_URL", &c.DiscordAPIURL),
		checkListen(c.Listen),
	}
	require := func(ok bool, format string, args ...any) {
		if !ok {
			faults = append(faults, fmt.Errorf(format, args...))
		}
	}
	require(c.Budget > 0, "UNSTUCK_BUDGET is %s: give a positive time, such as 5s", c.Budget)
	require(c.Memory >= minMemory, "UNSTUCK_MEMORY is %s: give at least 1MiB", c.Memory)
	require(c.Workers >= 0 && c.Workers <= maxWorkers, "UNSTUCK_WORKERS is %d: give 0 to %d", c.Workers, maxWorkers)
	require(c.Retention >= time.Second, "UNSTUCK_RETENTION is %s: give at least 1s (30 days is 720h)", c.Retention)
	require(c.StoreSize >= minStoreSize, "UNSTUCK_STORE_SIZE is %s: give at least 16MiB", c.StoreSize)
	require(c.NATSReplicas >= 0 && c.NATSReplicas <= maxReplicas, "NATS_REPLICAS is %d: give 1 to %d", c.NATSReplicas, maxReplicas)

	if c.NATSURL != "" {
		require(validNATSURL(c.NATSURL), "NATS_URL is not a list of addresses such as nats://host:4222 (percent-encode a password's punctuation)")
		require((c.NATSCert == "") == (c.NATSKey == ""), "NATS_CERT and NATS_KEY go together: set both or neither")
		faults = append(faults, checkFile("NATS_CREDS", c.NATSCreds), checkFile("NATS_CA", c.NATSCA),
			checkFile("NATS_CERT", c.NATSCert), checkFile("NATS_KEY", c.NATSKey))
	} else {
		require(c.NATSReplicas <= 1, "NATS_REPLICAS is %d, but the embedded queue keeps one copy: set NATS_URL to a cluster", c.NATSReplicas)
		if c.DataDir == "" {
			state, err := stateDir()
			require(err == nil, "there is no state folder (%w): set UNSTUCK_DATA_DIR", err)
			c.DataDir = filepath.Join(state, "unstuck")
		}
	}
	return c, errors.Join(faults...)
}

// readSecret moves the content of *file into *secret.
func readSecret(name string, secret *Secret, file *string) error {
	if *file != "" {
		if *secret != "" {
			return fmt.Errorf("%s and %[1]s_FILE are both set: keep one", name)
		}
		data, err := readStart(*file, maxSecretSize+1)
		if err != nil {
			// The path stays out: it may be a token in the wrong variable.
			return fmt.Errorf("cannot read the file that %s_FILE names: %w", name, errors.Unwrap(err))
		}
		if strings.TrimSpace(data) == "" || len(data) > maxSecretSize {
			return fmt.Errorf("%s_FILE names %s, which must hold the value and nothing else", name, *file)
		}
		*secret, *file = Secret(data), ""
	}
	*secret = Secret(strings.TrimSpace(string(*secret)))
	if strings.ContainsFunc(string(*secret), unicode.IsControl) {
		return fmt.Errorf("%s holds a line break or another control character: copy it again", name)
	}
	return nil
}

func readStart(path string, limit int64) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, limit))
	return strings.TrimPrefix(string(data), "\ufeff"), err
}

func checkAPIURL(name string, address *string) error {
	if *address == "" {
		return nil
	}
	*address = strings.TrimRight(*address, "/")
	u, err := url.Parse(*address)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Host == "" || *address != u.Scheme+"://"+u.Host {
		return fmt.Errorf("%s must be just a scheme and a host, such as http://127.0.0.1:8081", name)
	}
	return nil
}

func checkListen(address string) error {
	_, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return fmt.Errorf("UNSTUCK_LISTEN is %q: give a host and a port, such as 127.0.0.1:8080", address)
	}
	return nil
}

func checkFile(name, path string) error {
	if path == "" {
		return nil
	}
	if _, err := readStart(path, 1); err != nil {
		return fmt.Errorf("cannot read the file that %s names: %w", name, errors.Unwrap(err))
	}
	return nil
}

// validNATSURL keeps bad addresses from the client, whose errors quote them.
func validNATSURL(list Secret) bool {
	for address := range strings.SplitSeq(string(list), ",") {
		address = strings.TrimSpace(address)
		if !strings.Contains(address, "://") {
			address = "nats://" + address
		}
		u, err := url.Parse(address)
		if err != nil || u.Hostname() == "" {
			return false
		}
		switch u.Scheme {
		case "nats", "tls", "ws", "wss":
		default:
			return false
		}
	}
	return true
}

// stateDir is where the system's conventions put data that a program keeps.
func stateDir() (string, error) {
	if dir := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%
	case "darwin":
		return os.UserConfigDir() // ~/Library/Application Support
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state"), err
}
