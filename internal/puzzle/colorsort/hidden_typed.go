package colorsort

import (
	"cmp"
	"image/color"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/unstuck/unstuck/internal/lexicon"
	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
	"github.com/unstuck/unstuck/solver/colorsort"
)

const (
	// maxColorName is the most characters that a typed colour may have, and
	// maxAnswer the most that a message may have to be taken as an answer.
	maxColorName = 24
	maxAnswer    = 400
)

// Hear takes a message as the colours that appeared, or as Undo or Restart.
func (editor) Hear(desk puzzle.Desk, s puzzle.Subject, text string, invited bool) (*puzzle.Subject, error) {
	x := explorationOf(s)
	if x == nil || len(text) > maxAnswer {
		return nil, nil
	}
	switch undoes := puzzle.Echoes(text, say.New("button.undo")); {
	case undoes && x.Previous == "":
		return nil, puzzle.Refuse(say.New("hidden.nothing_to_undo"))
	case undoes:
		return &s, undo(desk, &s)
	case lexicon.Fold(text) != "restarted" && !puzzle.Echoes(text, say.New("button.restart"), say.New("button.restart_level")):
	case x.Unsure:
		return nil, puzzle.Refuse(say.New("hidden.send_restarted"))
	default:
		change, err := explore(desk, s, []string{actRestart})
		return change.Next, err
	}
	q, asking := questionOf(s)
	if !asking || len(q.cells) == 0 {
		return nil, nil
	}
	q.language = desk.Language()
	answers := q.readAnswers(text, invited)
	if answers == nil {
		return nil, nil
	}
	r := q.report()
	if err := q.take(r, answers); err != nil {
		return nil, q.refusal(err)
	}
	return &s, r.file(desk, &s)
}

// A typedAnswer is about one cell.
type typedAnswer struct {
	// tube counts from 1, and is zero if the answer is for the next cell in turn.
	tube  int
	color string
	// takenFor is what was typed, if color is only the level's nearest to it.
	takenFor string
	// along is set by "more red", for a cell that went with the pour.
	along bool
}

func (q question) take(r *report, answers []typedAnswer) error {
	waiting := slices.Clone(q.cells)
	for _, a := range answers {
		i := slices.IndexFunc(waiting, func(c colorsort.Cell) bool { return a.tube == 0 || c.Tube == a.tube-1 })
		if i < 0 {
			return say.Error("hidden.too_many", "Count", len(q.cells), "Tubes", q.tubes())
		}
		var err error
		if _, gone := r.alongColor(waiting[i].Tube); a.along && gone != a.color {
			return say.Error("hidden.not_along", "Tube", waiting[i].Tube+1)
		} else if a.along {
			err = r.wentAlong(waiting[i].Tube)
			waiting[i].Level = len(r.board.Draft().Tubes[waiting[i].Tube].Colors) - 1
		} else {
			err = r.showed(waiting[i], a.color)
			waiting[i].Level = -1
		}
		if err != nil {
			return err
		}
		if waiting[i].Level < 0 {
			waiting = slices.Delete(waiting, i, i+1)
		}
		if a.takenFor != "" {
			r.notes = append(r.notes, say.New("hidden.taken_for", "Word", a.takenFor, "Color", namer(q.board.Draft())(a.color)))
		}
	}
	return nil
}

// readAnswers reads "red", "red, dark green" or "tube 4 blue, 1: red". It returns
// nil for a text that could as well be small talk, a correction or a board.
func (q question) readAnswers(text string, invited bool) (answers []typedAnswer) {
	if strings.ContainsAny(text, "|/?*$[") {
		return nil
	}
	var next typedAnswer
	d := q.board.Draft()
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;\n", r) }) {
		words := strings.FieldsFunc(part, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":=.!()", r) })
		for len(words) > 0 {
			word, length := firstName(d, words, len(q.cells) == 1, invited)
			words = words[length:]
			number, notNumber := strconv.Atoi(word)
			asked := slices.ContainsFunc(q.cells, func(c colorsort.Cell) bool { return c.Tube == number-1 })
			if notNumber == nil && len(words) > 0 && next.tube == 0 && colorNamed(d, word) == "" {
				if next.tube = number; !asked {
					return nil
				}
				continue
			}
			switch next.color, next.takenFor = q.colorMeant(word, invited, len(words) > 0); {
			case next.color != "":
				answers, next = append(answers, next), typedAnswer{}
			case lexicon.Means(word, lexicon.Spare):
				next.along = true
			case !lexicon.Means(word, lexicon.Tube|lexicon.Filler|lexicon.Article|lexicon.And|lexicon.Top|lexicon.Next):
				return nil
			}
		}
	}
	return q.plausible(answers)
}

