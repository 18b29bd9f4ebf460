package vision

import (
	"cmp"
	"context"
	"io"
	"runtime/debug"

	"golang.org/x/sync/semaphore"
)

// The memory budget is the process's, as its memory is. It has two parts, each
// first come, first served, so that no screenshot queues behind a huge photo.
var (
	largeDecodes = semaphore.NewWeighted(MaxMemory)
	smallDecodes = semaphore.NewWeighted(smallMemory)
)

const (
	// smallMemory holds one screenshot at 16 bits a channel, or two at 8.
	smallMemory = 32 << 20
	// keptPixels is the most that a Photo keeps: more than any reader looks at.
	keptPixels = 4_200_000
)

// Decode reads a PNG, JPEG or WebP file, once the memory budget has room for
// it. It returns as soon as the context ends, with the context's error. Other
// errors say what is wrong with the file, in words for the person who sent it.
func Decode(ctx context.Context, file []byte) (*Photo, error) {
	f, h, cost, err := survey(file)
	if err != nil {
		return nil, err
	}
	budget := smallDecodes
	if cost.Memory > smallMemory {
		budget = largeDecodes
	}
	if err := budget.Acquire(ctx, cost.Memory); err != nil {
		return nil, err
	}
	// A decoder stops when its reader fails, but WebP's reads all before it
	// works. So it runs apart, and holds its share until it has really stopped.
	decoded := make(chan *Photo, 1)
	go func() {
		photo := f.photo(&sipper{ctx, h.reader(), f.sip}, file)
		if budget == largeDecodes {
			debug.FreeOSMemory() // or the next decode would find this one's garbage in its place
		}
		budget.Release(cost.Memory)
		decoded <- photo
	}()
	var photo *Photo
	select {
	case photo = <-decoded:
	case <-ctx.Done():
	}
	if photo == nil {
		return nil, cmp.Or(ctx.Err(), f.damaged())
	}
	return photo, nil
}

// photo returns nil if the decoder fails, even by a panic.
func (f format) photo(stream io.Reader, file []byte) *Photo {
	defer func() { _ = recover() }()
	img, err := f.decode(stream)
	if err != nil {
		return nil
	}
	photo := NewPhoto(img)
	if factor := photo.FactorFor(keptPixels); factor > 1 {
		photo = NewPhoto(shrink(img, factor).image())
	}
	photo.orientation = readOrientation(file, f.meta)
	return photo
}

// A sipper gives a decoder a little at a time, until the context ends.
type sipper struct {
	ctx  context.Context
	from io.Reader
	sip  int
}

func (s *sipper) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.from.Read(p[:min(len(p), s.sip)])
}
