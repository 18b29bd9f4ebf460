package kinds_test

import (
	"fmt"

	"github.com/unstuck/unstuck/solver/kinds"
)

func ExampleRead() {
	readings, err := kinds.Read("Level 3\n🔴🔵\n🔵🔴\nempty", "")
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(readings[0].Puzzle.Kind())
	fmt.Println(readings[0].Puzzle)
	// Output:
	// colorsort
	// 🔴 🔵
	// 🔵 🔴
	// *
}
