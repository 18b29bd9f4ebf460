// Unstuck solves colour-sort, Rush Hour, edge-matching and Sokoban puzzles, as a
// chat bot and on the command line. Run "unstuck --help" for its commands.
package main

import (
	"os"

	"github.com/unstuck/unstuck/internal/cli"
)

func main() { os.Exit(cli.Main()) }
