package sokoban_test

import (
	"context"
	"fmt"
	"log"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/sokoban"
)

func Example() {
	level, err := sokoban.Parse("6#|#@3-#|#-$$-#|#2-2.#|6#")
	if err != nil {
		log.Fatal(err)
	}
	res, err := solver.Solve(context.Background(), level, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(res.Status, "in", len(res.Moves), "pushes; fewest:", res.Optimal)
	// Output: solved in 4 pushes; fewest: true
}

func ExampleLevel_Apply() {
	level, err := sokoban.Parse("7#|#@-$-.#|7#")
	if err != nil {
		log.Fatal(err)
	}
	next, err := level.Apply("rR")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(next)
	// Output:
	// #######
	// #--@$.#
	// #######
}
