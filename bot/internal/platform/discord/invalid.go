package discord

import (
	"net/http"
	"time"

	"golang.org/x/time/rate"

	"github.com/unstuck/unstuck/bot/internal/platform"
)

// Discord bans an address that gets 10,000 answers of 401, 403 or 429 in ten
// minutes. Anyone can cause those, by mentioning the bot where it may not post.
// These numbers allow 6,800, which leaves room for routes not yet known to fail.
const (
	invalidBurst = 2000
	invalidEvery = 125 * time.Millisecond
)

// An invalidGuard keeps the bot from that ban. While such answers are few it
// holds nothing back, so a right that an admin grants counts at once.
type invalidGuard struct {
	allowance *rate.Limiter
	// forbidden holds the refusal that each kind of request last got, or nil.
	forbidden platform.Recent[error]
}

// kind tells apart the requests that need different rights.
func (r request) kind() string {
	if len(r.files) > 0 {
		return r.method + r.path + " with files"
	}
	return r.method + r.path
}

// foresee returns the last refusal of such a request, if another cannot be afforded.
func (g *invalidGuard) foresee(r request) error {
	if refusal, _ := g.forbidden.Get(r.kind()); g.allowance.Tokens() < 1 {
		return refusal
	}
	return nil
}

// note takes in the answer to a request, and the error that it stands for.
func (g *invalidGuard) note(r request, status int, err error) {
	if status == http.StatusUnauthorized || status == http.StatusForbidden || status == http.StatusTooManyRequests {
		g.allowance.Reserve()
	}
	if status == http.StatusForbidden {
		g.forbidden.Put(r.kind(), err)
	} else if _, known := g.forbidden.Get(r.kind()); known {
		g.forbidden.Put(r.kind(), nil)
	}
}
