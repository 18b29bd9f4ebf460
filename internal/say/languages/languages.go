// Package languages holds the languages that the bot speaks: English, and one
// for each other file in say's catalogue.
package languages

import (
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"github.com/unstuck/unstuck/internal/say"
)

// All returns every language, English first.
func All() []say.Language { return slices.Clone(all()) }

var all = sync.OnceValue(func() []say.Language {
	list := []say.Language{say.English}
	for _, tag := range say.Tags() {
		if tag != say.EnglishTag {
			list = append(list, fromFile(tag))
		}
	}
	return list
})

// fromFile returns a language that reads its file when it is first spoken.
func fromFile(tag string) say.Language {
	templates := sync.OnceValue(func() map[string]string { return say.Templates(tag) })
	localizer := sync.OnceValue(func() *i18n.Localizer {
		locale := templates()[string(say.New("language.plural_rules").ID())]
		bundle := i18n.NewBundle(language.Make(locale))
		bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
		// A test loads each file. Should one be broken, English stands in.
		_, _ = bundle.ParseMessageFileBytes(say.File(tag), locale+".toml")
		return i18n.NewLocalizer(bundle, locale)
	})
	return say.Language{Tag: tag, Translate: func(id say.ID, args map[string]any) (string, bool) {
		// The menus go up in every language at each start. They have no arguments, and
		// so need not cost the megabyte that a localizer takes.
		if plain := templates()[string(id)]; plain != "" && !strings.Contains(plain, "{{") {
			return plain, true
		}
		// go-i18n answers with the form "other" for a message without plurals, and
		// reports that beside the text.
		said, _ := localizer().Localize(&i18n.LocalizeConfig{MessageID: string(id), TemplateData: args, PluralCount: args[say.Count]})
		return said, said != ""
	}}
}

// Lookup returns the language of a BCP 47 tag, whatever its region: "pt-BR" is
// Portuguese. For a language that the bot lacks, it returns English and false.
func Lookup(tag string) (say.Language, bool) { return Among(all(), tag) }

// Among is [Lookup] in another list.
func Among(list []say.Language, tag string) (say.Language, bool) {
	if i := slices.IndexFunc(list, func(l say.Language) bool { return Base(Tag(l)) == Base(tag) }); i >= 0 {
		return list[i], true
	}
	return say.English, false
}

// Base returns a tag without its region or script: "pt" for "pt-BR".
func Base(tag string) string {
	base, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(tag), "_", "-"), "-")
	return base
}

// Accepted returns the first language in an Accept-Language header that the bot
// has, or English.
func Accepted(header string) say.Language {
	tags, _, _ := language.ParseAcceptLanguage(header) // a malformed header asks for none
	for _, tag := range tags {
		if l, ok := Lookup(tag.String()); ok {
			return l
		}
	}
	return say.English
}

// Tag returns l's tag, which is never empty.
func Tag(l say.Language) string {
	if l.Tag == "" {
		return say.EnglishTag
	}
	return l.Tag
}

// Name returns what l's own speakers call it.
func Name(l say.Language) string { return l.Say(say.New("language.name")) }