// plausible tells answers from a tube's cells, or a whole board's.
func (q question) plausible(answers []typedAnswer) []typedAnswer {
	numbered, told := 0, 0
	for i, a := range answers {
		if i > 0 && answers[i-1].along && a.tube == 0 {
			answers[i].tube = answers[i-1].tube
		}
		if !a.along {
			told++
			if answers[i].tube != 0 {
				numbered++
			}
		}
	}
	if numbered != 0 && numbered != told || told > len(q.cells)+1 {
		return nil
	}
	return answers
}

// firstName returns the first word, or the first two if they name one colour.
func firstName(d colorsort.Draft, words []string, alone, invited bool) (name string, length int) {
	if len(words) < 2 {
		return words[0], 1
	}
	name = words[0] + "-" + words[1]
	_, isHue := lexicon.HueOf(name)
	bothColors := palette.IsColor(words[0]) && palette.IsColor(words[1])
	newName := invited && alone && len(words) == 2 && !unicode.IsDigit(rune(name[0]))
	if colorNamed(d, name) != "" || isHue && (alone || !bothColors) || newName {
		return name, 2
	}
	return words[0], 1
}

// colorMeant returns the name on the board for a typed colour, a new name, or nothing
// if the word names no colour. If it is only the nearest, the word comes back too.
func (q question) colorMeant(word string, invited, moreFollows bool) (name, takenFor string) {
	d := q.board.Draft()
	names := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(append(cellsOfDraft(d), q.candidates...)))),
		func(name string) bool { return name == colorsort.Hidden })
	same := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, word) || lexicon.SameColor(name, word) })
	own := puzzle.OwnColor(word, names)
	small := lexicon.Means(word, ^lexicon.Color) && !palette.IsColor(word)
	switch named, labelled := colorNamed(d, word), labelledColor(q.board, word, q.language); {
	case utf8.RuneCountInString(word) > maxColorName:
		return "", ""
	case named != "":
		return named, ""
	case slices.Contains(names, own):
		return own, ""
	case same >= 0:
		return names[same], ""
	case small && moreFollows:
		return "", ""
	case labelled != "" && !invited:
		return labelled, ""
	case isLabel(word):
		return word, ""
	case invited && (q.unseen || !palette.IsColor(word)):
		return cmp.Or(own, strings.ToLower(word)), ""
	case !palette.IsColor(word):
		return "", ""
	}
	if nearest := q.nearest(word, names); nearest != "" {
		return nearest, word
	}
	// Where a colour is called r, red may be that one or, while one is unseen, a new one.
	if initial := colorNamed(d, string([]rune(word)[0])); initial != "" && q.unseen {
		return "", ""
	} else if initial != "" {
		return initial, word
	}
	return cmp.Or(own, strings.ToLower(word)), ""
}

// How far, in CIELAB, a colour may look from what a word suggests. While a colour is
// unseen the word may mean that one, so the match has to be close.
const (
	closeMatch = 14
	looseMatch = 30
	// clearLead is the most that the best match's distance may be of the next one's.
	clearLead = 0.75
)

// nearest returns the level's colour that people might call word, if there is one.
func (q question) nearest(word string, names []string) string {
	for _, pair := range [][2]string{{"violet", "purple"}, {"purple", "violet"}} { // few tell them apart
		if i := slices.IndexFunc(q.candidates, func(name string) bool { return lexicon.SameColor(name, pair[1]) }); i >= 0 && lexicon.SameColor(word, pair[0]) {
			return q.candidates[i]
		}
	}
	// A typed board has the person's own names, and its picture only our guess at them.
	look, limit := q.subject.Position.Look, float64(looseMatch)
	if q.unseen && !q.subject.Photographed {
		return ""
	} else if q.unseen {
		limit = closeMatch
	}
	meant, swatches := palette.Assign([]string{word}, nil)[word].Color, palette.Assign(names, look.Colors)
	distances := map[string]float64{}
	for _, name := range names {
		if _, pictured := look.Colors[name]; pictured || palette.IsColor(name) {
			distances[name] = distance(meant, swatches[name].Color)
		}
	}
	ranked := slices.SortedFunc(maps.Keys(distances), func(a, b string) int {
		return cmp.Or(cmp.Compare(distances[a], distances[b]), cmp.Compare(a, b))
	})
	if len(ranked) == 0 || distances[ranked[0]] > limit || len(ranked) > 1 && distances[ranked[0]] > clearLead*distances[ranked[1]] {
		return ""
	}
	return ranked[0]
}

func distance(a, b color.RGBA) float64 {
	return vision.RGB{a.R, a.G, a.B}.Lab().Distance(vision.RGB{b.R, b.G, b.B}.Lab())
}

// isLabel reports whether word is one letter, or like "7" or "c12".
func isLabel(word string) bool {
	first, size := utf8.DecodeRuneInString(word)
	return size == len(word) && unicode.IsLetter(first) || len(word) <= 3 && strings.ContainsAny(word, "0123456789")
}
