package system

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/unstuck/unstuck/internal/draw"
	"github.com/unstuck/unstuck/internal/puzzle/all"
	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/internal/testkit/fake/faketelegram"
	"github.com/unstuck/unstuck/solver"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// Each benchmark here is one experiment: run it with -benchtime 1x.

// settling is time enough for a bot to notice that it is idle.
const settling = 25 * time.Second

// level is a board of the size that games reach: 14 tubes of 4.
func level(seed int) string { return board(seed, 12, 4, 2) }

// build makes the real binary, whose memory the test binary's would overstate.
func build(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "unstuck")
	cmd := exec.Command("go", "build", "-o", program, "github.com/unstuck/unstuck")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return program
}

// A bench is an installation on a fake Telegram that reports each picture.
type bench struct {
	*site
	telegram *faketelegram.Server
	pictures chan struct{}
	// asked counts the people that replyTime has made up.
	asked int
}

func newBench(b *testing.B, program string) *bench {
	pictures := make(chan struct{}, 1<<16)
	telegram := faketelegram.New(b, fake.Options{Lean: true, OnReply: func(m fake.Message) {
		if len(m.Files) > 0 {
			pictures <- struct{}{}
		}
	}})
	s := newSite(b).on("TELEGRAM", telegram)
	s.program = program
	return &bench{site: s, telegram: telegram, pictures: pictures}
}

func (s *bench) ready() *process {
	polls := s.telegram.Calls("getUpdates")
	p := s.run()
	s.telegram.AwaitCalls("getUpdates", polls+1)
	return p
}

// replyTime returns the milliseconds from a new person's level to its picture.
func (s *bench) replyTime() float64 {
	s.asked++
	person := fake.Sit(s.tb, s.telegram.Private(fmt.Sprint("timed", s.asked)))
	begin := time.Now()
	person.Say(level(s.asked))
	person.AwaitMessage("the picture", func(m fake.Message) bool { return len(m.Files) > 0 })
	return 1000 * time.Since(begin).Seconds()
}

// replyTimes times levels one at a time, with a gap after each.
func (s *bench) replyTimes(samples int, gap time.Duration) (median, p99 float64) {
	var ms []float64
	for range samples {
		ms = append(ms, s.replyTime())
		time.Sleep(gap)
	}
	slices.Sort(ms)
	return ms[samples/2], ms[samples*99/100]
}

// memory reads a field of the kernel's account of the process, in MiB.
func (p *process) memory(field string) float64 {
	_, rest, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid)))), field+":")
	var kib float64
	must(fmt.Sscan(rest, &kib))
	return kib / 1024
}

// alone returns the levels a second that all cores solve and draw without a bot.
func alone(levels int) float64 {
	var boards []*colorsort.Board
	for i := range levels {
		boards = append(boards, must(colorsort.Parse(level(i))))
	}
	var next atomic.Int64
	var cores sync.WaitGroup
	begin := time.Now()
	for range runtime.GOMAXPROCS(0) {
		cores.Go(func() {
			for i := next.Add(1) - 1; i < int64(levels); i = next.Add(1) - 1 {
				res := must(solver.Solve(context.Background(), boards[i], solver.Options{}))
				_, _, err := draw.Overview(all.Of(boards[i]), boards[i], res, draw.Options{}) // the picture of a first reply
				must(0, err)
			}
		})
	}
	cores.Wait()
	return float64(levels) / time.Since(begin).Seconds()
}

