// Package backlog is the work that the bot has accepted and not yet finished,
// as it lies on disk. A request moves through three lanes, skipping those it
// does not need, and its answer waits in the outbox:
//
//	fetch → quick → slow → outbox
//
// Each step stores its result before it acknowledges its input, so a crash can
// repeat a step but never lose one. The ledger makes repeats harmless.
package backlog

import (
	"context"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/unstuck/unstuck/bot/internal/queue"
	"github.com/unstuck/unstuck/bot/internal/store"
)

const (
	// Work that nobody picks up, such as for a platform that has been switched
	// off, lasts as long as a record, and at least minAge.
	minAge = 7 * 24 * time.Hour
	// ledgerAge is twice the time for which Telegram repeats an update.
	ledgerAge = 48 * time.Hour
	// perPerson caps one person's requests in a lane. The intake has lower caps, but
	// forgets its counts at a restart.
	perPerson = 128
	// One person's records may take 1/recordShares of the room for all, which by
	// default is some thousands of puzzles. minRecordShare holds the largest record
	// however small the store is.
	recordShares   = 128
	minRecordShare = 512 << 10
)

// A Backlog is the set of streams that servers and workers share.
type Backlog struct {
	Conn                       *queue.Conn
	Fetch, Quick, Slow, Outbox *queue.Queue
	// Records is the conversation's store.
	Records *store.Store
	// LaneBytes is the room in each lane.
	LaneBytes int64

	files     *queue.Files
	filesSize int64
	ledger    *store.Store
	log       *slog.Logger
}

// Open opens the streams, and shares size bytes out among them.
func Open(ctx context.Context, conn *queue.Conn, size int64, retention time.Duration, log *slog.Logger) (*Backlog, error) {
	share, maxAge := size/32, max(retention, minAge)
	b := &Backlog{Conn: conn, LaneBytes: share, filesSize: 10 * share, log: log}
	var g errgroup.Group
	open := func(q **queue.Queue, name string, messages, perAddress, bytes int64) {
		g.Go(func() (err error) {
			*q, err = conn.Queue(ctx, name, queue.Limits{Messages: messages, PerAddress: perAddress, Bytes: bytes, Age: maxAge})
			return err
		})
	}
	open(&b.Fetch, "fetch", 2_000, perPerson, share)
	open(&b.Quick, "quick", 15_000, perPerson, share)
	open(&b.Slow, "slow", 2_000, perPerson, share)
	open(&b.Outbox, "outbox", 30_000, 1, 2*share)
	g.Go(func() (err error) { b.files, err = conn.Files(ctx, b.filesSize, maxAge); return err })
	g.Go(func() (err error) {
		b.ledger, err = store.Open(ctx, conn, "ledger", store.Limits{Size: share, Age: ledgerAge})
		return err
	})
	records := store.Limits{Size: 16 * share, Share: max(16*share/recordShares, minRecordShare), Age: retention}
	g.Go(func() (err error) { b.Records, err = store.Open(ctx, conn, "records", records); return err })
	return b, g.Wait()
}

// discard deletes a file. One that stays behind expires by itself.
func (b *Backlog) discard(ctx context.Context, owner, name string) {
	if err := b.files.Delete(ctx, owner, name); err != nil && ctx.Err() == nil {
		b.log.Warn("cannot delete a used file", "error", err)
	}
}
