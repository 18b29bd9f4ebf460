package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/unstuck/unstuck/config"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/solver"
)

type solveCmd struct {
	Files  []string      `arg:"" optional:"" name:"file" help:"Puzzles as text, level collections or screenshots. Without one, or for -, standard input."`
	Fast   bool          `short:"f" help:"Take the first good solution, which may not be the shortest."`
	Budget time.Duration `placeholder:"TIME" help:"Time for each puzzle, such as 2s (default: no limit)."`
	memoryFlag
	inputFlags
	JSON  bool   `name:"json" help:"Print one line of JSON for each puzzle."`
	PNG   string `name:"png" placeholder:"FILE" help:"Draw the steps."`
	GIF   string `name:"gif" placeholder:"FILE" help:"Animate the steps."`
	Trace bool   `help:"First print each state, the moves made and a lower bound on those left."`
}

type memoryFlag struct {
	Memory config.Size `env:"UNSTUCK_MEMORY" default:"256MiB" help:"Memory for one search."`
}

func (f memoryFlag) check() error {
	if f.Memory < 1<<20 {
		return errors.New("--memory (UNSTUCK_MEMORY) must be at least 1MiB")
	}
	return nil
}

// options gives a search every core. It also makes the collector free outgrown
// tables before the process passes the cap by much.
func (f memoryFlag) options(budget time.Duration) solver.Options {
	const headroom = 64 << 20
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(f.Memory) + headroom)
	}
	return solver.Options{Budget: budget, Memory: int64(f.Memory), Borrow: solver.Threads(runtime.GOMAXPROCS(0))}
}

func checkBudget(budget time.Duration) error {
	if budget < 0 {
		return errors.New("--budget must not be negative")
	}
	return nil
}

func (c *solveCmd) Validate() error {
	return errors.Join(checkBudget(c.Budget), c.check(), keepInputs(c.Files, c.PNG, c.GIF))
}

// A batch is one run of the solve command.
type batch struct {
	*solveCmd
	con  *console
	out  *bufio.Writer
	opts solver.Options
	// several is set when there is more than one puzzle.
	several bool
	// number counts the puzzles so far, the invalid ones too.
	number      int
	interrupted bool
}

func (c *solveCmd) Run(ctx context.Context, con *console) error {
	files := c.Files
	if len(files) == 0 {
		files = []string{stdinName}
		if isTerminal(con.in) {
			con.say("Type or paste a puzzle, then end the input (Ctrl-D; on Windows, Ctrl-Z and Enter).")
		}
	}
	b := batch{solveCmd: c, con: con, out: bufio.NewWriter(con.out), opts: c.options(c.Budget)}
	b.opts.Fast = c.Fast
	status := exitOK
	for f, path := range files {
		sources := c.sources(con, path)
		b.several = len(files) > 1 || len(sources) > 1
		for i, s := range sources {
			b.number++
			status = status.worse(b.solveOne(ctx, s))
			if err := b.out.Flush(); err != nil {
				return err
			}
			if b.interrupted && (f+1 < len(files) || i+1 < len(sources)) {
				con.say("Interrupted: the remaining puzzles were not tried.")
				return status.worse(exitGaveUp)
			}
		}
	}
	return status
}

func (b *batch) solveOne(ctx context.Context, s source) exitStatus {
	t, err := b.read(ctx, s)
	if err != nil {
		b.con.fail(s.name, err)
		if b.JSON {
			writeJSON(b.out, invalidRecord{Kind: string(b.Kind), Status: "invalid", Error: err.Error()})
		}
		return exitInvalid
	}
	b.tell(s, t.notes, true)

	res, took, err := b.search(ctx, t.puzzle)
	if err != nil {
		b.con.fail(s.name, err)
	}
	if b.Trace {
		b.trace(t.puzzle, res)
	}
	if b.JSON {
		writeJSON(b.out, recordOf(t.puzzle, res, took))
	} else {
		writeVerdict(b.out, t.puzzle, res)
		_ = b.out.Flush() // the caller's Flush reports a failure
		b.tell(s, b.remarks(t.puzzle, res, took), false)
	}

	if err := b.draw(t, res); err != nil {
		b.con.fail(s.name, err)
		return exitInvalid
	}
	if res.Status == solver.GaveUp {
		return exitGaveUp
	}
	return exitOK
}

// tell writes notes on a puzzle to standard error. Among several puzzles, the first
// notes come under the puzzle's name, since standard output has no place for it. With
// JSON, whose lines are easy to match, a name without notes is left out.
func (b *batch) tell(s source, notes []string, first bool) {
	if first && b.several && (!b.JSON || len(notes) > 0) {
		if s.name == "" {
			s.name = "standard input"
		}
		b.con.say("%s:", s.name)
	}
	for _, note := range notes {
		b.con.say("%s", note)
	}
}

// search catches Ctrl-C only while it runs, when there may be a best solution
// to print. At any other time the signal ends the program as usual.
func (b *batch) search(ctx context.Context, p solver.Puzzle) (solver.Result, time.Duration, error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	opts := b.opts
	if takesEscapes(b.con.err) {
		m := startMeter(b.con.err)
		defer m.stop()
		opts.Progress = m.update
	}
	start := time.Now()
	res, err := solver.Solve(ctx, p, opts)
	took := time.Since(start)
	b.interrupted = ctx.Err() != nil
	return res, took, err
}

// trace prints a line for each state of a solution: the state, the moves made
// and a lower bound on those left.
func (b *batch) trace(p solver.Puzzle, res solver.Result) {
	made := 0
	state := func(p solver.Puzzle) (string, int) {
		return oneLine(p), max(res.LowerBound-made, 0)
	}
	if own := all.Of(p).Terminal.Trace; own != nil {
		var legend string
		if state, legend = own(p); legend != "" {
			b.con.say("%s", legend)
		}
	}
	for ; ; made++ {
		if line, left := state(p); b.JSON {
			b.con.say("%s %2d %2d", line, made, left)
		} else {
			fmt.Fprintf(b.out, "%s %2d %2d\n", line, made, left)
		}
		if made == len(res.Moves) {
			return
		}
		p = after(p, res.Moves[made])
	}
}

// remarks says what the fixed form of standard output has no place for.
func (b *batch) remarks(p solver.Puzzle, res solver.Result, took time.Duration) []string {
	remarks := remarksOn(p, res)
	switch {
	case res.Status != solver.GaveUp, len(remarks) > 0: // the kit may know better why
	case b.interrupted:
		remarks = append(remarks, "Interrupted before there was an answer.")
	case b.Budget > 0 && took >= b.Budget:
		remarks = append(remarks, fmt.Sprintf("No answer in %s, which proves nothing: try a larger --budget.", b.Budget))
	default:
		remarks = append(remarks, fmt.Sprintf("No answer within %s, which proves nothing: try a larger --memory.", b.Memory))
	}
	return remarks
}
