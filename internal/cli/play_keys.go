package cli

import (
	"bufio"
	"io"
	"time"
)

// A key is a typed character, or one of the values below.
type key rune

const (
	keyInterrupt key = 3 // Ctrl-C
	keyEnd       key = 4 // Ctrl-D, or the end of the input
	keyEnter     key = '\r'
	keyEscape    key = 0x1b
	keyBackspace key = 0x7f
)

const (
	keyUp key = -1 - iota
	keyDown
	keyRight
	keyLeft
	keyUnknown
)

func (k key) quits() bool { return k == keyInterrupt || k == keyEnd || k == keyEscape }

// direction names an arrow key, and is empty for any other.
func (k key) direction() string {
	return map[key]string{keyUp: "up", keyDown: "down", keyRight: "right", keyLeft: "left"}[k]
}

// readKeys decodes a raw terminal's input. Its goroutines end with the input,
// or with the program, since a read of a terminal cannot be cancelled.
func readKeys(r io.Reader) <-chan key {
	runes, keys := make(chan key), make(chan key)
	go func() {
		defer close(runes)
		for in := bufio.NewReader(r); ; {
			r, _, err := in.ReadRune()
			if err != nil {
				return
			}
			runes <- key(r)
		}
	}()
	go func() {
		for k := range runes {
			switch k {
			case keyEscape:
				k = escaped(runes)
			case '\b':
				k = keyBackspace
			case '\n':
				k = keyEnter
			}
			keys <- k
		}
		keys <- keyEnd
	}()
	return keys
}

// escaped reads what follows an escape character. The Esc key sends nothing more.
func escaped(runes <-chan key) key {
	const patience = 100 * time.Millisecond
	for n := 0; ; n++ {
		select {
		case k, open := <-runes:
			switch {
			case !open || k == keyEscape:
				return keyEscape
			case n == 0 && (k == '[' || k == 'O'), n > 0 && k < '@': // the opener, or a parameter
			case n > 0 && k >= 'A' && k <= 'D':
				return keyUp - (k - 'A')
			default:
				return keyUnknown
			}
		case <-time.After(patience):
			if n > 0 {
				return keyUnknown
			}
			return keyEscape
		}
	}
}
