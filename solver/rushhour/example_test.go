package rushhour_test

import (
	"context"
	"fmt"
	"log"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/rushhour"
)

func Example() {
	board, err := rushhour.Parse(`
		..B.
		XXB.
		....
		.CC.`)
	if err != nil {
		log.Fatal(err)
	}
	res, err := solver.Solve(context.Background(), board, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, move := range res.Moves {
		fmt.Println(move)
	}
	// Output:
	// C left 1
	// B down 2
	// X right 2
}

func ExampleParse_carList() {
	board, err := rushhour.Parse("4 / A4:horizontal:2 / C6:vertical:3 / A3:horizontal:3 / F3:vertical:3")
	if err != nil {
		log.Fatal(err)
	}
	res, err := solver.Solve(context.Background(), board, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n%d moves\n", board.Cars()[0], len(res.Moves))
	// Output:
	// {Name:1 Row:2 Col:0 Length:2 Vertical:false}
	// 8 moves
}

func ExampleBoard_Apply() {
	board, err := rushhour.Parse("...B / XX.B")
	if err != nil {
		log.Fatal(err)
	}
	_, err = board.Apply(rushhour.Slide{Car: "X", Direction: rushhour.Right, Squares: 2}.Move())
	fmt.Println(err)
	// Output: car X can only move 1 square right: then car B is in the way
}
