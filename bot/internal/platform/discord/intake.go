package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/pause"
	"github.com/unstuck/unstuck/internal/say"
)

const (
	// maxQueued is how many messages may wait to be stored before the gateway,
	// and the interactions on it, must wait too.
	maxQueued = 4096
	// storeAttempts is how often a message is offered to a failing inbox.
	storeAttempts = 8
	// grace is how long the events in hand get once the bot is stopping.
	grace = 3 * time.Second
)

// An intake takes events from the gateway to the inbox. Each person's are stored
// in the order in which they came. An interaction has a deadline, so it does not
// wait for other people's.
type intake struct {
	*adapter
	inbox platform.Inbox
	// ctx outlasts Listen's by the grace: Discord will not send an event again.
	ctx      context.Context
	messages chan queuedMessage
	order    order
	work     sync.WaitGroup
}

type queuedMessage struct {
	*apiMessage
	edited bool
	ticket ticket
}

func (a *adapter) Listen(ctx context.Context, inbox platform.Inbox) error {
	defer a.transport.CloseIdleConnections()
	defer platform.Register(ctx, a.log, a.timing.register, a.register)()
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()

	in := &intake{adapter: a, inbox: inbox, ctx: lasting, messages: make(chan queuedMessage, maxQueued)}
	in.work.Go(in.storeMessages)
	listening, stop := context.WithCancel(ctx)
	context.AfterFunc(listening, func() {
		pause.For(lasting, grace)
		cancel()
	})
	err := a.listenToGateway(listening, in.dispatch)
	stop()
	close(in.messages)
	in.work.Wait()
	return err
}

// dispatch runs on the goroutine of the event's shard.
func (in *intake) dispatch(f frame) {
	defer in.survive()
	switch f.Type {
	case "MESSAGE_CREATE", "MESSAGE_UPDATE":
		m := queuedMessage{apiMessage: new(apiMessage), edited: f.Type == "MESSAGE_UPDATE"}
		if in.decode(f, m.apiMessage) && m.spoken(m.edited) {
			in.queueMessage(m)
		}
	case "INTERACTION_CREATE":
		var i interaction
		if in.decode(f, &i) {
			in.startInteraction(&i)
		}
	}
}

func (in *intake) decode(f frame, into any) bool {
	err := json.Unmarshal(f.Data, into)
	if err != nil {
		in.log.Warn("skipped an event that cannot be read", "type", f.Type, "error", err)
	}
	return err == nil
}

// queueMessage drops a server's chatter at once. Whether a role is the bot's
// may take a request to find out, so that waits for the message's turn.
func (in *intake) queueMessage(m queuedMessage) {
	if _, forBot := in.said(m.apiMessage, m.edited, ""); forBot || len(m.Roles) > 0 {
		m.ticket = in.order.join(m.Channel, m.Author.ID)
		in.messages <- m
	}
}

func (in *intake) startInteraction(i *interaction) {
	ev, r, ok := in.interacted(i, time.Now())
	if !ok {
		return
	}
	state := &answer{acknowledged: make(chan struct{}), known: true}
	if _, first := in.answers.Add(r.ID, state); !first {
		return // A resumed gateway may repeat itself.
	}
	respond := func(choose func() response) {
		in.work.Go(func() {
			defer in.survive()
			defer close(state.acknowledged)
			if err := in.acknowledge(in.ctx, r, choose()); err != nil {
				in.log.Warn("an interaction was not acknowledged", "error", err)
			}
		})
	}
	if form, opens := in.buttonForm(i); opens {
		respond(func() response { return form })
		return
	}
	if r.Press && ev.Origin.Message != "" {
		in.handles.Put(ev.Origin.Message, handle{r, original})
	}
	ticket := in.order.join(ev.Origin.Chat, ev.Origin.User)
	respond(func() response { return in.storeInteraction(ev, r, state, ticket) })
}

// survive confines a panic to one event.
func (in *intake) survive() {
	if recover() != nil {
		in.log.Error("skipped an event that caused a panic", "stack", string(debug.Stack()))
	}
}

