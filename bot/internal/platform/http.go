package platform

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

const (
	downloadTimeout = time.Minute
	maxRedirects    = 3
)

// NewTransport returns a transport for many requests at once to one host.
func NewTransport() *http.Transport {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		TLSHandshakeTimeout: 10 * time.Second,
		ForceAttemptHTTP2:   true,
		// Without pings, every request would time out on a dead HTTP/2 connection.
		HTTP2:               &http.HTTP2Config{SendPingTimeout: 20 * time.Second},
		MaxIdleConnsPerHost: 64,
		IdleConnTimeout:     time.Minute,
	}
}

// Fetch opens a file, provided that its address and every redirect is trusted.
// The caller redacts the error.
func Fetch(ctx context.Context, via http.RoundTripper, address string, trusted func(*url.URL) bool) (io.ReadCloser, error) {
	foreign := fmt.Errorf("%w: the file is not on the platform's own hosts", ErrRefused)
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil || !trusted(req.URL) {
		return nil, foreign
	}
	client := http.Client{
		Transport: via,
		Timeout:   downloadTimeout,
		CheckRedirect: func(next *http.Request, before []*http.Request) error {
			if len(before) > maxRedirects || !trusted(next.URL) {
				return foreign
			}
			return nil
		},
	}
	resp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode != http.StatusOK {
		resp.Body.Close()
		return nil, StatusError(resp.StatusCode, resp.Header)
	}
	return resp.Body, nil
}

// SameOrigin reports whether u has the scheme and host of the address base.
func SameOrigin(u *url.URL, base string) bool {
	b, err := url.Parse(base)
	return err == nil && u.User == nil && u.Scheme == b.Scheme && u.Host == b.Host
}

// StatusError says what to do about a response of which only the status and
// headers can be understood, such as a proxy's error page.
func StatusError(status int, header http.Header) error {
	text := fmt.Sprintf("HTTP %d %s", status, http.StatusText(status))
	switch {
	case status == http.StatusTooManyRequests:
		return &RetryAfterError{Wait: max(Seconds(header.Get("Retry-After")), time.Second)}
	case status/100 == 4 && status != http.StatusRequestTimeout:
		return fmt.Errorf("%w: %s", ErrRefused, text)
	}
	return errors.New(text)
}

// Seconds reads a header's count of seconds, or returns zero.
func Seconds(value string) time.Duration {
	n, err := strconv.ParseFloat(value, 64)
	if err != nil || !(n > 0) {
		return 0
	}
	return time.Duration(min(n, (24*time.Hour).Seconds()) * float64(time.Second))
}
