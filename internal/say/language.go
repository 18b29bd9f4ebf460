package say

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Language turns texts into strings. The zero Language is English.
type Language struct {
	// Tag is the language's BCP 47 tag, such as "pt", and empty for English.
	Tag string
	// Translate returns the message id with args filled in, or false if the
	// language lacks it. An argument is a string or an int.
	Translate func(id ID, args map[string]any) (string, bool)
}

// English is the language of errors, logs and the command line, and stands in
// for whatever another language lacks.
var English Language

// Say returns t in the language.
func (l Language) Say(t Text) string {
	var said string
	switch {
	case t.id != "":
		said = l.message(t)
	case t.number != nil:
		said = strconv.Itoa(*t.number)
	case len(t.parts) > 0:
		said = strings.Join(l.SayEach(t.parts), "")
	default:
		said = t.verbatim
	}
	if t.sentence {
		return sentence(said)
	}
	return said
}

// SayEach returns each of the texts in the language, or nil if there are none.
func (l Language) SayEach(texts []Text) []string {
	var said []string
	for _, t := range texts {
		said = append(said, l.Say(t))
	}
	return said
}

func (l Language) message(t Text) string {
	args := make(map[string]any, len(t.args))
	for name, arg := range t.args {
		if arg.number != nil {
			args[name] = *arg.number
		} else {
			args[name] = l.Say(arg)
		}
	}
	if l.Translate != nil {
		if said, ok := l.Translate(t.id, args); ok {
			return said
		}
	}
	return inEnglish(t.id, args)
}

func sentence(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	text = string(unicode.ToUpper(first)) + text[size:]
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?") || strings.HasSuffix(text, "!") {
		return text
	}
	return text + "."
}
