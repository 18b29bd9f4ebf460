package store

import (
	"context"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/unstuck/unstuck/bot/internal/queue"
)

// overhead is about what a record takes besides its value: its subject, its
// header, and JetStream's own framing.
const overhead = 150

// write stores a record, and keeps its owner within their share.
func (s *Store) write(ctx context.Context, owner string, msg *nats.Msg, opts ...jetstream.PublishOpt) error {
	if err := s.conn.Publish(ctx, msg, opts...); err != nil || !s.meter.Due(owner, overhead+len(msg.Data)) {
		return err
	}
	return s.trim(ctx, owner)
}

// trim deletes an owner's oldest records until the rest fit their share.
func (s *Store) trim(ctx context.Context, owner string) error {
	type record struct {
		number uint64
		size   int64
	}
	var records []record
	var held int64
	err := s.each(ctx, owner, func(msg *jetstream.RawStreamMsg) error {
		size := int64(overhead + len(msg.Data))
		records, held = append(records, record{msg.Sequence, size}), held+size
		return nil
	})
	if err != nil || held <= s.meter.Share {
		return err
	}
	for ; held > s.meter.Share && len(records) > 1; records = records[1:] {
		held -= records[0].size
	}
	_, err = queue.Retry(ctx, func(ctx context.Context) (struct{}, error) {
		return struct{}{}, s.stream.Purge(ctx, jetstream.WithPurgeSubject(s.ownerSubject(owner)), jetstream.WithPurgeSequence(records[0].number))
	})
	return err
}
