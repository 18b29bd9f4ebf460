package fake

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"unicode/utf16"
)

// leanBytes is how much of a file a lean fake reads: enough for a picture's size.
const leanBytes = 1024

// ReadMultipart returns the fields and files of a multipart body, by name.
func (w *World) ReadMultipart(req *http.Request) (fields map[string]string, files map[string]File, err error) {
	parts, err := req.MultipartReader()
	if err != nil {
		return nil, nil, err
	}
	fields, files = map[string]string{}, map[string]File{}
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return fields, files, nil
		}
		if err != nil {
			return nil, nil, err
		}
		var content io.Reader = part
		if w.Lean && part.FileName() != "" {
			content = io.LimitReader(part, leanBytes)
		}
		data, err := io.ReadAll(content)
		if err != nil {
			return nil, nil, err
		}
		if part.FileName() == "" {
			fields[part.FormName()] = string(data)
		} else {
			files[part.FormName()] = File{Name: part.FileName(), Data: data}
		}
	}
}

// WriteJSON answers a request.
func WriteJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // The bot may have hung up.
}

// Encode returns a value that is known to be plain data as JSON.
func Encode(value any) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

// Length counts UTF-16 code units, the strictest measure that a platform uses.
func Length(s string) int { return len(utf16.Encode([]rune(s))) }

// Prefix puts a command or mention before text as a person would: on a line of
// its own if the text has several.
func Prefix(lead, text string) string {
	switch {
	case lead == "" || text == "":
		return lead + text
	case strings.Contains(text, "\n"):
		return lead + "\n" + text
	}
	return lead + " " + text
}
