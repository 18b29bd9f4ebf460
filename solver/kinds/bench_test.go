package kinds_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/solver/kinds"
)

// everySeparator is noise that gives the loose reader the most to try.
func everySeparator() string {
	const alphabet = "abcdefg,;/|>.-:\t"
	random := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	text.WriteString("hello there\nhi you all\nwhat now friend\n")
	for range 130 {
		for range 60 {
			text.WriteByte(alphabet[random.IntN(len(alphabet))])
		}
		text.WriteByte('\n')
	}
	return text.String() + "some more text\nand others here\nfinal words come"
}

func BenchmarkRead(b *testing.B) {
	texts := [][2]string{{"typed", "Level 42\n1. brygr\n2. gbrgb\n3. bygyg\n4. rbryy\n5. empty\n6. empty"}, {"noise", everySeparator()}}
	for _, k := range kinds.All() {
		texts = append(texts, [2]string{k.Name, k.Example})
	}
	for _, text := range texts {
		b.Run(text[0], func(b *testing.B) {
			for b.Loop() {
				if _, err := kinds.Read(text[1], ""); (err != nil) != (text[0] == "noise") {
					b.Fatal(err)
				}
			}
		})
	}
}
