package all

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/puzzle"
)

// forgetfulDesk is all that a drafter needs of a desk.
type forgetfulDesk struct{ puzzle.Desk }

func (forgetfulDesk) Prefer(string, string) error { return nil }

var buttonInput = regexp.MustCompile(`^[A-Za-z0-9_-]{1,40}$`)

// FuzzDrafters taps through a drafter's pages, then forges a key and types a
// correction. Every page must fit a message, and only a refusal may end a tap.
func FuzzDrafters(f *testing.F) {
	f.Add(uint8(0), []byte{0, 1, 2, 6, 0, 4, 2, 1, 7}, "o 1 ice zzzzzzzzzzzz ok", "tube 2 is frozen")
	f.Add(uint8(0), []byte{6, 6, 7, 5, 3, 2, 4, 4, 1, 1}, "s 0 4 4 99", "remove tube 1")
	f.Add(uint8(1), []byte{1, 0, 4, 5, 7, 9, 3}, "b 1 split", "row 1 is ZZ....")
	f.Add(uint8(1), []byte{2, 8, 0, 8}, "z left cut", "remove A")
	f.Fuzz(func(t *testing.T, kind uint8, taps []byte, forged, typed string) {
		drafting := slices.DeleteFunc(Kits(), func(kit *puzzle.Kit) bool { return kit.Drafter == nil })
		kit := drafting[int(kind)%len(drafting)]
		p, err := kit.Parse(kit.Example)
		if err != nil {
			t.Fatal(err)
		}
		var s puzzle.Subject
		s.Set(p)
		var keys []puzzle.Action
		press := func(input []string) {
			page, err := kit.Drafter.Press(forgetfulDesk{}, s, input)
			if _, refused := errors.AsType[*puzzle.Refusal](err); refused {
				return
			} else if err != nil {
				t.Fatalf("%v fails on %q: %v", input, s.Position.Text, err)
			}
			if page.Changed != nil {
				s = *page.Changed
			}
			if !page.Final {
				keys = slices.Concat(page.Keys...)
			}
			seen := map[string]bool{}
			for _, key := range keys {
				data := strings.Join(key.Input, "_")
				if !buttonInput.MatchString(data) || seen[data] || len(keys) > 25 || page.Resting && len(keys) > 22 {
					t.Fatalf("%v leads to %d keys, with the bad or repeated %q", input, len(keys), data)
				}
				seen[data] = true
			}
		}
		press(nil)
		for _, n := range taps {
			press(keys[int(n)%len(keys)].Input)
		}
		press(strings.Fields(forged))
		meanings, _ := kit.Drafter.Correct(forgetfulDesk{}, s, typed) // an error is about the text
		for _, s = range meanings {
			press(nil)
		}
	})
}
