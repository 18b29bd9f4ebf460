package queue

import (
	"cmp"
	"slices"
	"time"
)

const (
	// LightLoad is the most messages that a party has waiting in ordinary use,
	// as after a few quick taps. With more, it is backlogged.
	LightLoad = 4
	// maxPassedOver is how often in a row light parties go before a backlogged
	// one, which would otherwise starve while they keep coming.
	maxPassedOver = 3
)

// A ticket is a message in hand.
type ticket struct {
	number  uint64
	stored  time.Time
	subject string
	sender  *sender
	party   *party
	// data is nil if the message has to be read again when its turn comes.
	data []byte
	// ackTo is the subject that takes acknowledgements of the latest delivery.
	ackTo string
	// renewed is when the server last heard that the message is in hand.
	renewed time.Time
	// prepared, if not nil, is closed when Consumer.Meanwhile has returned.
	prepared chan struct{}
}

// A sender has the messages of one [Address.Sender], oldest first. They are
// handled one at a time.
type sender struct {
	name    string
	tickets []*ticket
	// served is set once one of them has been started.
	served bool
	// delays counts the turns in a row that finished nothing.
	delays int
}

// A party is those who share one turn, as the members of a group do.
type party struct {
	name string
	held int
	// ready are the senders that could start a message of this party's now.
	ready []*sender
}

func (p *party) backlogged() bool { return p.held > LightLoad }

// turns decides which message is next. Parties take turns, light ones before
// backlogged ones, and so do the senders within a party. If a group has sent
// a1 a2 a3 b1 b2 from two members, and then c1 comes from a private chat, the
// order is c1 a1 b1 a2 b2 a3. It is not safe for concurrent use.
type turns struct {
	senders map[string]*sender
	parties map[string]*party
	// Each party with a ready sender stands in one of these.
	light, backlogged []*party
	passedOver        int
	// newcomers counts the senders that have not been served.
	newcomers int
}

func newTurns() *turns { return &turns{senders: map[string]*sender{}, parties: map[string]*party{}} }

// add takes a ticket in, and reports whether its sender has others.
func (ts *turns) add(t *ticket, senderName, partyName string) (behind bool) {
	if ts.parties[partyName] == nil {
		ts.parties[partyName] = &party{name: partyName}
	}
	if ts.senders[senderName] == nil {
		ts.senders[senderName] = &sender{name: senderName}
		ts.newcomers++
	}
	s := ts.senders[senderName]
	t.sender, t.party = s, ts.parties[partyName]
	t.party.held++
	// A message that another process has handed back arrives after later ones.
	at, _ := slices.BinarySearchFunc(s.tickets, t.number, func(other *ticket, number uint64) int { return cmp.Compare(other.number, number) })
	if s.tickets = slices.Insert(s.tickets, at, t); len(s.tickets) > 1 {
		return true
	}
	ts.resume(s)
	return false
}

// next returns the ticket whose turn it is, or nil. Its sender has no further
// turn until resume is called.
func (ts *turns) next(lightOnly bool) *ticket {
	for len(ts.light) > 0 && ts.light[0].backlogged() {
		ts.backlogged = append(ts.backlogged, shift(&ts.light))
	}
	var p *party
	switch othersWait := len(ts.backlogged) > 0 && !lightOnly; {
	case othersWait && (len(ts.light) == 0 || ts.passedOver == maxPassedOver):
		p, ts.passedOver = shift(&ts.backlogged), 0
	case len(ts.light) == 0:
		return nil
	case othersWait:
		ts.passedOver++
		fallthrough
	default:
		p = shift(&ts.light)
	}
	s := shift(&p.ready)
	if len(p.ready) > 0 {
		ts.enqueue(p)
	}
	if !s.served {
		s.served = true
		ts.newcomers--
	}
	return s.tickets[0]
}

// remove gives up a ticket that next returned.
func (ts *turns) remove(t *ticket) {
	t.sender.tickets = slices.DeleteFunc(t.sender.tickets, func(other *ticket) bool { return other == t })
	t.party.held--
	if t.party.held == 0 {
		delete(ts.parties, t.party.name)
	}
}

// resume lets a sender have its next turn, if it has a ticket left.
func (ts *turns) resume(s *sender) {
	if len(s.tickets) == 0 {
		delete(ts.senders, s.name)
		return
	}
	p := s.tickets[0].party
	if p.ready = append(p.ready, s); len(p.ready) == 1 {
		ts.enqueue(p)
	}
}

func (ts *turns) enqueue(p *party) {
	if p.backlogged() {
		ts.backlogged = append(ts.backlogged, p)
	} else {
		ts.light = append(ts.light, p)
	}
}

// rivals counts the messages that will be handled by the time that p's last one is,
// p's own included. Backlogged parties do not count against a light one, which goes
// before them.
func (ts *turns) rivals(p *party) (n int) {
	for _, other := range ts.parties {
		if p.backlogged() || !other.backlogged() {
			n += min(other.held, p.held)
		}
	}
	return n
}

// shift removes and returns the first item of a list.
func shift[T any](list *[]*T) *T {
	first := (*list)[0]
	(*list)[0], *list = nil, (*list)[1:]
	return first
}
