// Package cli is the unstuck command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/say"
)

// root lists the commands. A command's Run method may take a context.Context
// and a *console, and handles whatever signals it cares about.
type root struct {
	Serve    serveCmd    `cmd:"" default:"withargs" help:"Run the bot on each platform that has a token; with none, the local chat page. This is the default."`
	Check    checkCmd    `cmd:"" help:"Say whether the settings of serve would work, and how to fix those that would not."`
	Worker   workerCmd   `cmd:"" help:"Solve and draw for the shared queue at NATS_URL."`
	Health   healthCmd   `cmd:"" help:"Check a running server or worker."`
	Solve    solveCmd    `cmd:"" help:"Solve the puzzle in each file, or on standard input."`
	Read     readCmd     `cmd:"" help:"Print the board in a screenshot."`
	Generate generateCmd `cmd:"" help:"Print a solvable puzzle."`
	Play     playCmd     `cmd:"" help:"Play a puzzle in the terminal."`

	Version kong.VersionFlag `help:"Print the version."`
}

// An exitStatus is an error that has been reported already.
type exitStatus int

const (
	exitOK      exitStatus = 0
	exitInvalid exitStatus = 1
	exitUsage   exitStatus = 2
	exitGaveUp  exitStatus = 3
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// worse returns the status that counts when there are several puzzles.
func (s exitStatus) worse(other exitStatus) exitStatus {
	if s == exitInvalid || other == exitOK {
		return s
	}
	return other
}

// Main runs the command in os.Args and returns its exit status.
func Main() int {
	con := newConsole()
	parser := kong.Must(&root{},
		kong.Name("unstuck"),
		kong.Description("Solves puzzles, as a chat bot and on the command line: "+listKits(func(k *puzzle.Kit) string { return k.Title }, say.All)+"."),
		helpVars(),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.BindTo(context.Background(), (*context.Context)(nil)),
		kong.Bind(con),
	)
	forgetEmptySettings(parser.Model)
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		con.fail("", err)
		con.say("Run 'unstuck --help' for the commands, and 'unstuck COMMAND --help' for their flags.")
		return int(exitUsage)
	}
	err = command.Run()
	if status, reported := errors.AsType[exitStatus](err); reported || err == nil {
		return int(status)
	}
	con.fail("", err)
	return int(exitInvalid)
}

func helpVars() kong.Vars {
	return kong.Vars{
		"version":   "unstuck " + version(),
		"kinds":     listKits(func(k *puzzle.Kit) string { return k.Name }, say.Any),
		"obstacles": strings.Join(all.Obstacles(), ", "),
		"default":   all.Default().Name,
	}
}

// listKits lists every kit, by the name given.
func listKits(name func(*puzzle.Kit) string, list func(...say.Text) say.Text) string {
	var names []say.Text
	for _, kit := range all.Kits() {
		names = append(names, say.Verbatim(name(kit)))
	}
	return list(names...).String()
}

// forgetEmptySettings makes an empty variable count as unset, since that is how
// compose files and CI systems pass one on that has no value.
func forgetEmptySettings(app *kong.Application) {
	for _, command := range app.Children {
		for _, flag := range command.Flags {
			for _, name := range flag.Envs {
				if os.Getenv(name) == "" {
					_ = os.Unsetenv(name) // the name is valid
				}
			}
		}
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
