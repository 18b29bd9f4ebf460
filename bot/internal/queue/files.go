package queue

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	bucket      = "UNSTUCK_FILES"
	chunkPrefix = "$O." + bucket + ".C."
	maxChunk    = 512 << 10

	// One owner may fill 1/ownerShare of the store. By default that is four pictures
	// of the largest size.
	ownerShare = 4
	// An owner hoards if they hold more than hoardFiles files, or more than
	// 1/hoardShare of the store. Ordinary use is an upload and a reply's few pictures.
	hoardFiles, hoardShare = 8, 64
)

// Files holds what is too large for a message. A file is the chunks under the
// subjects PREFIX.OWNER.NAME.SIZE.INDEX, so that the list of subjects alone
// tells who holds how much. Chunk 0 is written last, and marks a whole file.
type Files struct {
	conn   *Conn
	stream jetstream.Stream
	size   int64
	meter  Meter
}

// Files opens the file store. Files that nobody deletes last for age.
func (c *Conn) Files(ctx context.Context, size int64, age time.Duration) (*Files, error) {
	stream, err := c.Stream(ctx, jetstream.StreamConfig{
		Name:        "OBJ_" + bucket,
		Subjects:    []string{chunkPrefix + ">", objectPrefix + ">"},
		Discard:     jetstream.DiscardNew,
		AllowRollup: true,
		MaxMsgs:     -1, MaxMsgsPerSubject: -1, MaxBytes: size, MaxAge: age,
	})
	if err != nil {
		return nil, err
	}
	size = stream.CachedInfo().Config.MaxBytes // a guest has no say in it
	return &Files{conn: c, stream: stream, size: size, meter: Meter{Share: size / ownerShare}}, nil
}

func fileSubject(owner, name string) string { return chunkPrefix + Token(owner) + "." + Token(name) }

// A chunkSubject is what a chunk's subject says of its file.
type chunkSubject struct {
	// owner and file are the subject's beginnings up to those tokens.
	owner, file string
	size        int64
}

func parseChunk(subject string) chunkSubject {
	owner, rest, _ := strings.Cut(strings.TrimPrefix(subject, chunkPrefix), ".")
	name, rest, _ := strings.Cut(rest, ".")
	digits, _, _ := strings.Cut(rest, ".")
	size, _ := strconv.ParseInt(digits, 10, 64)
	return chunkSubject{owner: chunkPrefix + owner, file: chunkPrefix + owner + "." + name, size: size}
}

// Put stores or replaces a file. Past the owner's share, their oldest files make
// room for it, and in a full store those of whoever hoards most. If nobody does,
// it fails with ErrFull.
func (f *Files) Put(ctx context.Context, owner, name string, data []byte) error {
	file, size := fileSubject(owner, name), int64(len(data))
	if size > f.size {
		return ErrFull
	}
	own := parseChunk(file).owner
	if f.meter.Due(owner, len(data)) {
		held, err := f.holdings(ctx, own)
		if err == nil {
			err = f.evict(ctx, own, held[own].bytes+size-f.meter.Share)
		}
		if err != nil {
			return err
		}
	}
	for {
		err := f.write(ctx, file, data)
		if !errors.Is(err, ErrFull) {
			return err
		}
		if err := f.purge(ctx, file+".>"); err != nil {
			return err
		}
		if err := f.makeRoom(ctx, own, size); err != nil {
			return err
		}
	}
}

func (f *Files) write(ctx context.Context, file string, data []byte) error {
	for i := max(len(data)-1, 0) / maxChunk; i >= 0; i-- {
		chunk := data[i*maxChunk : min((i+1)*maxChunk, len(data))]
		if err := f.conn.Publish(ctx, &nats.Msg{Subject: fmt.Sprintf("%s.%d.%d", file, len(data), i), Data: chunk}); err != nil {
			return err
		}
	}
	return nil
}

type holding struct{ files, bytes int64 }

// holdings counts the files of the owners whose subjects begin with pattern.
func (f *Files) holdings(ctx context.Context, pattern string) (map[string]holding, error) {
	info, err := Retry(ctx, func(ctx context.Context) (*jetstream.StreamInfo, error) {
		// Info would write to the handle that other goroutines read.
		stream, err := f.conn.js.Stream(ctx, "OBJ_"+bucket)
		if err != nil {
			return nil, err
		}
		return stream.Info(ctx, jetstream.WithSubjectFilter(pattern+".*.*.0"))
	})
	if err != nil {
		return nil, err
	}
	held := map[string]holding{}
	for subject := range info.State.Subjects {
		c := parseChunk(subject)
		held[c.owner] = holding{held[c.owner].files + 1, held[c.owner].bytes + c.size}
	}
	return held, nil
}

// makeRoom deletes the older half of the largest hoard. Finding that is costly, so it
// frees much at once. It spares anyone who holds less than the asker would with the
// new file.
func (f *Files) makeRoom(ctx context.Context, asker string, size int64) error {
	held, err := f.holdings(ctx, chunkPrefix+"*")
	if err != nil {
		return err
	}
	var largest string
	for owner, h := range held {
		hoards := h.files > hoardFiles || h.bytes > f.size/hoardShare
		if hoards && (owner == asker || h.bytes > held[asker].bytes+size) && h.bytes > held[largest].bytes {
			largest = owner
		}
	}
	if largest == "" {
		return ErrFull
	}
	return f.evict(ctx, largest, (held[largest].bytes+1)/2)
}

// evict deletes an owner's files, oldest first, until that has freed the bytes.
func (f *Files) evict(ctx context.Context, owner string, bytes int64) error {
	for bytes > 0 {
		oldest, err := Next(ctx, f.stream, owner+".>", 1)
		if errors.Is(err, ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		c := parseChunk(oldest.Subject)
		if err := f.purge(ctx, c.file+".>"); err != nil {
			return err
		}
		bytes -= c.size
	}
	return nil
}

// Has reports whether a file is stored.
func (f *Files) Has(ctx context.Context, owner, name string) (bool, error) {
	_, err := Last(ctx, f.stream, fileSubject(owner, name)+".*.0")
	if errors.Is(err, ErrNotFound) {
		_, err = f.object(ctx, name)
	}
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// Get returns a file's content, or ErrNotFound.
func (f *Files) Get(ctx context.Context, owner, name string) ([]byte, error) {
	first, err := Last(ctx, f.stream, fileSubject(owner, name)+".*.0")
	if errors.Is(err, ErrNotFound) {
		return f.readObject(ctx, name)
	} else if err != nil {
		return nil, err
	}
	c := parseChunk(first.Subject)
	data := append(make([]byte, 0, c.size), first.Data...)
	for i := 1; int64(len(data)) < c.size; i++ {
		chunk, err := Last(ctx, f.stream, fmt.Sprintf("%s.%d.%d", c.file, c.size, i))
		if err != nil {
			return nil, err
		}
		data = append(data, chunk.Data...)
	}
	return data, nil
}

// Delete removes a file, if there is one.
func (f *Files) Delete(ctx context.Context, owner, name string) error {
	return errors.Join(f.purge(ctx, fileSubject(owner, name)+".>"), f.deleteObject(ctx, name))
}

func (f *Files) purge(ctx context.Context, subject string) error {
	return retry(ctx, func(ctx context.Context) error { return f.stream.Purge(ctx, jetstream.WithPurgeSubject(subject)) })
}