// BenchmarkLoad sends distinct levels all at once, five from each chat.
func BenchmarkLoad(b *testing.B) {
	program := build(b)
	var firstPeak float64
	for _, levels := range []int{1_000, 10_000} {
		b.Run(fmt.Sprint(levels), func(b *testing.B) {
			const perChat, sample = 5, 500
			// A shared machine's speed drifts, so the baseline is taken on both sides.
			baselineBefore := alone(sample)
			s := newBench(b, program)
			p := s.ready()
			goroutines := p.metric("go_goroutines")
			var people []fake.Person
			for i := range levels / perChat {
				people = append(people, fake.Sit(b, s.telegram.Private(fmt.Sprint("person", i))))
			}
			begin := time.Now()
			for i := range levels {
				people[i%len(people)].Say(level(i))
			}
			for range levels {
				select {
				case <-s.pictures:
				case <-time.After(time.Minute):
					b.Fatal("replies have stopped")
				}
			}
			p.awaitIdle()
			rate := float64(levels) / time.Since(begin).Seconds()
			for _, person := range people {
				if verdicts(person) != perChat {
					b.Fatalf("lost or repeated:\n%s", person.Transcript())
				}
			}
			baseline := (baselineBefore + alone(sample)) / 2
			peak := p.memory("VmHWM")
			if firstPeak == 0 {
				firstPeak = peak
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(rate, "levels/s")
			b.ReportMetric(baseline, "alone-levels/s")
			b.ReportMetric(100*rate/baseline, "%-of-alone")
			b.ReportMetric(peak, "peak-MiB")
			b.ReportMetric(peak/firstPeak, "peak/first")
			b.ReportMetric(1000*p.metric("process_cpu_seconds_total")/float64(levels), "cpu-ms/level")
			time.Sleep(settling)
			b.ReportMetric(p.memory("VmRSS"), "afterwards-MiB")
			// Idle connections to the platform account for two goroutines each.
			b.ReportMetric(p.metric("go_goroutines")-goroutines, "goroutines-gained")
		})
	}
}

// BenchmarkIdleMemory reads the resident size of a connected bot.
func BenchmarkIdleMemory(b *testing.B) {
	p := newBench(b, build(b)).ready()
	time.Sleep(settling)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(p.memory("VmHWM"), "peak-MiB")
	b.ReportMetric(p.memory("VmRSS"), "MiB")
}

// BenchmarkBesideHardBoards times ordinary levels, one at a time, on an idle bot
// and then while every worker is on a board that uses its whole budget.
func BenchmarkBesideHardBoards(b *testing.B) {
	const samples = 300
	s := newBench(b, build(b))
	p := s.ready()
	idleMedian, idleP99 := s.replyTimes(samples, 0)

	// With two boards for each worker, the next is always waiting.
	done := make(chan struct{})
	var askers sync.WaitGroup
	var seed atomic.Int64
	for i := range 2 * runtime.GOMAXPROCS(0) {
		person := fake.Sit(b, s.telegram.Private(fmt.Sprint("expert", i)))
		askers.Go(func() {
			for asked := 0; ; {
				changed := person.Changed()
				if verdicts(person) == asked {
					person.Say(hardBoard(int(seed.Add(1))))
					asked++
				}
				select {
				case <-changed:
				case <-done:
					return
				}
			}
		})
	}
	p.awaitSlowSearches(runtime.GOMAXPROCS(0))
	busyMedian, busyP99 := s.replyTimes(samples, 0)
	close(done)
	askers.Wait()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(idleMedian, "idle-median-ms")
	b.ReportMetric(idleP99, "idle-p99-ms")
	b.ReportMetric(busyMedian, "busy-median-ms")
	b.ReportMetric(busyP99, "busy-p99-ms")
	b.ReportMetric(busyP99/idleP99, "busy/idle-p99")
	b.ReportMetric(p.memory("VmHWM"), "peak-MiB")
}

// BenchmarkRestart kills a bot that holds 20 hard boards and 200 levels, and
// times its successor to the last answer.
func BenchmarkRestart(b *testing.B) {
	s := newBench(b, build(b))
	p := s.ready()
	var people []fake.Person
	for i := range 220 {
		people = append(people, fake.Sit(b, s.telegram.Private(fmt.Sprint("person", i))))
		if i < 20 {
			people[i].Say(hardBoard(i))
		} else {
			people[i].Say(level(i))
		}
	}
	p.awaitSlowSearches(1)
	p.kill()
	begin := time.Now()
	s.run()
	for _, person := range people {
		awaitVerdicts(person, 1)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(time.Since(begin).Seconds(), "s")
}

// BenchmarkSolveMemory reads the peak of a two-second search of 63 tubes of 12.
func BenchmarkSolveMemory(b *testing.B) {
	program := build(b)
	var peak int64
	for _, empty := range []int{3, 6, 12} {
		cmd := exec.Command(program, "solve", "--budget=2s")
		cmd.Stdin = strings.NewReader(board(1, 63-empty, 12, empty))
		if out, _ := cmd.Output(); len(out) == 0 {
			b.Fatal("there is no verdict")
		}
		peak = max(peak, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(peak)/1024, "peak-MiB")
}