// receive offers an event to the inbox, where a panic counts as a failure.
func (in *intake) receive(ctx context.Context, ev message.Event) (ack message.Ack, err error) {
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("the inbox panicked: %s", debug.Stack())
		}
	}()
	return in.inbox.Receive(ctx, ev)
}

func (in *intake) storeMessages() {
	attempts := storeAttempts
	for m := range in.messages {
		// After one message has failed all its attempts, each of the next gets only
		// one, until one is stored.
		if in.takeMessage(m, attempts) {
			attempts = storeAttempts
		} else {
			attempts = 1
		}
	}
}

// takeMessage reports false if the inbox failed.
func (in *intake) takeMessage(m queuedMessage, attempts int) bool {
	defer in.survive()
	defer m.ticket.finish()
	m.ticket.await(in.ctx)
	ev, forBot := in.said(m.apiMessage, m.edited, in.ownRole(in.ctx, m.apiMessage))
	return !forBot || in.edits.Idle(ev) || in.store(ev, attempts)
}

// store offers a message to the inbox, and tells its sender if that fails.
func (in *intake) store(ev message.Event, attempts int) bool {
	retry := in.timing.restore
	for {
		_, err := in.receive(in.ctx, ev)
		if err == nil {
			in.edits.Note(ev)
			return true
		}
		if attempts--; attempts == 0 || !retry.Wait(in.ctx, err) {
			in.log.Error("a message could not be stored", "error", err)
			break
		}
	}
	in.apologise(ev, say.New("platform.not_stored"))
	return false
}

// apologise tells the sender of an event why it gets no answer.
func (in *intake) apologise(ev message.Event, why say.Text) {
	m := platform.Plain(ev.Origin, in.languages.Match(ev.Origin.Language).Say(why))
	m.Private = ev.Origin.Can.Whisper
	if _, err := in.Send(in.ctx, m); err != nil {
		in.log.Warn("the sender of a lost event could not be told", "error", err)
	}
}

// A receipt is what became of an interaction in the inbox.
type receipt struct {
	ack message.Ack
	// whyNot is set if no reply will come, though the person waits for one.
	whyNot say.Text
}

// storeInteraction stores an interaction, and returns how to acknowledge it.
// Replies to it wait until that is done. Discord does not wait for a slow disk,
// so an acknowledgement that is due goes ahead, and any apology follows it.
func (in *intake) storeInteraction(ev message.Event, r route, state *answer, t ticket) response {
	got := receipt{ack: message.Triage(ev)}
	stored, late := make(chan receipt), make(chan struct{})
	in.work.Go(func() {
		defer in.survive()
		got := in.receiveInTurn(ev, t)
		select {
		case stored <- got:
			if !r.Press {
				return // A command's acknowledgement has room for the apology.
			}
		case <-late:
		}
		if !got.whyNot.IsZero() {
			in.apologise(ev, got.whyNot)
		}
	})
	select {
	case got = <-stored:
	case <-time.After(in.timing.store):
		close(late)
	}
	switch language := in.languages.Match(ev.Origin.Language); {
	case r.Press:
		return r.deferral(false)
	case !got.whyNot.IsZero(): // A deferral would show "thinking" for 15 minutes.
		state.filled = true
		return notice(language.Say(got.whyNot))
	case got.ack == message.OpenForm:
		return openForm(message.PuzzleForm, commandFormPrefix+ev.Command, "/"+ev.Command, language)
	}
	state.whispered = got.ack == message.Whispered
	return r.deferral(state.whispered)
}

// receiveInTurn offers an interaction to the inbox after its person's earlier events.
func (in *intake) receiveInTurn(ev message.Event, t ticket) receipt {
	defer t.finish()
	t.await(in.ctx)
	ack, err := in.receive(in.ctx, ev)
	switch {
	case err != nil:
		in.log.Error("an interaction could not be stored", "error", err)
		return receipt{whyNot: say.New("platform.not_stored")}
	case ack == message.Ignore && ev.Type != message.Pressed:
		return receipt{whyNot: say.New("platform.not_taken")}
	}
	return receipt{ack: ack}
}
