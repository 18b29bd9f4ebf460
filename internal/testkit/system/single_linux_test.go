package system

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/unstuck/unstuck/internal/testkit/fake"
	"github.com/unstuck/unstuck/internal/testkit/fake/fakediscord"
	"github.com/unstuck/unstuck/internal/testkit/fake/faketelegram"
)

func onTelegram(t *testing.T, env ...string) (*site, *faketelegram.Server) {
	t.Parallel()
	telegram := faketelegram.New(t, fake.Options{Lean: true})
	return newSite(t, env...).on("TELEGRAM", telegram), telegram
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts many processes")
	}
}

func TestWithNoTokenItServesThePage(t *testing.T) {
	t.Parallel()
	p := newSite(t).run()
	eventually(t, "the printed address", func() bool { return strings.Contains(p.log(), "Open "+p.url()+" ") })
	if status, body := p.get("/"); status != http.StatusOK || !strings.Contains(body, "<title>") {
		t.Errorf("got %d %s", status, body)
	}
	probe := newSite(t, "UNSTUCK_LISTEN="+strings.TrimPrefix(p.url(), "http://"))
	if probe.run("health").wait() != 0 || probe.run("health", "--ready").wait() != 0 {
		t.Error("the health check fails")
	}
	probe.run().failsWith("UNSTUCK_LISTEN")
	p.terminate()
	probe.run("health").failsWith("nothing answers")
}

func TestThePageIsServedOnlyWhenAskedFor(t *testing.T) {
	s, _ := onTelegram(t)
	everywhere := newSite(t, "UNSTUCK_LISTEN=:0")
	for name, c := range map[string]struct {
		*site
		args []string
		want int
	}{
		"beside a bot":          {s, nil, http.StatusNotFound},
		"asked beside a bot":    {s, []string{"--web"}, http.StatusOK},
		"on a public address":   {everywhere, []string{"serve"}, http.StatusNotFound},
		"asked on a public one": {everywhere, []string{"serve", "--web"}, http.StatusOK},
	} {
		p := c.run(c.args...)
		if status, _ := p.get("/"); status != c.want {
			t.Errorf("%s: got %d", name, status)
		}
		p.terminate()
	}
}

func TestTokensAreNeverPrinted(t *testing.T) {
	s, telegram := onTelegram(t, "UNSTUCK_LOG_LEVEL=debug")
	discord := fakediscord.New(t, fake.Options{Lean: true})
	s.on("DISCORD", discord)
	for setting, token := range map[string]string{"TELEGRAM_TOKEN": "1:wrong-secret", "DISCORD_TOKEN": "wrong.secret"} {
		p := start(t, s.program, append(s.env[:len(s.env):len(s.env)], setting+"="+token))
		if p.failsWith("check " + setting); strings.Contains(p.log(), "secret") {
			t.Error("the rejected token is printed")
		}
	}
	p := s.run("serve", "--help")
	if p.wait() != 0 || strings.Contains(p.log(), telegram.Token()) || strings.Contains(p.log(), discord.Token()) {
		t.Error("the help fails or has a token")
	}
}

func TestPlatformFaultsDelayButDoNotLose(t *testing.T) {
	s, telegram := onTelegram(t, "UNSTUCK_LOG_LEVEL=debug")
	discord := fakediscord.New(t, fake.Options{Lean: true})
	telegram.Inject(fake.Fault{Kind: fake.ErrorPage, Call: "getMe", Times: 2})
	p := s.on("DISCORD", discord).run()
	discord.AwaitSession()
	var people []fake.Person
	for _, service := range []fake.Service{telegram, discord} {
		limited, blocked, plain := fake.Sit(t, service.Private("limited")), service.Private("blocked"), fake.Sit(t, service.Private("plain"))
		service.Inject(fake.Fault{Kind: fake.RateLimit, Chat: limited, Wait: time.Hour})
		service.Block(blocked)
		service.DenyFiles(plain)
		for _, seat := range []fake.Seat{limited, blocked, plain} {
			seat.Send(fake.Input{Text: easyBoard(0)})
		}
		people = append(people, plain)
		for _, kind := range []fake.FaultKind{fake.RateLimit, fake.ServerError, fake.ErrorPage, fake.DropConnection} {
			person := fake.Sit(t, service.Private(fmt.Sprint("unlucky", kind)))
			service.Inject(fake.Fault{Kind: kind, Chat: person, Times: 2, Wait: time.Second})
			person.Say(strings.ReplaceAll(easyBoard(0), "c0", "vermilion"))
			people = append(people, person)
		}
	}
	for _, person := range people {
		awaitVerdicts(person, 1)
	}
	eventually(t, "only the limited replies to be left", func() bool { return p.metric("unstuck_queue_depth") == 2 })
	p.terminate()
	for _, secret := range []string{telegram.Token(), discord.Token(), "vermilion"} {
		if strings.Contains(p.log(), secret) {
			t.Errorf("the log has %q", secret)
		}
	}
}

