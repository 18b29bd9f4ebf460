package store

import (
	"context"
	"errors"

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
	return s.trim(ctx, s.prefix+"*."+queue.Token(owner))
}

// trim deletes the oldest records under a subject until the rest fit a share.
func (s *Store) trim(ctx context.Context, subject string) error {
	type record struct {
		number uint64
		size   int64
	}
	var records []record
	var held int64
	for from := uint64(1); ; {
		msg, err := queue.Retry(ctx, func(ctx context.Context) (*jetstream.RawStreamMsg, error) {
			return s.stream.GetMsg(ctx, from, jetstream.WithGetMsgSubject(subject))
		})
		if errors.Is(err, queue.ErrNotFound) {
			break
		} else if err != nil {
			return err
		}
		size := int64(overhead + len(msg.Data))
		records, held, from = append(records, record{msg.Sequence, size}), held+size, msg.Sequence+1
	}
	if held <= s.meter.Share {
		return nil
	}
	for ; held > s.meter.Share && len(records) > 1; records = records[1:] {
		held -= records[0].size
	}
	_, err := queue.Retry(ctx, func(ctx context.Context) (struct{}, error) {
		return struct{}{}, s.stream.Purge(ctx, jetstream.WithPurgeSubject(subject), jetstream.WithPurgeSequence(records[0].number))
	})
	return err
}
