package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/unstuck/unstuck/bot/internal/message"
	"github.com/unstuck/unstuck/bot/internal/platform"
	"github.com/unstuck/unstuck/internal/pause"
)

const (
	// backlog is how many messages may wait to be stored before the gateway,
	// and the interactions on it, must wait too.
	backlog = 4096
	// storeAttempts is how often a message is offered to a failing inbox.
	storeAttempts = 8
	// grace is how long the events in hand get once the bot is stopping.
	grace = 3 * time.Second

	notStored = "Sorry, I could not take that just now. Please send it again in a moment."
	notTaken  = "Please wait for your earlier answers, then try again."
)

// An intake takes events from the gateway to the inbox. Messages keep their
// order; interactions overtake them, since they have a deadline.
type intake struct {
	*adapter
	inbox platform.Inbox
	// ctx outlasts Listen's by the grace: Discord will not send an event again.
	ctx      context.Context
	messages chan *message.Event
	work     sync.WaitGroup

	mu     sync.RWMutex
	closed bool
}

func (a *adapter) Listen(ctx context.Context, inbox platform.Inbox) error {
	defer a.transport.CloseIdleConnections()
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	listening, stop := context.WithCancel(ctx)
	go func() {
		<-listening.Done()
		pause.For(lasting, grace)
		cancel()
	}()

	in := &intake{adapter: a, inbox: inbox, ctx: lasting, messages: make(chan *message.Event, backlog)}
	in.work.Go(in.storeMessages)
	err := a.supervise(listening, in.dispatch)
	stop()

	in.mu.Lock()
	in.closed = true
	close(in.messages)
	in.mu.Unlock()
	in.work.Wait()
	return err
}

// dispatch runs on the goroutine that reads the gateway.
func (in *intake) dispatch(e *discordgo.Event) {
	defer in.survive()
	in.mu.RLock()
	defer in.mu.RUnlock()
	if in.closed {
		return
	}
	switch e.Type {
	case "MESSAGE_CREATE", "MESSAGE_UPDATE":
		var m apiMessage
		if !in.decode(e, &m) {
			return
		}
		if ev, ok := in.said(&m, e.Type == "MESSAGE_UPDATE"); ok {
			in.messages <- &ev
		}
	case "INTERACTION_CREATE":
		var i interaction
		if !in.decode(e, &i) {
			return
		}
		if ev, r, ok := in.interacted(&i, time.Now()); ok {
			in.work.Go(func() { in.takeInteraction(ev, r) })
		}
	}
}

func (in *intake) decode(e *discordgo.Event, into any) bool {
	err := json.Unmarshal(e.RawData, into)
	if err != nil {
		in.log.Warn("skipped an event that cannot be read", "type", e.Type, "error", err)
	}
	return err == nil
}

// survive confines a panic to one event. The library recovers from none.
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
	for ev := range in.messages {
		// Once one message has waited in vain, those behind it need not each wait again.
		if in.edits.Idle(*ev) || in.store(*ev, attempts) {
			attempts = storeAttempts
		} else {
			attempts = 1
		}
	}
}

// store offers a message to the inbox, and tells its sender if that fails.
func (in *intake) store(ev message.Event, attempts int) bool {
	defer in.survive()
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
	apology := message.Reply{To: ev.Origin, Action: message.Post, Blocks: []message.Block{{Text: notStored}}}
	if _, err := in.Send(in.ctx, platform.Message{Reply: apology}); err != nil {
		in.log.Warn("the sender of a lost message could not be told", "error", err)
	}
	return false
}

// takeInteraction stores an interaction and then acknowledges it. Replies to it
// wait until that is done.
func (in *intake) takeInteraction(ev message.Event, r route) {
	defer in.survive()
	state := &answer{acknowledged: make(chan struct{}), known: true}
	if _, first := in.answers.Add(r.ID, state); !first {
		return // A resumed gateway may repeat itself.
	}
	defer close(state.acknowledged)
	if r.Press && ev.Origin.Message != "" {
		in.handles.Put(ev.Origin.Message, handle{r, original})
	}

	ack, err := in.receiveInTime(ev)
	var resp response
	switch {
	case err != nil:
		in.log.Error("an interaction could not be stored", "error", err)
		resp, state.filled = notice(notStored), true
		if r.Press {
			// The token's own message is now the apology, not the pressed one.
			state.displaced = true
			in.handles.Put(ev.Origin.Message, handle{})
		}
	case r.Press:
		resp = r.deferral(false)
	case ack == message.OpenForm && ev.Origin.Can.Form:
		resp = form(ev.Command)
	case ack == message.Public || ack == message.Whispered:
		state.whispered = ack == message.Whispered
		resp = r.deferral(state.whispered)
	default:
		// No reply will come, and a deferral would show "thinking" for 15 minutes.
		resp, state.filled = notice(notTaken), true
	}
	if err := in.acknowledge(in.ctx, r, resp); err != nil {
		in.log.Warn("an interaction was not acknowledged", "error", err)
	}
}

// receiveInTime gives up on the inbox while there is still time to say so.
func (in *intake) receiveInTime(ev message.Event) (message.Ack, error) {
	ctx, cancel := context.WithTimeout(in.ctx, in.timing.store)
	defer cancel()
	type receipt struct {
		ack message.Ack
		err error
	}
	done := make(chan receipt, 1)
	go func() {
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
