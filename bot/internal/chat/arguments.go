package chat

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/kinds"
)

// arguments are the words that may stand between a command and its puzzle.
type arguments struct {
	kind  string
	rules colorsort.Rules
	// level counts from 1 within a collection.
	level int
}

// or fills in the arguments that a lacks.
func (a arguments) or(b arguments) arguments {
	return arguments{cmp.Or(a.kind, b.kind), cmp.Or(a.rules, b.rules), cmp.Or(a.level, b.level)}
}

// cutArguments splits text into its leading arguments and the rest. A number
// is an argument only if nothing follows it, since numbers are also colours. A
// kind may take two words, as in "rush hour".
func cutArguments(text string) (args arguments, rest string) {
	for rest = text; ; {
		word, after := cutWord(rest)
		word = strings.ToLower(word)
		if word == "level" {
			word, after = cutWord(after)
		}
		if second, end := cutWord(after); !strings.Contains(after[:len(after)-len(end)], "\n") {
			two := word + strings.ToLower(second)
			if _, isKind := kinds.Lookup(two); two == "ballsort" || two == "watersort" {
				after = end
			} else if isKind {
				word, after = two, end
			}
		}
		number, err := strconv.Atoi(word)
		kind, isKind := kinds.Lookup(word)
		switch {
		case err == nil && number > 0 && strings.TrimSpace(after) == "":
			args.level = number
		case word == "ball" || word == "water":
			args.kind, args.rules = "colorsort", colorsort.Rules(word)
		case isKind:
			args.kind = kind.Name
		default:
			return args, rest
		}
		rest = after
	}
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
