package queue

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/minio/highwayhash"
)

// ErrDamaged means that a file in the data folder fails its checksum.
var ErrDamaged = errors.New("the store is damaged")

// The layout of a record in one of JetStream's block files.
const (
	recordHeader   = 22 // length 4, sequence 8, time 8, length of the subject 2
	recordChecksum = 8
	hasHeadersBit  = 1 << 31
	// maxRecord is above the server's limit on a message.
	maxRecord = 2 << 20
)

// verify reads a data folder's checksums before the server opens it. The server
// would cut a block off at the first bad record, and skip a stream whose
// description is bad: both lose data that an operator could still have saved.
// After a crash, a stream's last record may be incomplete.
func verify(dir string, crashed bool) error {
	root := filepath.Join(dir, "jetstream", "$G", "streams")
	streams, err := os.ReadDir(root)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, stream := range streams {
		if err == nil && stream.IsDir() && !strings.HasPrefix(stream.Name(), ".") {
			err = verifyStream(filepath.Join(root, stream.Name()), crashed)
		}
	}
	if err == nil && !crashed {
		err = verifySizes(dir)
	}
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("cannot read the data folder, which must belong to the user who runs unstuck: %w", err)
	} else if err != nil {
		return fmt.Errorf("%w: %w. Nothing was changed. Restore %s from a backup, or move the damaged part elsewhere to go on without its records",
			ErrDamaged, err, dir)
	}
	return nil
}

func verifyStream(dir string, crashed bool) error {
	name := filepath.Base(dir)
	entries, err := os.ReadDir(filepath.Join(dir, "msgs"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var blocks []int
	for _, entry := range entries {
		if n, err := strconv.Atoi(strings.TrimSuffix(entry.Name(), ".blk")); err == nil {
			blocks = append(blocks, n)
		}
	}
	slices.Sort(blocks)
	empty := true
	for i, n := range blocks {
		path := filepath.Join(dir, "msgs", strconv.Itoa(n)+".blk")
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		empty = empty && len(data) == 0
		sum := checksummer(name + "-" + strconv.Itoa(n))
		rest := skipRecords(data, sum)
		if len(rest) > 0 && (!crashed || i < len(blocks)-1 || !tornWrite(rest, len(rest) == len(data), sum)) {
			return fmt.Errorf("the file %s has a bad record at byte %d", path, len(data)-len(rest))
		}
	}
	meta, metaErr := os.ReadFile(filepath.Join(dir, "meta.inf"))
	want, sumErr := os.ReadFile(filepath.Join(dir, "meta.sum"))
	err = errors.Join(metaErr, sumErr)
	if empty && errors.Is(err, fs.ErrNotExist) {
		return nil // its creation was cut short, and will be repeated
	} else if errors.Is(err, fs.ErrPermission) {
		return err
	}
	sum := checksummer(name)
	sum.Write(meta)
	if hex.EncodeToString(sum.Sum(nil)) != string(want) {
		return fmt.Errorf("the folder %s has a missing or corrupt meta.inf or meta.sum", dir)
	}
	return nil
}

func checksummer(name string) hash.Hash {
	key := sha256.Sum256([]byte(name))
	sum, _ := highwayhash.New64(key[:]) // fails only for a key of another size
	return sum
}

// skipRecords returns what follows the sound records at the start of data.
func skipRecords(data []byte, sum hash.Hash) []byte {
	for len(data) >= recordHeader {
		word := binary.LittleEndian.Uint32(data)
		length := int(word &^ hasHeadersBit)
		subjectEnd := recordHeader + int(binary.LittleEndian.Uint16(data[20:]))
		body := subjectEnd
		if word&hasHeadersBit != 0 {
			body += 4 // the headers' length, which the checksum leaves out
		}
		if length > len(data) || body+recordChecksum > length {
			break
		}
		sum.Reset()
		sum.Write(data[4:20])
		sum.Write(data[recordHeader:subjectEnd])
		sum.Write(data[body : length-recordChecksum])
		if !bytes.Equal(sum.Sum(nil), data[length-recordChecksum:length]) {
			break
		}
		data = data[length:]
	}
	return data
}

// tornWrite reports whether the end of a block looks like a write that a crash
// cut short. Such a record was never acknowledged, so dropping it loses nothing.
func tornWrite(tail []byte, wholeFile bool, sum hash.Hash) bool {
	if !wholeFile && len(bytes.Trim(tail, "\x00")) == 0 {
		return true // the file grew, but its data never reached the disk
	}
	if len(tail) < 4 {
		return true
	}
	length := int(binary.LittleEndian.Uint32(tail) &^ hasHeadersBit)
	if length <= len(tail) || length > maxRecord {
		return false
	}
	// A damaged length looks the same, but has sound records after it.
	for i := range tail {
		if len(skipRecords(tail[i:], sum)) < len(tail)-i {
			return false
		}
	}
	return true
}
