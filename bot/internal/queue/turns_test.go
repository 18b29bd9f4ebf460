package queue

import (
	"fmt"
	"strings"
	"testing"
)

// A waitingRoom drives turns with tickets such as "a1": sender a's first. Senders
// a and b are one party, and each other one is alone.
type waitingRoom struct {
	*turns
	added uint64
}

func (w *waitingRoom) arrive(names string) {
	for name := range strings.FieldsSeq(names) {
		w.added++
		w.add(&ticket{number: w.added, subject: name}, name[:1], strings.Replace(name[:1], "b", "a", 1))
	}
}

func (w *waitingRoom) serve(n int) string {
	var served []string
	for range n {
		t := w.next(false)
		w.remove(t)
		w.resume(t.sender)
		served = append(served, t.subject)
	}
	return strings.Join(served, " ")
}

func TestPartiesAndTheirSendersTakeTurns(t *testing.T) {
	for arrivals, want := range map[string]string{
		"a1 a2 a3 b1 b2 c1":                "c1 a1 b1 a2 b2 a3",
		"c1 c2 c3 d1 d2 e1":                "c1 d1 e1 c2 d2 c3",
		"c1 c2 c3 c4 c5 d1 e1 f1 g1 h1 i1": "d1 e1 f1 c1 g1 h1 i1 c2 c3 c4 c5",
	} {
		w := &waitingRoom{turns: newTurns()}
		w.arrive(arrivals)
		if got := w.serve(len(strings.Fields(want))); got != want {
			t.Errorf("%s were served as %s", arrivals, got)
		}
		if w.next(false) != nil || len(w.senders)+len(w.parties)+w.newcomers != 0 {
			t.Errorf("%s left %+v", arrivals, w.turns)
		}
	}
}

func TestTheReserveIsForLightParties(t *testing.T) {
	w := &waitingRoom{turns: newTurns()}
	for i := range 50 {
		w.arrive(fmt.Sprintf("a%d b%[1]d", i))
	}
	if got := w.next(true); got != nil {
		t.Errorf("%s got the reserve", got.subject)
	}
	w.arrive("c1")
	if got := w.next(true); got == nil || w.rivals(got.party) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestAMessageThatComesBackGoesFirst(t *testing.T) {
	w := &waitingRoom{turns: newTurns(), added: 5}
	w.arrive("c2 c3")
	w.added = 0
	w.arrive("c1")
	if got := w.serve(3); got != "c1 c2 c3" {
		t.Errorf("got %s", got)
	}
}
