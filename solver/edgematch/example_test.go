package edgematch_test

import (
	"context"
	"fmt"
	"log"

	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/edgematch"
)

func Example() {
	set, err := edgematch.Parse(`
		BH YH RT YH
		GT RT RH BH
		BH BT YT YH
		BT BH RH GH`)
	if err != nil {
		log.Fatal(err)
	}
	res, err := solver.Solve(context.Background(), set, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, solution := range res.Solutions {
		laid, err := set.Apply(solution)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(laid)
		for _, card := range laid.(*edgematch.Set).Cards() {
			fmt.Printf("card %d, turned %d°\n", card.Number, 90*card.Turns)
		}
	}
	// Output:
	// ['BH', 'YH', 'RT', 'YH'] : ['YH', 'BH', 'BT', 'YT']
	// ['RH', 'BH', 'GT', 'RT'] : ['BH', 'RH', 'GH', 'BT']
	// card 1, turned 0°
	// card 3, turned 90°
	// card 2, turned 180°
	// card 4, turned 270°
}
