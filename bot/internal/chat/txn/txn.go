// Package txn keeps the conversation's writes back until its work is done.
//
// Work can fail at any search, and is then done again, perhaps by another
// process. So that a failed try leaves no trace, the work never sees the store:
// it gets a [Txn], which only collects its writes, and [Run] makes them after
// the work has returned. A record that the work had read is written only if
// nobody has changed it since; otherwise the work runs again.
//
// The store changes one record at a time, so a crash or a conflict can leave the
// first writes made. They are made in order: save a record before any that
// points to it, and make a change that must not happen twice recognise its event.
package txn

import (
	"bytes"
	"context"
	"errors"
	"slices"
)

// A Store keeps records until they expire. Keys and owners are any strings.
type Store interface {
	// Get returns nil and no error if there is no such record.
	Get(ctx context.Context, key string) ([]byte, error)
	// Put writes a record. A key always has the same owner.
	Put(ctx context.Context, key, owner string, value []byte) error
	// Update replaces a record with what change makes of it, atomically.
	// change gets nil for a missing record, returns nil to write nothing, and
	// may be called again. Its error is returned as it is.
	Update(ctx context.Context, key, owner string, change func(old []byte) ([]byte, error)) error
	// Forget deletes all of an owner's records.
	Forget(ctx context.Context, owner string) error
}

// A Txn is one try's view of the store. It sees its own writes.
type Txn struct {
	ctx   context.Context
	store Store
	// read holds each record as it was first read, and nil for a missing one.
	read      map[string][]byte
	writes    []write
	forgotten []string
}

type write struct {
	key, owner string
	value      []byte
}

var errConflict = errors.New("a record changed after it was read")

// Run calls work and then makes its writes, unless it fails.
func Run(ctx context.Context, store Store, work func(*Txn) error) error {
	for {
		t := &Txn{ctx: ctx, store: store, read: map[string][]byte{}}
		if err := work(t); err != nil {
			return err
		}
		if err := t.commit(); !errors.Is(err, errConflict) {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
}

// Get returns nil and no error if there is no such record.
func (t *Txn) Get(key string) ([]byte, error) {
	if i := t.writeOf(key); i >= 0 {
		return t.writes[i].value, nil
	}
	if value, ok := t.read[key]; ok {
		return value, nil
	}
	value, err := t.store.Get(t.ctx, key)
	if err == nil {
		t.read[key] = value
	}
	return value, err
}

// Put notes a write. A key always has the same owner.
func (t *Txn) Put(key, owner string, value []byte) {
	if i := t.writeOf(key); i >= 0 {
		t.writes[i].value = value
		return
	}
	t.writes = append(t.writes, write{key, owner, value})
}

// Renew is Put for a record whose value never changes. It is written even if it
// is there, so that it lasts longer.
func (t *Txn) Renew(key, owner string, value []byte) {
	delete(t.read, key)
	t.Put(key, owner, value)
}

// Forget notes that all of an owner's records are to go, after the writes.
func (t *Txn) Forget(owner string) { t.forgotten = append(t.forgotten, owner) }

// Discard drops what has been noted so far.
func (t *Txn) Discard() { t.writes, t.forgotten = nil, nil }

func (t *Txn) writeOf(key string) int {
	return slices.IndexFunc(t.writes, func(w write) bool { return w.key == key })
}

func (t *Txn) commit() error {
	for _, w := range t.writes {
		if err := t.make(w); err != nil {
			return err
		}
	}
	for _, owner := range t.forgotten {
		if err := t.store.Forget(t.ctx, owner); err != nil {
			return err
		}
	}
	return nil
}

func (t *Txn) make(w write) error {
	read, wasRead := t.read[w.key]
	switch {
	case !wasRead:
		return t.store.Put(t.ctx, w.key, w.owner, w.value)
	case bytes.Equal(read, w.value):
		return nil
	}
	return t.store.Update(t.ctx, w.key, w.owner, func(now []byte) ([]byte, error) {
		if !bytes.Equal(now, read) {
			return nil, errConflict
		}
		return w.value, nil
	})
}
