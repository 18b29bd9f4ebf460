package fake

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"slices"
	"time"
)

// A FaultKind is a way for a request to fail.
type FaultKind int

const (
	// RateLimit answers 429 with the fault's Wait.
	RateLimit FaultKind = iota
	// ServerError answers 500 in the platform's own format.
	ServerError
	// ErrorPage answers 502 with HTML that repeats the request's address.
	ErrorPage
	// DropConnection cuts the connection, and the request has no effect.
	DropConnection
	// LoseResponse carries the request out and then cuts the connection.
	LoseResponse
	// Stall holds the request for the fault's Wait, and then carries it out
	// unless the bot has given up.
	Stall
	// BadRequest answers 400, as to a body that the platform finds fault with.
	BadRequest
	// NoSuchPage answers 404 in plain text, as a proxy does that lacks the route.
	NoSuchPage
)

// A Fault makes requests fail.
type Fault struct {
	Kind FaultKind
	// Call names the requests that fail. Empty means all that post or edit a message.
	Call string
	// Chat, if set, limits the fault to that seat's chat.
	Chat Seat
	// Times is how many requests fail. Zero means one.
	Times int
	Wait  time.Duration
}

// Inject makes coming requests fail. Faults are used up in order.
func (w *World) Inject(f Fault) {
	w.Lock()
	defer w.Unlock()
	f.Times = max(f.Times, 1)
	w.faults = append(w.faults, &f)
}

// A Call is a request that a platform has recognised.
type Call struct {
	Name string
	// Chat is the ID of the chat that it concerns, if any.
	Chat string
	// Writes is set if it posts or edits a message.
	Writes bool
	// Refuse answers with an error in the platform's format.
	Refuse func(w http.ResponseWriter, status int, wait time.Duration)
	// Serve carries the request out.
	Serve func(w http.ResponseWriter)
}

// Handle counts a call and serves it, unless a fault strikes.
func (w *World) Handle(rw http.ResponseWriter, req *http.Request, c Call) {
	f, struck := w.strike(c)
	if !struck {
		c.Serve(rw)
		return
	}
	switch f.Kind {
	case RateLimit:
		c.Refuse(rw, http.StatusTooManyRequests, f.Wait)
	case ServerError:
		c.Refuse(rw, http.StatusInternalServerError, 0)
	case BadRequest:
		c.Refuse(rw, http.StatusBadRequest, 0)
	case NoSuchPage:
		http.NotFound(rw, req)
	case ErrorPage:
		rw.Header().Set("Content-Type", "text/html")
		rw.WriteHeader(http.StatusBadGateway)
		fmt.Fprintf(rw, "<html><h1>502 Bad Gateway</h1>%s</html>", html.EscapeString(req.URL.Path))
	case LoseResponse:
		c.Serve(httptest.NewRecorder())
		panic(http.ErrAbortHandler)
	case DropConnection:
		panic(http.ErrAbortHandler)
	case Stall:
		select {
		case <-time.After(f.Wait):
			c.Serve(rw)
		case <-req.Context().Done():
		case <-w.Closing:
		}
	}
}

func (w *World) strike(c Call) (Fault, bool) {
	w.Lock()
	defer w.Unlock()
	w.calls[c.Name]++
	w.Signal.Fire()
	for i, f := range w.faults {
		named := f.Call == c.Name || f.Call == "" && c.Writes
		if !named || f.Chat != nil && ChatID(f.Chat) != c.Chat {
			continue
		}
		if f.Times--; f.Times == 0 {
			w.faults = slices.Delete(w.faults, i, i+1)
		}
		return *f, true
	}
	return Fault{}, false
}
