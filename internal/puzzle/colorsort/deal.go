package colorsort

import (
	"context"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// mixed is the generator's word for [puzzle.AnyObstacles].
const mixed = "mixed"

func obstacleWords() []string {
	words := []string{puzzle.AnyObstacles}
	for _, name := range colorsort.Obstacles() {
		words = append(words, string(name))
	}
	return words
}

var obstacleNames = map[string]say.Text{
	puzzle.AnyObstacles: say.New("obstacle.obstacles"),
	"curtain":           say.New("obstacle.curtain"),
	"clay":              say.New("obstacle.clay"),
	"plaster":           say.New("obstacle.plaster"),
	"key":               say.New("obstacle.key"),
	"tag":               say.New("obstacle.tag"),
	"ice":               say.New("obstacle.ice"),
	"counter":           say.New("obstacle.counter"),
	"covered":           say.New("obstacle.covered"),
	"short":             say.New("obstacle.short"),
	"sizes":             say.New("obstacle.sizes"),
	"repeats":           say.New("obstacle.repeats"),
	"drain":             say.New("obstacle.drain"),
	mixed:               say.New("obstacle.mixed"),
}

func deal(ctx context.Context, order puzzle.Order) (solver.Puzzle, error) {
	var obstacles []colorsort.Obstacle
	for _, word := range order.Obstacles {
		if word == puzzle.AnyObstacles {
			word = mixed
		}
		obstacles = append(obstacles, colorsort.Obstacle(word))
	}
	var board *colorsort.Board
	var err error
	if order.Difficulty != "" {
		board, err = colorsort.GenerateGraded(ctx, order.Seed, order.Difficulty, obstacles...)
	} else {
		size := colorsort.Size{Colors: order.Colors, Empty: order.Empty, Height: order.Height}
		board, err = colorsort.GenerateWith(ctx, size, order.Seed, obstacles...)
	}
	if err != nil {
		return nil, err // and no Puzzle that holds a nil board
	}
	return board, nil
}
