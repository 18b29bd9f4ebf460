package queue

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"
)

// Format version 1 kept files without an owner, in the published layout of a
// JetStream object store. Those are still read and deleted.

const objectPrefix = "$O." + bucket + ".M."

func objectSubject(name string) string {
	return objectPrefix + base64.URLEncoding.EncodeToString([]byte(Token(name)))
}

func (f *Files) object(ctx context.Context, name string) (info jetstream.ObjectInfo, _ error) {
	msg, err := Last(ctx, f.stream, objectSubject(name))
	if err == nil && json.Unmarshal(msg.Data, &info) != nil {
		err = fmt.Errorf("%w: the file's description is unreadable", ErrNotFound)
	}
	return info, err
}

func (f *Files) readObject(ctx context.Context, name string) ([]byte, error) {
	info, err := f.object(ctx, name)
	if err != nil {
		return nil, err
	}
	data := make([]byte, 0, info.Size)
	var seq uint64
	for range info.Chunks {
		chunk, err := Next(ctx, f.stream, chunkPrefix+info.NUID, seq+1)
		if err != nil {
			return nil, err
		}
		data, seq = append(data, chunk.Data...), chunk.Sequence
	}
	return data, nil
}

func (f *Files) deleteObject(ctx context.Context, name string) error {
	info, err := f.object(ctx, name)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(f.purge(ctx, chunkPrefix+info.NUID), f.purge(ctx, objectSubject(name)))
}
