package web

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/say/languages"
)

//go:embed page
var page embed.FS

// maxRequestBytes has room for the largest picture in base64, and some text.
const maxRequestBytes = 28 << 20

// maxTextBytes is more than a puzzle may take, so that the conversation names
// that limit, and less than an event may take in the queue.
const maxTextBytes = 128 << 10

func (a *Adapter) routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		visitor(w, r)
		http.ServeFileFS(w, r, page, "page/chat.html")
	})
	mux.HandleFunc("GET /chat/page/{file}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, page, "page/"+r.PathValue("file"))
	})
	mux.HandleFunc("GET /chat/examples", a.serveExamples)
	mux.HandleFunc("GET /chat/words", serveWords)
	mux.HandleFunc("GET /chat/updates", a.serveUpdates)
	mux.HandleFunc("POST /chat/events", a.receive)
	return mux
}

// chatID names a visitor's chat in records and logs without giving away the
// cookie.
func chatID(w http.ResponseWriter, r *http.Request) string {
	sum := sha256.Sum256([]byte(visitor(w, r)))
	return hex.EncodeToString(sum[:12])
}

// serveUpdates streams a visitor's updates as server-sent events.
func (a *Adapter) serveUpdates(w http.ResponseWriter, r *http.Request) {
	id := chatID(w, r)
	seq, _ := strconv.ParseInt(cmp.Or(r.Header.Get("Last-Event-ID"), r.FormValue("after")), 10, 64) // zero replays all
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprint(w, "retry: 1000\n\n")
	for {
		items, changed := a.feed.after(id, seq)
		for _, it := range items {
			seq = it.seq
			fmt.Fprintf(w, "id: %d\ndata: %s\n\n", it.seq, it.json)
		}
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		case <-a.stopped:
			return
		}
	}
}

// An action is what the page posts: a message, an edit or a press.
type action struct {
	// ID is new for each action, and the same when the page sends it again.
	ID string `json:"id"`
	// Message is the visitor's own message, or the one whose button they pressed.
	Message string `json:"message"`
	Text    string `json:"text"`
	Edited  bool   `json:"edited"`
	File    *struct {
		Name    string `json:"name"`
		Type    string `json:"type"`
		Content []byte `json:"content"`
	} `json:"file"`
	Button string `json:"button"`
}

func (a *Adapter) receive(w http.ResponseWriter, r *http.Request) {
	language := languageOf(r)
	var act action
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes)).Decode(&act)
	var tooLarge *http.MaxBytesError
	switch {
	case errors.As(err, &tooLarge):
		http.Error(w, language.Say(message.TooLarge(&message.Upload{})), http.StatusRequestEntityTooLarge)
		return
	case len(act.Text) > maxTextBytes:
		http.Error(w, language.Say(say.New("page.text_too_long")), http.StatusRequestEntityTooLarge)
		return
	case err != nil || !validID.MatchString(act.ID) || !validID.MatchString(act.Message) || len(act.Button) > 64:
		http.Error(w, "That is not a message or a button press.", http.StatusBadRequest)
		return
	}
	select {
	case <-a.listening:
	case <-r.Context().Done():
		return
	}
	select {
	case <-a.stopped:
		http.Error(w, "The bot is shutting down.", http.StatusServiceUnavailable)
		return
	default:
	}
	if _, err := a.inbox.Receive(r.Context(), act.event(chatID(w, r), language)); err != nil {
		a.log.Error("storing a message from the page", "error", err)
		http.Error(w, language.Say(say.New("page.not_stored")), http.StatusServiceUnavailable)
		return
	}
	w.WriteHeader(http.StatusAccepted)
}

func (act action) event(chatID string, language say.Language) message.Event {
	ev := message.Event{
		ID: chatID + "-" + act.ID,
		Origin: message.Origin{
			Platform: name, Chat: chatID, User: chatID, Message: act.Message, Language: languages.Tag(language),
			Solo: true, Can: message.Abilities{Copy: true},
		},
	}
	if act.Button != "" {
		ev.Type, ev.Data = message.Pressed, act.Button
		return ev
	}
	ev.Type, ev.Edited, ev.Content.Text = message.Said, act.Edited, act.Text
	if f := act.File; f != nil {
		upload := &message.Upload{Name: fmt.Sprintf("%.200s", f.Name), Type: fmt.Sprintf("%.200s", f.Type), Size: int64(len(f.Content))}
		switch {
		case upload.Size > message.UploadLimit(upload):
			upload.Problem = message.TooLarge(upload)
		case upload.Size == 0:
			upload.Problem = say.New("upload.empty")
		default:
			upload.Data = f.Content
		}
		ev.Content.File = upload
	}
	return ev
}