func TestKillsAtAnyMomentLoseNothing(t *testing.T) {
	skipIfShort(t)
	s, telegram := onTelegram(t)
	const kills, each = 6, 8
	var people []fake.Person
	for round := range kills {
		p := s.run()
		for _, person := range people {
			awaitVerdicts(person, 1)
		}
		p.awaitIdle()
		for i := range each {
			person := fake.Sit(t, telegram.Private(fmt.Sprint("person", round, i)))
			if text := easyBoard(round*each + i); i%2 == 0 {
				person.Say(text)
			} else {
				person.Upload(fake.File{Name: "level.txt", Data: []byte(text)}, "")
			}
			people = append(people, person)
		}
		time.Sleep(rand.N(time.Duration(round+1) * 40 * time.Millisecond))
		p.kill()
	}
	p := s.run()
	for _, person := range people {
		awaitVerdicts(person, 1)
	}
	p.awaitIdle()
	for _, person := range people {
		// Only a kill between a send and its record may repeat that message.
		if verdicts(person) > 2 {
			t.Errorf("answered too often:\n%s", person.Transcript())
		}
	}
	if strings.Contains(p.log(), "damaged") {
		t.Error("sound files were called damaged")
	}
}

func TestALongSearchSurvivesStopsAndKills(t *testing.T) {
	skipIfShort(t)
	s, telegram := onTelegram(t)
	discord := fakediscord.New(t, fake.Options{Lean: true})
	p := s.on("DISCORD", discord).run("--budget=1h")
	discord.AwaitSession()
	ann, bob := fake.Sit(t, telegram.Private("ann")), fake.Sit(t, discord.Group("club", "bob"))
	ann.Say(hardBoard(1))
	bob.Command("solve", hardBoard(1))
	discord.AwaitAcknowledged()
	p.awaitSlowSearches(1)

	s.run().failsWith("already in use", s.dir)
	p.terminate()
	for range 2 {
		p = s.run("--budget=1h")
		p.awaitSlowSearches(1)
		p.kill()
	}
	discord.ExpireTokens()
	p = s.run("--budget=300ms")
	awaitVerdicts(ann, 1)
	awaitVerdicts(bob, 1)
	if p.awaitIdle(); verdicts(ann) != 1 || verdicts(bob) != 1 {
		t.Errorf("got:\n%s\n%s", ann.Transcript(), bob.Transcript())
	}
}

func TestARunOfQuickDeathsBlamesNoRequest(t *testing.T) {
	skipIfShort(t)
	s, telegram := onTelegram(t)
	ann := fake.Sit(t, telegram.Private("ann"))
	ann.Say(hardBoard(1))
	// Each line is logged once the ledger has, or has not, counted a try.
	const putOff = `msg="a last try waits`
	for _, line := range []string{`msg=began .*lane=slow try=1`, `msg=began .*lane=slow try=2`, putOff, putOff} {
		p := s.run("--budget=1h", "--log-level=debug")
		eventually(t, line, func() bool { return regexp.MustCompile(line).MatchString(p.log()) })
		p.kill()
	}
	s.run("--budget=300ms")
	awaitVerdicts(ann, 1)
}

func TestAPowerLossCostsOnlyTheTornRecord(t *testing.T) {
	s, telegram := onTelegram(t)
	ann, bob := fake.Sit(t, telegram.Private("ann")), fake.Sit(t, telegram.Private("bob"))
	p := s.run()
	for i, person := range []fake.Person{ann, bob} {
		person.Say(easyBoard(i))
		awaitVerdicts(person, 1)
		p.awaitIdle()
	}
	p.kill()

	streams := filepath.Join(s.dir, "jetstream", "$G", "streams")
	block := filepath.Join(streams, "UNSTUCK_RECORDS", "msgs", "1.blk")
	torn := must(os.ReadFile(block))
	clear(torn[len(torn)-5:])
	must(0, os.WriteFile(block, torn, 0o600))
	zeros := filepath.Join(streams, "UNSTUCK_QUICK", "msgs", "99.blk")
	must(0, os.WriteFile(zeros, make([]byte, 4096), 0o600))

	p = s.run()
	ann.Tap("Step by step").AwaitMessage("the viewer", func(m fake.Message) bool { return strings.Contains(fmt.Sprint(m.Labels()), "Next") })
	copies := must(filepath.Glob(filepath.Join(s.dir, "damaged", "*", "jetstream", "*", "streams", "*", "msgs", "*")))
	if len(copies) != 2 || !bytes.Equal(must(os.ReadFile(copies[1])), torn) || !strings.Contains(p.log(), block) || !strings.Contains(p.log(), zeros) {
		t.Errorf("kept %q", copies)
	}
}

func TestAFailedWriteStopsTheProcessAndLosesNothing(t *testing.T) {
	s, telegram := onTelegram(t)
	var people []fake.Person
	for i := range 12 {
		people = append(people, fake.Sit(t, telegram.Private(fmt.Sprint("person", i))))
		people[i].Say(easyBoard(i))
	}
	start(t, s.program, append([]string{"FILE_SIZE_LIMIT=4000"}, s.env...), "--log-level=error").failsWith("is the disk full")
	s.run()
	for _, person := range people {
		awaitVerdicts(person, 1)
	}
}
