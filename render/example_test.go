package render_test

import (
	"bytes"
	"context"
	"fmt"
	"image/color"
	"image/gif"
	"image/png"
	"log"

	"github.com/unstuck/unstuck/render"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
	"github.com/unstuck/unstuck/solver/sokoban"
)

func ExampleSheet() {
	board, err := colorsort.Parse("red blue / blue red / *")
	if err != nil {
		log.Fatal(err)
	}
	res, err := solver.Solve(context.Background(), board, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	sheets, err := render.Sheet(board, res, render.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(sheets), string(sheets[0][1:4]))
	// Output: 1 PNG
}

func ExampleFrame() {
	board, err := colorsort.Parse("sea sand / sand sea / * / *")
	if err != nil {
		log.Fatal(err)
	}
	file, err := render.Frame(board, []solver.Move{colorsort.Pour(0, 2), colorsort.Pour(1, 0)}, render.Options{
		Colors: map[string]color.RGBA{"sea": {G: 0x80, B: 0xc0, A: 0xff}},
		Rows:   []int{2, 2},
	})
	if err != nil {
		log.Fatal(err)
	}
	size, err := png.DecodeConfig(bytes.NewReader(file))
	fmt.Println(size.Width, err)
	// Output: 1080 <nil>
}

func ExampleAnimation() {
	level, err := sokoban.Parse("######\n#@$-.#\n######")
	if err != nil {
		log.Fatal(err)
	}
	file, err := render.Animation(level, []solver.Move{"R", "R"}, render.Options{})
	if err != nil {
		log.Fatal(err)
	}
	film, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(film.Image), "frames")
	// Output: 7 frames
}

func ExampleDraft() {
	// Three reds and one blue: one of the reds must be a mistake.
	file, err := render.Draft(colorsort.Draft{
		Height:   2,
		Tubes:    []colorsort.Tube{{Colors: []string{"red", "blue"}}, {Colors: []string{"red", "red"}}, {}},
		Suspects: []colorsort.Cell{{Tube: 1, Level: 0}, {Tube: 1, Level: 1}},
	}, render.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(file[1:4]))
	// Output: PNG
}
