package queue

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	bucket      = "UNSTUCK_FILES"
	chunkPrefix = "$O." + bucket + ".C."
	metaPrefix  = "$O." + bucket + ".M."
	maxChunk    = 512 << 10
)

// Files is a JetStream object store, for what is too large for a message.
//
// Reading and deleting go by the object store's published layout. The client's
// Get sets up a consumer for each read, and its Delete leaves a marker that
// keeps the deleted bytes' block on disk.
type Files struct {
	objects jetstream.ObjectStore
	stream  jetstream.Stream
}

// Files opens the object store. Files that nobody deletes last for age.
func (c *Conn) Files(ctx context.Context, size int64, age time.Duration) (*Files, error) {
	stream, err := c.Stream(ctx, jetstream.StreamConfig{
		Name:        "OBJ_" + bucket,
		Subjects:    []string{chunkPrefix + ">", metaPrefix + ">"},
		Discard:     jetstream.DiscardNew,
		AllowRollup: true,
		MaxMsgs:     -1, MaxMsgsPerSubject: -1, MaxBytes: size, MaxAge: age,
	})
	if err != nil {
		return nil, err
	}
	objects, err := Retry(ctx, func(ctx context.Context) (jetstream.ObjectStore, error) { return c.js.ObjectStore(ctx, bucket) })
	return &Files{objects: objects, stream: stream}, err
}

// Put stores or replaces a file. It fails with ErrFull at the size cap.
func (f *Files) Put(ctx context.Context, name string, data []byte) error {
	return retry(ctx, func(ctx context.Context) error {
		chunk := uint32(min(len(data)+1, maxChunk))
		meta := jetstream.ObjectMeta{Name: Token(name), Opts: &jetstream.ObjectMetaOptions{ChunkSize: chunk}}
		_, err := f.objects.Put(ctx, meta, bytes.NewReader(data))
		return err
	})
}

func (f *Files) info(ctx context.Context, name string) (*jetstream.ObjectInfo, error) {
	return Retry(ctx, func(ctx context.Context) (*jetstream.ObjectInfo, error) { return f.objects.GetInfo(ctx, Token(name)) })
}

// Has reports whether a file is stored.
func (f *Files) Has(ctx context.Context, name string) (bool, error) {
	_, err := f.info(ctx, name)
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// Get returns a file's content, or ErrNotFound.
func (f *Files) Get(ctx context.Context, name string) ([]byte, error) {
	info, err := f.info(ctx, name)
	if err != nil {
		return nil, err
	}
	data := make([]byte, 0, info.Size)
	var seq uint64
	for range info.Chunks {
		chunk, err := next(ctx, f.stream, chunkPrefix+info.NUID, seq+1)
		if err != nil {
			return nil, err
		}
		data, seq = append(data, chunk.Data...), chunk.Sequence
	}
	if uint64(len(data)) != info.Size {
		return nil, fmt.Errorf("%w: a part of the file is missing", ErrNotFound)
	}
	return data, nil
}

// Delete removes a file, if there is one.
func (f *Files) Delete(ctx context.Context, name string) error {
	info, err := f.info(ctx, name)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	for _, subject := range []string{chunkPrefix + info.NUID, metaPrefix + base64.URLEncoding.EncodeToString([]byte(info.Name))} {
		if err := retry(ctx, func(ctx context.Context) error { return f.stream.Purge(ctx, jetstream.WithPurgeSubject(subject)) }); err != nil {
			return err
		}
	}
	return nil
}
