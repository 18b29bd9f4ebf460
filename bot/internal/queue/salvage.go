package queue

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// JetStream cuts a file off at its first bad record, and so also drops the sound
// ones behind it. A salvage guesses where those begin, and offers it the file
// again without the bad stretch:
//
//	found    one tw# three four
//	cut      one
//	offered  one three four
//
// JetStream checks each record's sum, so a wrong guess is merely cut off again.
// The guess rests on records beginning with their length. Should that change,
// nothing is salvaged, and no sound file is touched either way.

const (
	// maxOffers bounds the starts of the server that one file can cost.
	maxOffers = 20
	// The top bit of a record's length is a flag, and none is shorter than minRecord.
	lengthMask, minRecord = 1<<31 - 1, 30
	// convincingRun is how many lengths in a row are too many to fit by chance.
	convincingRun = 3
	// endSize is enough of a file's end to hold a record's sum.
	endSize = 32
)

// A suspect is a file that is not known to be sound, while JetStream checks it.
type suspect struct {
	path, copyPath string
	// found is the file before the first start.
	found fileState
	// file stays open, so that one which the server merely replaces or deletes is
	// still whole. size and end are as the server was given it.
	file *os.File
	size int64
	end  []byte
	// gaps have been taken out of it, one after the other.
	gaps []gap
	// lost is how many of the bytes that were found are gone.
	lost int64
}

type gap struct{ from, to int }

// hold opens the file as it is now.
func (s *suspect) hold() (err error) {
	s.release()
	// Unlike os.Open, this lets Windows delete the file meanwhile.
	if s.file, err = os.OpenInRoot(filepath.Dir(s.path), filepath.Base(s.path)); err != nil {
		return err
	}
	info, err := s.file.Stat()
	if err != nil {
		return err
	}
	s.size = info.Size()
	s.end, err = s.readEnd()
	return err
}

func (s *suspect) release() {
	if s.file != nil {
		_ = s.file.Close() // it was only read
	}
}

func (s *suspect) content() io.Reader { return io.NewSectionReader(s.file, 0, s.size) }

func (s *suspect) readEnd() ([]byte, error) {
	return io.ReadAll(io.NewSectionReader(s.file, max(s.size-endSize, 0), min(s.size, endSize)))
}

// wasCut reports whether the server has cut the file off. It compares the last bytes
// and not the size, since the server may have written more since.
func (s *suspect) wasCut() bool {
	end, err := s.readEnd()
	return err == nil && !bytes.Equal(end, s.end)
}

// assess notes what a cut has lost, and reports whether to offer the file again.
func (s *suspect) assess() (again bool) {
	kept, err := io.ReadAll(s.content())
	s.lost = s.found.Size - int64(len(kept))
	offered, copyErr := s.withoutGaps()
	if err != nil || copyErr != nil {
		return false
	}
	cut := 0
	for cut < len(kept) && kept[cut] == offered[cut] {
		cut++
	}
	s.lost = s.found.Size - int64(cut)
	for next := cut + 1; next < len(offered) && len(s.gaps) < maxOffers; next++ {
		if beginsRecords(offered[next:]) {
			s.gaps = append(s.gaps, gap{cut, next})
			return true
		}
	}
	return false
}

func beginsRecords(data []byte) bool {
	for range convincingRun {
		if len(data) < minRecord {
			return false
		}
		length := int(binary.LittleEndian.Uint32(data) & lengthMask)
		if length < minRecord || length >= len(data) {
			return length == len(data)
		}
		data = data[length:]
	}
	return true
}

func (s *suspect) withoutGaps() ([]byte, error) {
	data, err := os.ReadFile(s.copyPath)
	if err != nil {
		return nil, err
	}
	if int64(len(data)) != s.found.Size || crc32.Checksum(data, sumTable()) != s.found.Sum {
		return nil, errors.New("the copy is from an earlier start")
	}
	for _, g := range s.gaps {
		data = slices.Delete(data, g.from, g.to)
	}
	return data, nil
}

// offer puts the file back without its gaps, by way of the scratch file. The
// server must have stopped.
func (s *suspect) offer(scratch string) error {
	data, err := s.withoutGaps()
	if err == nil {
		s.release()
		err = errors.Join(os.WriteFile(scratch, data, 0o600), createSynced(scratch))
	}
	if err == nil {
		err = os.Rename(scratch, s.path)
	}
	if err != nil {
		return fmt.Errorf("putting back the sound records of %s: %w", s.path, err)
	}
	s.lost = s.found.Size - int64(len(data))
	return s.hold()
}
