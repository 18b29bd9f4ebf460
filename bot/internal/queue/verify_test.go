package queue

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// usedFolder returns a data folder with three messages, and its stream's folder.
func usedFolder(t *testing.T) (dir, stream string) {
	dir = t.TempDir()
	conn, q := openQueue(t, dir)
	push(t, q, "a", "one", "two", "three")
	conn.Close()
	return dir, filepath.Join(dir, "jetstream", "$G", "streams", "UNSTUCK_JOBS")
}

func snapshot(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = string(must(os.ReadFile(path)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func rewrite(t *testing.T, path string, change func([]byte) []byte) {
	if err := os.WriteFile(path, change(must(os.ReadFile(path))), 0o600); err != nil {
		t.Fatal(err)
	}
}

func markCrashed(t *testing.T, dir string) {
	if err := createSynced(filepath.Join(dir, runningMark)); err != nil {
		t.Fatal(err)
	}
}

func TestDamageIsReportedAndLeftAlone(t *testing.T) {
	for name, damage := range map[string]struct {
		file   string
		change func([]byte) []byte
	}{
		"a cut-off end":      {"msgs/1.blk", func(b []byte) []byte { return b[:len(b)-20] }},
		"an emptied file":    {"msgs/1.blk", func([]byte) []byte { return nil }},
		"a lost record":      {"msgs/1.blk", func(b []byte) []byte { return b[:b[0]] }},
		"a changed word":     {"msgs/1.blk", func(b []byte) []byte { return bytes.Replace(b, []byte("two"), []byte("tw0"), 1) }},
		"the last record":    {"msgs/1.blk", func(b []byte) []byte { b[len(b)-1]++; return b }},
		"a changed length":   {"msgs/1.blk", func(b []byte) []byte { b[1] = 0x7f; return b }},
		"garbage":            {"msgs/1.blk", func([]byte) []byte { return []byte(strings.Repeat("garbage ", 50)) }},
		"zeros":              {"msgs/1.blk", func(b []byte) []byte { return make([]byte, len(b)) }},
		"a bad description":  {"meta.inf", func(b []byte) []byte { return b[:len(b)/2] }},
		"an empty meta file": {"meta.sum", func([]byte) []byte { return nil }},
	} {
		t.Run(name, func(t *testing.T) {
			dir, stream := usedFolder(t)
			rewrite(t, filepath.Join(stream, damage.file), damage.change)
			if !slices.Contains([]string{"a cut-off end", "an emptied file", "a lost record"}, name) { // after a crash, those are torn writes
				markCrashed(t, dir)
			}
			before := snapshot(t, dir)
			conn, err := Open(t.Context(), options(dir))
			if err == nil {
				conn.Close()
			}
			if !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), stream) {
				t.Fatalf("got %v", err)
			}
			if !maps.Equal(before, snapshot(t, dir)) {
				t.Error("the folder was changed")
			}
			// The error's advice must work.
			part := stream
			if strings.HasSuffix(damage.file, ".blk") {
				part = filepath.Join(stream, damage.file)
			}
			if err := os.Rename(part, filepath.Join(t.TempDir(), "aside")); err != nil {
				t.Fatal(err)
			}
			_, q := openQueue(t, dir)
			push(t, q, "a", "four")
			if got := drain(t, q, 1, func(*Job) {}); got[0] != "four" {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestATornWriteIsNoDamage(t *testing.T) {
	for name, tear := range map[string]func([]byte) []byte{
		"half a record": func(b []byte) []byte { return append(b, b[:40]...) },
		"two bytes":     func(b []byte) []byte { return append(b, b[:2]...) },
		"zeros":         func(b []byte) []byte { return append(b, make([]byte, 100)...) },
	} {
		t.Run(name, func(t *testing.T) {
			dir, stream := usedFolder(t)
			rewrite(t, filepath.Join(stream, "msgs", "1.blk"), tear)
			markCrashed(t, dir)
			_, q := openQueue(t, dir)
			if got := drain(t, q, 3, func(*Job) {}); !slices.Equal(got, []string{"one", "two", "three"}) {
				t.Errorf("got %q", got)
			}
		})
	}
}

func FuzzSkipRecords(f *testing.F) {
	f.Add([]byte("\x1e\x00\x00\x80" + strings.Repeat("\x00", 40)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if rest := skipRecords(data, checksummer("stream-1")); !bytes.HasSuffix(data, rest) {
			t.Errorf("%q is not the end of %q", rest, data)
		}
	})
}
