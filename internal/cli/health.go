package cli

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"time"
)

type healthCmd struct {
	Listen string `env:"UNSTUCK_LISTEN" default:"127.0.0.1:8080" help:"Address that the server or worker listens on."`
	Ready  bool   `help:"Ask whether it can take requests, not just whether it runs."`
}

func (c *healthCmd) Run() error {
	host, port, err := net.SplitHostPort(c.Listen)
	if err != nil {
		return fmt.Errorf("UNSTUCK_LISTEN is %q: give a host and a port, such as 127.0.0.1:8080", c.Listen)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	path := "/healthz"
	if c.Ready {
		path = "/readyz"
	}
	client := http.Client{Timeout: 4 * time.Second, Transport: &http.Transport{}} // never through a proxy
	resp, err := client.Get("http://" + net.JoinHostPort(host, port) + path)
	if err != nil {
		return fmt.Errorf("nothing answers: %w", err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, 4096))
	if err != nil || resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s says %s: %s", path, resp.Status, strings.TrimSpace(string(body)))
	}
	_, err = os.Stdout.Write(body)
	return err
}
