package web

import (
	"encoding/json"
	"net/http"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/say/languages"
)

// languageOf returns the language that the page asks for, which is that of the
// bot's last reply, or else the browser's.
func languageOf(r *http.Request) say.Language {
	if l, ok := languages.Lookup(r.URL.Query().Get("language")); ok {
		return l
	}
	return languages.Accepted(r.Header.Get("Accept-Language"))
}

// serveWords gives the page its own words, by the names that it knows them by.
func serveWords(w http.ResponseWriter, r *http.Request) {
	language := languageOf(r)
	words := map[string]string{"language": languages.Tag(language)}
	for name, text := range map[string]say.Text{
		"welcome":      say.New("page.welcome"),
		"how":          say.New("page.how"),
		"conversation": say.New("page.conversation"),
		"attach":       say.New("page.attach"),
		"field":        say.New("page.field"),
		"placeholder":  say.New("page.placeholder"),
		"editing":      say.New("page.editing"),
		"thinking":     say.New("page.thinking"),
		"reconnecting": say.New("page.reconnecting"),
		"sending":      say.New("page.sending"),
		"unsent":       say.New("page.unsent"),
		"unreachable":  say.New("page.unreachable"),
		"copied":       say.New("page.copied"),
		"tooLarge":     message.TooLarge(&message.Upload{}),
		"send":         say.New("button.page.send"),
		"edit":         say.New("button.page.edit"),
		"cancel":       say.New("button.page.cancel"),
		"retry":        say.New("button.page.retry"),
		"clear":        say.New("button.page.clear"),
		"undoClear":    say.New("button.page.undo_clear"),
		"new":          say.New("button.page.new"),
		"daily":        say.New("button.page.daily"),
		"help":         say.New("button.page.help"),
	} {
		words[name] = language.Say(text)
	}
	serveJSON(w, words)
}

func (a *Adapter) serveExamples(w http.ResponseWriter, r *http.Request) {
	type example struct {
		Title string `json:"title"`
		Text  string `json:"text"`
	}
	examples := make([]example, len(a.examples))
	for i, e := range a.examples {
		examples[i] = example{languageOf(r).Say(e.Title), languageOf(r).Say(e.Text)}
	}
	serveJSON(w, examples)
}

func serveJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // fails only if the browser has left
}
