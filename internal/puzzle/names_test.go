package puzzle

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func FuzzName(f *testing.F) {
	for _, seed := range []string{"red", "\x1b[2Jred", "a\u202eb\u2028", "אדום", "\xff", strings.Repeat("é", 99)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		got := Name(name)
		inner := strings.Trim(got, leftToRightMark)
		unsafe := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
		if !utf8.ValidString(got) || utf8.RuneCountInString(inner) > longestName || strings.ContainsFunc(inner, unsafe) {
			t.Errorf("%q becomes %q", name, got)
		}
		if strings.ContainsRune(inner, 'א') && inner == got {
			t.Errorf("%q may reorder the line around it", got)
		}
	})
}
