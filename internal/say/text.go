// Package say holds the product's words. Code names a message by its ID and
// gives its arguments; the result is a [Text], which becomes a string only when
// the reader's [Language] is known. The English is in the catalogue folder.
//
// The solver packages import say, so it uses only the standard library.
package say

import (
	"fmt"
	"maps"
	"slices"
)

// An ID names a message in the catalogue, such as "upload.expired". Texts are
// stored, so an ID that a record may hold keeps its name and its arguments.
type ID string

// Count is the name of the argument that chooses a message's plural form.
const Count = "Count"

// A Text is something to say, in no language yet. The zero Text says nothing.
type Text struct {
	id   ID
	args map[string]Text
	// number is set for an argument that is a number, which can choose a plural.
	number *int
	// verbatim is the same in every language, as a colour that a person typed is.
	verbatim string
	// parts are said one after another.
	parts []Text
	// sentence asks for a capital letter and a full stop.
	sentence bool
}

// New returns the message id. Its arguments come in pairs of a name and a
// value, which is a Text, an int, an error or anything that fmt can print:
//
//	say.New("upload.picture_too_large", "Limit", 20)
//
// A test checks each call against the catalogue, so write the ID and the names
// as literals.
func New(id ID, pairs ...any) Text {
	t := Text{id: id}
	if len(pairs) > 0 {
		t.args = make(map[string]Text, len(pairs)/2)
	}
	for i := 0; i+1 < len(pairs); i += 2 {
		t.args[fmt.Sprint(pairs[i])] = argument(pairs[i+1])
	}
	return t
}

func argument(value any) Text {
	switch value := value.(type) {
	case Text:
		return value
	case int:
		return Text{number: &value}
	case error:
		return Cause(value)
	}
	return Verbatim(fmt.Sprint(value))
}

// Verbatim returns text that is never translated: a person's own words, a move
// in its notation, or a board.
func Verbatim(text string) Text { return Text{verbatim: text} }

// Join returns the texts that say something, with separator between them.
func Join(separator string, texts ...Text) Text {
	var joined Text
	for _, t := range texts {
		if t.IsZero() {
			continue
		}
		if len(joined.parts) > 0 {
			joined.parts = append(joined.parts, Verbatim(separator))
		}
		joined.parts = append(joined.parts, t)
	}
	return joined
}

// Split returns the texts that [Join] joined with separator, or else t alone.
func (t Text) Split(separator string) []Text {
	if len(t.parts) == 0 || len(t.parts) > 1 && t.parts[1].verbatim != separator {
		return []Text{t}
	}
	var texts []Text
	for i := 0; i < len(t.parts); i += 2 {
		texts = append(texts, t.parts[i])
	}
	return texts
}

// All returns a list such as "1, 2 and 3".
func All(items ...Text) Text {
	if last := len(items) - 1; last > 0 {
		return New("list.all", "First", Join(", ", items[:last]...), "Last", items[last])
	}
	return Join("", items...)
}

// Any returns a choice such as "1, 2 or 3".
func Any(items ...Text) Text {
	if last := len(items) - 1; last > 0 {
		return New("list.any", "First", Join(", ", items[:last]...), "Last", items[last])
	}
	return Join("", items...)
}

// Sentence returns t with a capital letter and a full stop, which the text of
// an error lacks.
func (t Text) Sentence() Text {
	t.sentence = !t.IsZero()
	return t
}

// ID returns the message that t is, or "" if it is verbatim or joined.
func (t Text) ID() ID { return t.id }

// IsZero reports whether t says nothing.
func (t Text) IsZero() bool {
	return t.id == "" && t.number == nil && t.verbatim == "" && len(t.parts) == 0
}

// String returns t in English.
func (t Text) String() string { return English.Say(t) }

// Replace returns t with each verbatim argument, however deep, that is a key of
// words replaced by its value.
func (t Text) Replace(words map[string]Text) Text {
	t.args, t.parts = maps.Clone(t.args), slices.Clone(t.parts)
	replace := func(inner Text) Text {
		if word, ok := words[inner.verbatim]; ok {
			return word
		}
		return inner.Replace(words)
	}
	for name, arg := range t.args {
		t.args[name] = replace(arg)
	}
	for i, part := range t.parts {
		t.parts[i] = replace(part)
	}
	return t
}
