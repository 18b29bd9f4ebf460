package colorsort_test

import (
	"context"
	"fmt"
	"log"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

func Example() {
	board, err := colorsort.Parse("red blue / blue red / *")
	if err != nil {
		log.Fatal(err)
	}
	res, err := solver.Solve(context.Background(), board, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(res.Status, res.Optimal, res.Moves)
	// Output: solved true [(01) -> (03) (02) -> (01) (03) -> (02)]
}

func ExampleBoard_WithRules() {
	board, err := colorsort.Parse("r r b / b b r / *")
	if err != nil {
		log.Fatal(err)
	}
	for _, rules := range []colorsort.Rules{colorsort.Water, colorsort.Ball} {
		res, err := solver.Solve(context.Background(), board.WithRules(rules), solver.Options{})
		fmt.Println(rules, len(res.Moves), err)
	}
	// Output:
	// water 3 <nil>
	// ball 5 <nil>
}

func ExampleBoard_Reveal() {
	board, err := colorsort.Parse("red ? / blue ? / *")
	if err != nil {
		log.Fatal(err)
	}
	res, _ := solver.Solve(context.Background(), board, solver.Options{})
	fmt.Println(res.Status, res.Moves)

	position, _ := solver.Replay(board, res.Moves)
	board = position.(*colorsort.Board)
	cell, candidates, _, _ := board.Uncovered()
	fmt.Println("tube", cell.Tube+1, "shows one of", candidates)

	board, _ = board.Reveal(cell, "blue")
	res, _ = solver.Solve(context.Background(), board, solver.Options{})
	fmt.Println(res.Status, res.Moves)
	// Output:
	// uncover [(01) -> (03)]
	// tube 1 shows one of [red blue]
	// solved [(02) -> (01) (03) -> (02)]
}

func ExampleGenerate() {
	board, err := colorsort.Generate(context.Background(), colorsort.Size{Colors: 3, Empty: 1, Height: 4}, 123)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(board)
	// Output:
	// green red blue green
	// green red red red
	// blue green blue blue
	// *
}

func ExampleParsePour() {
	move := colorsort.Pour(3, 4)
	from, to, err := colorsort.ParsePour(move)
	fmt.Println(move, from, to, err)
	// Output: (04) -> (05) 3 4 <nil>
}
