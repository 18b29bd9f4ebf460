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
	// backlog is how many messages may wait to be stored before the gateway,
	// and the interactions on it, must wait too.
	backlog = 4096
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

	in := &intake{adapter: a, inbox: inbox, ctx: lasting, messages: make(chan queuedMessage, backlog)}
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
		// Once one message has waited in vain, those behind it need not each wait again.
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
	apology := in.languages.Match(ev.Origin.Language).Say(say.New("platform.not_stored"))
	if _, err := in.Send(in.ctx, platform.Plain(ev.Origin, apology)); err != nil {
		in.log.Warn("the sender of a lost message could not be told", "error", err)
	}
	return false
}

// storeInteraction stores an interaction, and returns how to acknowledge it.
// Replies to it wait until that is done.
func (in *intake) storeInteraction(ev message.Event, r route, state *answer, t ticket) response {
	language := in.languages.Match(ev.Origin.Language)
	ack, err := in.receiveInTime(ev, t)
	switch {
	case err != nil:
		in.log.Error("an interaction could not be stored", "error", err)
		state.filled = true
		if r.Press {
			// The token's own message is now the apology, not the pressed one.
			state.displaced = true
			in.handles.Put(ev.Origin.Message, handle{})
		}
		return notice(language.Say(say.New("platform.not_stored")))
	case r.Press:
		return r.deferral(false)
	case ack == message.OpenForm && ev.Origin.Can.Form:
		return openForm(message.PuzzleForm, commandFormPrefix+ev.Command, "/"+ev.Command, language)
	case ack == message.Public || ack == message.Whispered:
		state.whispered = ack == message.Whispered
		return r.deferral(state.whispered)
	}
	// No reply will come, and a deferral would show "thinking" for 15 minutes.
	state.filled = true
	return notice(language.Say(say.New("platform.not_taken")))
}

// receiveInTime gives up on the inbox while there is still time to say so.
func (in *intake) receiveInTime(ev message.Event, t ticket) (message.Ack, error) {
	ctx, cancel := context.WithTimeout(in.ctx, in.timing.store)
	defer cancel()
	type receipt struct {
		ack message.Ack
		err error
	}
	done := make(chan receipt, 1)
	go func() {
		defer t.finish()
		if t.await(in.ctx); t.before != nil && ctx.Err() != nil {
			return // Its time ran out behind the person's earlier events.
		}
		ack, err := in.receive(ctx, ev)
		done <- receipt{ack, err}
	}()
	select {
	case r := <-done:
		return r.ack, r.err
	case <-ctx.Done():
		return message.Ignore, ctx.Err()
	}
}
