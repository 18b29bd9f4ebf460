package solver_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

func ExampleSolve() {
	puzzle, err := colorsort.Parse(`
		b r y g r
		g b r g b
		b y g y g
		r b r y y
		*
		*`)
	if err != nil {
		log.Fatal(err)
	}
	res, err := solver.Solve(context.Background(), puzzle, solver.Options{Budget: time.Minute})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s in %d moves, proved shortest: %t\n", res.Status, len(res.Moves), res.Optimal)
	// Output: solved in 17 moves, proved shortest: true
}

func ExampleReplay() {
	puzzle, err := colorsort.Parse("red blue / blue red / *")
	if err != nil {
		log.Fatal(err)
	}
	position, _ := solver.Replay(puzzle, []solver.Move{"(01) -> (03)", "(02) -> (01)"})
	fmt.Println(position)
	_, err = solver.Replay(position, []solver.Move{"(02) -> (01)"})
	fmt.Println(err)
	// Output:
	// blue blue
	// * red
	// * red
	// move 1, "(02) -> (01)": tube 1 is full
}
