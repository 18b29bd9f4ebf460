package chat

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/internal/puzzle/all"
)

// arguments are the words that may stand between a command and its puzzle.
type arguments struct {
	// variant chooses among the kind's rules.
	kind, variant string
	// level counts from 1 within a collection.
	level int
}

// or fills in the arguments that a lacks.
func (a arguments) or(b arguments) arguments {
	return arguments{cmp.Or(a.kind, b.kind), cmp.Or(a.variant, b.variant), cmp.Or(a.level, b.level)}
}

// cutArguments splits text into its leading arguments and the rest. A number
// is an argument only if nothing follows it, since numbers are also colours. A
// kind may take two words.
func cutArguments(text string) (args arguments, rest string) {
	for rest = text; ; {
		word, after := cutWord(rest)
		word = strings.ToLower(word)
		if word == "level" {
			word, after = cutWord(after)
		}
		named := argumentsNamed(word)
		if second, end := cutWord(after); named.variant == "" && !strings.Contains(after[:len(after)-len(end)], "\n") {
			if two := argumentsNamed(word + strings.ToLower(second)); two.kind != "" {
				named, after = two, end
			}
		}
		number, err := strconv.Atoi(word)
		switch {
		case err == nil && number > 0 && strings.TrimSpace(after) == "":
			args.level = number
		case named.kind != "":
			args = named.or(args)
		default:
			return args, rest
		}
		rest = after
	}
}

// argumentsNamed returns the kind that a word names, itself or by a variant.
func argumentsNamed(word string) arguments {
	for _, kit := range all.Kits() {
		if slices.Contains(kit.Edits().Variants(), word) {
			return arguments{kind: kit.Name, variant: word}
		}
	}
	if kit, ok := all.Lookup(word); ok {
		return arguments{kind: kit.Name}
	}
	return arguments{}
}

// cutWord returns the first word of text, and what follows the one space
// after it. Further spaces may be a level's indent.
func cutWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimPrefix(text[end:], " ")
}
