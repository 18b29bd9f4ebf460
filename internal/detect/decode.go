package detect

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/unstuck/unstuck/internal/reading"
	"github.com/unstuck/unstuck/internal/say"
)

// MaxBytes is the size of the largest text that is read: a
// collection of levels. A single puzzle has a limit of 64 KiB.
const MaxBytes = 4 << 20

var (
	errEmpty   = say.Error("text.empty", "NoPuzzle", ErrNoPuzzle)
	errBinary  = say.Error("text.binary")
	errTooLong = say.Error("text.too_long_collection", "TooLong", reading.ErrTooLong, "Limit", MaxBytes>>20)
)

// decode returns raw as UTF-8 with plain spaces and line feeds and nothing
// invisible. The note says so if the encoding was a guess.
func decode(raw string) (s string, note say.Text, err error) {
	if len(raw) > MaxBytes {
		return "", say.Text{}, errTooLong
	}
	s = raw
	if enc := wideEncoding(raw); enc != nil {
		s, err = enc.NewDecoder().String(raw)
	} else if !utf8.ValidString(raw) {
		s, err = charmap.Windows1252.NewDecoder().String(raw)
		note = say.New("text.windows_1252")
	}
	if err != nil || s != raw && strings.ContainsRune(s, utf8.RuneError) {
		return "", say.Text{}, errBinary
	}
	// DOS ended files with Ctrl-Z.
	s = tidy(strings.TrimSuffix(s, "\x1a"))
	if i := strings.IndexFunc(s, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }); i >= 0 {
		if !note.IsZero() || strings.Contains(s, "\x00") {
			return "", say.Text{}, errBinary
		}
		r, _ := utf8.DecodeRuneInString(s[i:])
		return "", say.Text{}, say.Error("text.control_character", "Line", strings.Count(s[:i], "\n")+1, "Character", fmt.Sprintf("%U", r))
	}
	if strings.TrimSpace(s) == "" {
		return "", say.Text{}, errEmpty
	}
	return s, note, nil
}

// wideEncoding recognises UTF-32 by its byte order mark, and UTF-16 by that or
// by the zero bytes of its spaces, which all fall on one side.
func wideEncoding(raw string) encoding.Encoding {
	switch {
	case strings.HasPrefix(raw, "\xff\xfe\x00\x00"), strings.HasPrefix(raw, "\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case strings.HasPrefix(raw, "\xff\xfe"), strings.HasPrefix(raw, "\xfe\xff"):
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case len(raw)%2 != 0 || !strings.Contains(raw, "\x00"):
		return nil
	}
	var zeros [2]int
	for i := range len(raw) {
		if raw[i] == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case 64*(zeros[0]+zeros[1]) < len(raw) || zeros[0]+zeros[1] < 2:
		return nil
	case zeros[1] > 2*zeros[0]:
		return utf.UTF16(utf.LittleEndian, utf.IgnoreBOM)
	case zeros[0] > 2*zeros[1]:
		return utf.UTF16(utf.BigEndian, utf.IgnoreBOM)
	}
	return nil
}

func tidy(s string) string {
	const (
		joiner       = '\u200d'
		brailleBlank = '\u2800'
		hangulFiller = '\u3164'
		firstTag     = '\U000e0020'
	)
	s = strings.ReplaceAll(s, "\r\n", "\n")
	var out strings.Builder
	out.Grow(len(s))
	var previous rune
	for i, r := range s {
		switch {
		case r >= ' ' && r < utf8.RuneSelf:
		case strings.ContainsRune("\r\f\v\u0085\u2028\u2029", r):
			r = '\n'
		case unicode.Is(unicode.Zs, r) || r == brailleBlank || r == hangulFiller:
			r = ' '
		case r == joiner:
			// It makes one emoji of two, and is noise anywhere else.
			if next, _ := utf8.DecodeRuneInString(s[i+utf8.RuneLen(r):]); !isEmoji(previous) || !isEmoji(next) {
				continue
			}
		case unicode.Is(unicode.Cf, r) && r < firstTag:
			continue
		}
		out.WriteRune(r)
		previous = r
	}
	return out.String()
}

func isEmoji(r rune) bool {
	return r > unicode.MaxLatin1 && r != utf8.RuneError && unicode.In(r, unicode.So, unicode.Sk, unicode.Variation_Selector)
}
