// Package store keeps small records on JetStream, each under a key and an
// owner, until they expire or newer ones need their room.
package store

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/unstuck/unstuck/bot/internal/queue"
	"github.com/unstuck/unstuck/internal/pause"
)

// writerHeader tells which call of Update wrote a record. A write that is
// repeated after a late answer conflicts with itself, and without this the
// change would be applied twice.
const writerHeader = "Writer"

// erasedHeader marks the empty message that stands in for a forgotten record.
// After a crash JetStream takes a subject's last message from its files, which
// still hold earlier values, so without it one of those would come back.
const erasedHeader = "Erased"

// A Store is safe for concurrent use, also by several processes. A record is
// the one message of the subject "unstuck.NAME.KEY.OWNER", with the key and the
// owner hashed, so that a wildcard finds it by either.
type Store struct {
	conn   *queue.Conn
	stream jetstream.Stream
	prefix string
	meter  queue.Meter
}

// Limits bound a store. At either size, the oldest records go first.
type Limits struct {
	// Size is the bytes of all records, and Share those of one owner's, if set.
	Size, Share int64
	// Age is how long a record lasts after its last write.
	Age time.Duration
}

// Open opens the store with the given lower-case name.
func Open(ctx context.Context, conn *queue.Conn, name string, limits Limits) (*Store, error) {
	prefix := "unstuck." + name + "."
	stream, err := conn.Stream(ctx, jetstream.StreamConfig{
		Name:     "UNSTUCK_" + strings.ToUpper(name),
		Subjects: []string{prefix + ">"},
		MaxMsgs:  -1, MaxMsgsPerSubject: 1, MaxBytes: limits.Size, MaxAge: limits.Age,
	})
	return &Store{conn: conn, stream: stream, prefix: prefix, meter: queue.Meter{Share: limits.Share}}, err
}

func (s *Store) subject(key, owner string) string {
	return s.prefix + queue.Token(key) + "." + queue.Token(owner)
}

// read returns a message without data if the subject has no record.
func (s *Store) read(ctx context.Context, subject string) (*jetstream.RawStreamMsg, error) {
	msg, err := queue.Last(ctx, s.stream, subject)
	if errors.Is(err, queue.ErrNotFound) {
		return &jetstream.RawStreamMsg{}, nil
	} else if err != nil {
		return nil, err
	}
	if msg.Header.Get(erasedHeader) != "" {
		msg.Data = nil
	} else if msg.Data == nil {
		msg.Data = []byte{}
	}
	return msg, nil
}

// Get returns nil and no error if there is no such record.
func (s *Store) Get(ctx context.Context, key string) ([]byte, error) {
	msg, err := s.read(ctx, s.prefix+queue.Token(key)+".*")
	if err != nil {
		return nil, err
	}
	return msg.Data, nil
}

// Put writes a record. A key must always have the same owner.
func (s *Store) Put(ctx context.Context, key, owner string, value []byte) error {
	return s.write(ctx, owner, &nats.Msg{Subject: s.subject(key, owner), Data: value})
}

// Update replaces a record with what change makes of it, atomically. change
// gets nil for a missing record, returns nil to write nothing, and may be
// called again. Its error is returned as it is.
func (s *Store) Update(ctx context.Context, key, owner string, change func(old []byte) ([]byte, error)) error {
	subject, writer := s.subject(key, owner), rand.Text()
	for attempt := 0; ; attempt++ {
		old, err := s.read(ctx, subject)
		if err != nil || old.Header.Get(writerHeader) == writer {
			return err
		}
		value, err := change(old.Data)
		if err != nil || value == nil {
			return err
		}
		msg := &nats.Msg{Subject: subject, Data: value, Header: nats.Header{writerHeader: {writer}}}
		err = s.write(ctx, owner, msg, jetstream.WithExpectLastSequencePerSubject(old.Sequence))
		if !errors.Is(err, queue.ErrConflict) {
			return err
		}
		if !pause.For(ctx, pause.Backoff(attempt, time.Millisecond, 50*time.Millisecond)) {
			return ctx.Err()
		}
	}
}

// Forget deletes all of an owner's records, and overwrites them on disk.
func (s *Store) Forget(ctx context.Context, owner string) error {
	return s.each(ctx, owner, func(msg *jetstream.RawStreamMsg) error {
		if msg.Header.Get(erasedHeader) != "" {
			return nil
		}
		_, err := queue.Retry(ctx, func(ctx context.Context) (struct{}, error) {
			err := s.stream.SecureDeleteMsg(ctx, msg.Sequence)
			if err != nil {
				if _, gone := s.stream.GetMsg(ctx, msg.Sequence); errors.Is(gone, jetstream.ErrMsgNotFound) {
					err = nil // it expired or was replaced meanwhile
				}
			}
			return struct{}{}, err
		})
		if err != nil {
			return err
		}
		return s.conn.Publish(ctx, &nats.Msg{Subject: msg.Subject, Header: nats.Header{erasedHeader: {"1"}}})
	})
}

func (s *Store) ownerSubject(owner string) string { return s.prefix + "*." + queue.Token(owner) }

// each visits an owner's records, oldest first.
func (s *Store) each(ctx context.Context, owner string, visit func(*jetstream.RawStreamMsg) error) error {
	for from := uint64(1); ; {
		msg, err := queue.Next(ctx, s.stream, s.ownerSubject(owner), from)
		if errors.Is(err, queue.ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		if err := visit(msg); err != nil {
			return err
		}
		from = msg.Sequence + 1
	}
}
