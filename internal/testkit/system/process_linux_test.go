package system

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/unstuck/unstuck/internal/cli"
	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// The test binary stands in for the programs that the tests start.
func TestMain(m *testing.M) {
	if limit, err := strconv.ParseUint(os.Getenv("FILE_SIZE_LIMIT"), 10, 64); err == nil {
		must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: limit}))
	}
	switch os.Getenv("ROLE") {
	case "unstuck":
		os.Exit(cli.Main())
	case "nats":
		s := must(server.NewServer(must(server.ProcessConfigFile(os.Args[1]))))
		s.ConfigureLogger()
		s.Start()
		s.WaitForShutdown()
	default:
		m.Run()
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A process is a child that ends with the test.
type process struct {
	tb     testing.TB
	cmd    *exec.Cmd
	output string // the file that has both of its streams
	exited chan struct{}
}

func start(tb testing.TB, program string, env []string, args ...string) *process {
	tb.Helper()
	p := &process{tb: tb, cmd: exec.Command(program, args...), output: filepath.Join(tb.TempDir(), "output"), exited: make(chan struct{})}
	out := must(os.Create(p.output))
	defer out.Close()
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = append([]string{"GORACE=halt_on_error=1 atexit_sleep_ms=0"}, env...), out, out
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := p.cmd.Start(); err != nil {
		tb.Fatal(err)
	}
	go func() {
		_ = p.cmd.Wait() // tests read ProcessState
		close(p.exited)
	}()
	tb.Cleanup(func() {
		p.kill()
		if log := p.log(); tb.Failed() || strings.Contains(log, "DATA RACE") {
			tb.Errorf("%q said:\n%s", args, log[max(0, len(log)-6000):])
		}
	})
	return p
}

func (p *process) log() string { return string(must(os.ReadFile(p.output))) }

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended already
	<-p.exited
}

// wait returns the exit status.
func (p *process) wait() int {
	p.tb.Helper()
	select {
	case <-p.exited:
	case <-time.After(time.Minute):
		p.tb.Fatal("the process did not end")
	}
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) terminate() {
	p.tb.Helper()
	begin := time.Now()
	must(0, p.cmd.Process.Signal(syscall.SIGTERM))
	if status := p.wait(); status != 0 || time.Since(begin) > 10*time.Second {
		p.tb.Errorf("after SIGTERM it ended with status %d in %s", status, time.Since(begin))
	}
}

// failsWith checks that the process ends by itself, with a message.
func (p *process) failsWith(words ...string) {
	p.tb.Helper()
	status := p.wait()
	for _, word := range words {
		if status != 1 || !strings.Contains(p.log(), word) {
			p.tb.Errorf("want status 1 and %q, got status %d", word, status)
		}
	}
}

func (p *process) url() (url string) {
	p.tb.Helper()
	pattern := regexp.MustCompile(`msg=listening url=(\S+) `)
	eventually(p.tb, "the address", func() bool {
		match := pattern.FindStringSubmatch(p.log())
		if match != nil {
			url = match[1]
		}
		return match != nil
	})
	return url
}

func (p *process) get(path string) (status int, body string) {
	p.tb.Helper()
	resp, err := http.Get(p.url() + path)
	if err != nil {
		p.tb.Fatal(err)
	}
	defer resp.Body.Close()
	return resp.StatusCode, string(must(io.ReadAll(resp.Body)))
}

// metric adds up the series whose names start with prefix.
func (p *process) metric(prefix string) (sum float64) {
	p.tb.Helper()
	_, body := p.get("/metrics")
	for line := range strings.Lines(body) {
		if fields := strings.Fields(line); strings.HasPrefix(line, prefix) {
			sum += must(strconv.ParseFloat(fields[len(fields)-1], 64))
		}
	}
	return sum
}

func (p *process) awaitSlowSearches(n int) {
	p.tb.Helper()
	eventually(p.tb, "long searches", func() bool { return p.metric(`unstuck_queue_wait_seconds_count{queue="slow"}`) >= float64(n) })
}

func (p *process) awaitIdle() {
	p.tb.Helper()
	eventually(p.tb, "empty queues", func() bool {
		_, body := p.get("/metrics")
		return len(regexp.MustCompile(`unstuck_queue_depth\{.*\} 0\n`).FindAllString(body, -1)) == 4
	})
}

func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(40 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s", what)
		}
	}
}

// A site is the settings that one installation's processes share.
type site struct {
	tb      testing.TB
	program string
	dir     string
	env     []string
}

func newSite(tb testing.TB, env ...string) *site {
	dir := tb.TempDir()
	return &site{tb: tb, program: os.Args[0], dir: dir, env: append([]string{
		"ROLE=unstuck", "UNSTUCK_DATA_DIR=" + dir, "UNSTUCK_LISTEN=127.0.0.1:0", "UNSTUCK_PACING=false"}, env...)}
}

// on connects the site to a fake, under the prefix of its settings.
func (s *site) on(prefix string, service fake.Service) *site {
	s.env = append(s.env, prefix+"_TOKEN="+service.Token(), prefix+"_API_URL="+service.URL())
	return s
}

func (s *site) run(args ...string) *process {
	s.tb.Helper()
	return start(s.tb, s.program, s.env, args...)
}

// board deals a colour-sort level, a different one for each seed.
func board(seed, colors, height, empty int) string {
	cells := rand.New(rand.NewPCG(uint64(seed), 1)).Perm(colors * height)
	var b strings.Builder
	for i, cell := range cells {
		end := " "
		if (i+1)%height == 0 {
			end = "\n"
		}
		fmt.Fprint(&b, "c", cell/height, end)
	}
	return b.String() + strings.Repeat("*\n", empty)
}

// easyBoard always has a solution, and a small picture.
func easyBoard(seed int) string { return board(seed, 3, 4, 3) }

// hardBoard is large and has few spare tubes, so its search uses the whole budget.
func hardBoard(seed int) string { return board(seed, 30, 8, 3) }

// verdicts counts the answers to puzzles that a person has had.
func verdicts(p fake.Person) (n int) {
	for _, m := range p.Replies() {
		for _, words := range []string{"Shortest solution", "Found a solution", "No solution", "I gave up"} {
			if strings.HasPrefix(m.Text, words) {
				n++
			}
		}
	}
	return n
}

func awaitVerdicts(p fake.Person, n int) {
	p.Await(fmt.Sprint(n, " verdicts"), func() bool { return verdicts(p) >= n })
}
