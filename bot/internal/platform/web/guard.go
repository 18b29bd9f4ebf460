package web

import (
	"crypto/rand"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
)

const (
	visitorCookie = "unstuck_visitor"
	// The page loads nothing from elsewhere, and no text in it can run.
	contentPolicy = "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

var validID = regexp.MustCompile(`^[A-Za-z0-9]{16,40}$`)

// ServeHTTP serves the page to its own origin only.
func (a *Adapter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case !ownHost(r.Host):
		http.Error(w, "Open this page as localhost or by its IP address.", http.StatusForbidden)
	case !ownOrigin(r):
		http.Error(w, "Other sites may not use this page.", http.StatusForbidden)
	default:
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		a.mux.ServeHTTP(w, r)
	}
}

// ownHost refuses every DNS name, since another site could point its own name
// at this address and so become the page's origin.
func ownHost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	_, err := netip.ParseAddr(name)
	return err == nil || strings.EqualFold(name, "localhost")
}

func ownOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		u, err := url.Parse(origin)
		return err == nil && u.Host == r.Host
	}
	site := r.Header.Get("Sec-Fetch-Site")
	followedLink := r.Method == http.MethodGet && r.URL.Path == "/"
	return site == "" || site == "none" || site == "same-origin" || followedLink
}

// visitor returns the browser's identity, and gives it one if it has none.
func visitor(w http.ResponseWriter, r *http.Request) string {
	if c, err := r.Cookie(visitorCookie); err == nil && validID.MatchString(c.Value) {
		return c.Value
	}
	const year = 365 * 24 * 60 * 60
	id := rand.Text()
	http.SetCookie(w, &http.Cookie{Name: visitorCookie, Value: id, Path: "/", MaxAge: year, HttpOnly: true, SameSite: http.SameSiteLaxMode})
	return id
}
