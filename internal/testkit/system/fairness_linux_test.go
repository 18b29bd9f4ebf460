package system

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// These benchmarks time a private chat beside one person, or many groups, who
// ask for all that they can. Run each with -benchtime 1x.

// sampleGap keeps the timed chats within the rate that all chats share.
const sampleGap = 300 * time.Millisecond

func compare(b *testing.B, idle, median, worst float64) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(idle, "idle-median-ms")
	b.ReportMetric(median/idle, "busy/idle-median")
	b.ReportMetric(worst, "busy-worst-ms")
}

// BenchmarkBesideFloodedGroups has 100 groups send all that their caps allow, with
// pacing on. Distinct levels keep the workers busy, and words that are no puzzle
// go straight through to the outbox.
func BenchmarkBesideFloodedGroups(b *testing.B) {
	const groups, members, each, samples = 100, 3, 20, 40
	program := build(b)
	for name, text := range map[string]func(int) string{"Levels": level, "Words": func(int) string { return "no puzzle here" }} {
		b.Run(name, func(b *testing.B) {
			s := newBench(b, program)
			s.env = append(s.env, "UNSTUCK_PACING=true")
			p := s.ready()
			idle, _ := s.replyTimes(samples, sampleGap)
			for i := range groups * members * each {
				group := fmt.Sprint("group", i%groups)
				fake.Sit(b, s.telegram.Group(group, fmt.Sprint(group, "-", i/groups%members))).Command("solve", text(1000+i))
			}
			// The platform hands over its events in order, so nobody's can pass these.
			for s.telegram.Unconfirmed() > 0 {
				time.Sleep(sampleGap)
			}
			median, worst := s.replyTimes(samples, sampleGap)
			compare(b, idle, median, worst)
			b.ReportMetric(p.metric(`unstuck_queue_depth{queue="quick"}`), "unanswered-then")
			b.ReportMetric(p.metric(`unstuck_queue_depth{queue="outbox"}`), "unsent-then")
			b.ReportMetric(p.memory("VmHWM"), "peak-MiB")
		})
	}
}

// BenchmarkBesideAHoarder has one person store more than the whole store holds, in
// boards with the longest names. Another's earlier solution must outlast that.
func BenchmarkBesideAHoarder(b *testing.B) {
	const boards = 300
	s := newBench(b, build(b))
	s.env = append(s.env, "UNSTUCK_STORE_SIZE=16MiB")
	s.ready()
	ann, mallory := fake.Sit(b, s.telegram.Private("ann")), fake.Sit(b, s.telegram.Private("mallory"))
	ann.Say(level(0))
	awaitVerdicts(ann, 1)
	var sent int
	for i := range boards {
		text := strings.ReplaceAll(board(i, 60, 12, 3), "c", strings.Repeat("<", 38))
		mallory.Upload(fake.File{Name: "level.txt", Data: []byte(text)}, "/play")
		mallory.Await("the game", func() bool { return len(mallory.Replies()) > i })
		sent += len(text)
	}
	mallory.AwaitText("0 moves so far")
	ann.Tap("Step by step").AwaitText("Steps 1")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(sent)/(8<<20), "sent/room")
}

// BenchmarkBesideAnimations taps 18 times for the animation of the largest board.
func BenchmarkBesideAnimations(b *testing.B) {
	const taps, samples = 18, 40
	s := newBench(b, build(b))
	s.ready()
	idle, _ := s.replyTimes(samples, sampleGap)
	mallory := fake.Sit(b, s.telegram.Private("mallory"))
	mallory.Command("fast", string(must(os.ReadFile("testdata/ball-64b.txt"))))
	solution := mallory.AwaitMessage("the solution", func(m fake.Message) bool { _, ok := m.Button("Animation"); return ok })
	for range taps {
		mallory.TapOn(solution, "Animation")
	}
	median, worst := s.replyTimes(samples, sampleGap)
	compare(b, idle, median, worst)
}

// BenchmarkIn512MiB gives the bot the settings of a container of that size. It
// sends the costliest pictures that are accepted, two that are refused, one
// person's 16 files of the largest size, and boards that use their whole budget.
func BenchmarkIn512MiB(b *testing.B) {
	const samples = 40
	s := newBench(b, build(b))
	s.env = append(s.env, "GOMEMLIMIT=460MiB")
	p := s.ready()
	idle, _ := s.replyTimes(samples, sampleGap)
	var people []fake.Person
	send := func(name string, file []byte) fake.Person {
		person := fake.Sit(b, s.telegram.Private(name))
		person.Upload(fake.File{Name: "picture.png", Data: file}, "")
		people = append(people, person)
		return person
	}
	var slowestRefusal time.Duration
	for _, name := range []string{"scans-20000.jpg", "25mp-progressive-cmyk.jpg"} {
		begin := time.Now()
		send(name, must(os.ReadFile("../../vision/testdata/"+name))).AwaitText("can't read")
		slowestRefusal = max(slowestRefusal, time.Since(begin))
	}
	var deep bytes.Buffer // 8 bytes a pixel
	must(0, png.Encode(&deep, image.NewNRGBA64(image.Rect(0, 0, 4800, 4800))))
	padded := append(bytes.Clone(deep.Bytes()), make([]byte, 19<<20)...)
	for i := range 4 {
		expert := fake.Sit(b, s.telegram.Private(fmt.Sprint("expert", i)))
		expert.Say(board(i, 60, 12, 3))
		people = append(people, expert)
		send(fmt.Sprint("photographer", i), padded)
	}
	for range 16 {
		send("hoarder", padded)
	}
	median, worst := s.replyTimes(samples, sampleGap)
	for p.metric("unstuck_queue_depth") > 0 {
		time.Sleep(time.Second)
	}
	for _, person := range people {
		if got := person.Transcript(); len(person.Replies()) == 0 || strings.Contains(got, "went wrong") || strings.Contains(got, "no room") {
			b.Errorf("got %.1000s", got)
		}
	}
	compare(b, idle, median, worst)
	b.ReportMetric(1000*slowestRefusal.Seconds(), "refusal-ms")
	b.ReportMetric(p.memory("VmHWM"), "peak-MiB")
}
