package cli

import (
	"fmt"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// A console is the standard streams. Results go to out, and all else to err.
type console struct{ in, out, err *os.File }

func newConsole() *console { return &console{in: os.Stdin, out: os.Stdout, err: os.Stderr} }

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// takesEscapes reports whether f is a terminal that can move its cursor.
func takesEscapes(f *os.File) bool {
	return isTerminal(f) && os.Getenv("TERM") != "dumb" && enableEscapes(f)
}

// say writes a line to standard error. Names of files and levels pass through
// it, so it defuses control characters.
func (c *console) say(format string, args ...any) {
	fmt.Fprintln(c.err, printable(fmt.Sprintf(format, args...)))
}

// fail reports an error, and what it is about if that is not empty.
func (c *console) fail(subject string, err error) {
	if subject != "" {
		subject += ": "
	}
	c.say("unstuck: %s%s", subject, strings.ReplaceAll(err.Error(), "\n", "\n  "))
}

func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}
