package queue

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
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

func rewrite(t *testing.T, path string, change func([]byte) []byte) []byte {
	data, _ := os.ReadFile(path) // a new file is empty
	data = change(data)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return data
}

func markCrashed(t *testing.T, dir string) {
	must(0, os.Remove(filepath.Join(dir, inventoryFile)))
	if err := createSynced(filepath.Join(dir, runningMark)); err != nil {
		t.Fatal(err)
	}
}

// reopen starts on a folder, and returns the next messages and what was logged.
func reopen(t *testing.T, dir string, n int) (messages []string, logged string) {
	t.Helper()
	var logs bytes.Buffer
	conn, err := Open(t.Context(), Options{Dir: dir, Log: slog.New(slog.NewTextHandler(&logs, &slog.HandlerOptions{Level: slog.LevelError}))})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	logged = logs.String()
	q := must(conn.Queue(t.Context(), "jobs", jobLimits))
	push(t, q, "a", "new")
	messages = drain(t, q, n, func(*Job) {})
	if _, err := os.Stat(filepath.Join(dir, copiesFolder)); err == nil {
		t.Error("the copies of sound files are still there")
	}
	return messages, logged
}

func TestDamageIsRecoveredReportedAndKept(t *testing.T) {
	const first, second = "msgs/1.blk", "msgs/2.blk"
	for name, c := range map[string]struct {
		file   string
		change func([]byte) []byte
		want   string
	}{
		"the last 5 bytes zeroed": {first, func(b []byte) []byte { clear(b[len(b)-5:]); return b }, "one two"},
		"a new block of zeros":    {second, func([]byte) []byte { return make([]byte, 4096) }, "one two three"},
		"half a record":           {first, func(b []byte) []byte { return append(b, b[:40]...) }, "one two three"},
		"two more bytes":          {first, func(b []byte) []byte { return append(b, b[:2]...) }, "one two three"},
		"zeros at the end":        {first, func(b []byte) []byte { return append(b, make([]byte, 100)...) }, "one two three"},
		"a cut-off end":           {first, func(b []byte) []byte { return b[:len(b)-20] }, "one two"},
		"a changed word":          {first, func(b []byte) []byte { return bytes.Replace(b, []byte("two"), []byte("tw0"), 1) }, "one three"},
		"a zeroed beginning":      {first, func(b []byte) []byte { clear(b[:30]); return b }, "two three"},
		"garbage":                 {first, func([]byte) []byte { return []byte(strings.Repeat("garbage ", 50)) }, ""},
		"a bad description":       {"meta.inf", func(b []byte) []byte { return b[:len(b)/2] }, "one two three"},
		"a bad checksum of it":    {"meta.sum", func([]byte) []byte { return []byte("0") }, "one two three"},
	} {
		for _, crashed := range []bool{true, false} {
			t.Run(fmt.Sprint(name, ", crashed ", crashed), func(t *testing.T) {
				dir, stream := usedFolder(t)
				file := filepath.Join(stream, c.file)
				damaged := rewrite(t, file, c.change)
				if crashed {
					markCrashed(t, dir)
				}
				want := append(strings.Fields(c.want), "new")
				got, logged := reopen(t, dir, len(want))
				if !slices.Equal(got, want) || !strings.Contains(logged, file) {
					t.Errorf("got %q, and logged %s", got, logged)
				}
				copies := must(filepath.Glob(filepath.Join(dir, keptFolder, "*", strings.TrimPrefix(file, dir))))
				if len(copies) != 1 || !bytes.Equal(must(os.ReadFile(copies[0])), damaged) {
					t.Errorf("kept %q", copies)
				}
				if _, logged := reopen(t, dir, 1); logged != "" {
					t.Errorf("the next start logged %s", logged)
				}
			})
		}
	}
}

func TestSeveralDamagedFilesTakeOneStart(t *testing.T) {
	dir, stream := usedFolder(t)
	rewrite(t, filepath.Join(stream, "msgs", "1.blk"), func(b []byte) []byte { return append(b, 1) })
	rewrite(t, filepath.Join(stream, "msgs", "2.blk"), func([]byte) []byte { return make([]byte, 100) })
	markCrashed(t, dir)
	if got, logged := reopen(t, dir, 4); got[2] != "three" || strings.Count(logged, "dropped") != 2 {
		t.Errorf("got %q, and logged %s", got, logged)
	}
}

func TestOnlyTheDamagedRecordsAreLost(t *testing.T) {
	dir := t.TempDir()
	conn, q := openQueue(t, dir)
	var want []string
	for i := range 30 {
		text := fmt.Sprintf("message %02d", i)
		push(t, q, strconv.Itoa(i), text)
		if i == 20 { // The note of this deletion lies behind the damage.
			must(0, q.stream.DeleteMsg(t.Context(), 1))
		}
		if !slices.Contains([]int{0, 6, 15, 16, 29}, i) {
			want = append(want, text)
		}
	}
	conn.Close()
	files := must(filepath.Glob(filepath.Join(dir, "jetstream", "*", "streams", "*", "msgs", "*.blk")))
	rewrite(t, slices.Max(files), func(b []byte) []byte {
		at := func(text string) int { return bytes.Index(b, []byte(text)) }
		b[at("message 06")]++
		clear(b[at("message 15"):at("message 16")])
		return b[:at("message 29")]
	})
	markCrashed(t, dir)
	got, logged := reopen(t, dir, len(want)+1)
	if slices.Sort(got); !slices.Equal(got, append(want, "new")) || strings.Count(logged, "dropped") != 1 {
		t.Errorf("got %q, and logged %s", got, logged)
	}
}

// No checksum shows these, but an orderly stop has listed the files.
func TestLostRecordsAreReported(t *testing.T) {
	for name, lose := range map[string]func(file string) error{
		"an emptied file": func(file string) error { return os.Truncate(file, 0) },
		"a deleted file":  os.Remove,
	} {
		dir, stream := usedFolder(t)
		file := filepath.Join(stream, "msgs", "1.blk")
		must(0, lose(file))
		if _, logged := reopen(t, dir, 1); !strings.Contains(logged, file) {
			t.Errorf("%s: logged %q", name, logged)
		}
	}
}

func TestSoundFilesAreNeverCalledDamaged(t *testing.T) {
	for _, crashed := range []bool{true, false} {
		dir, _ := usedFolder(t)
		if crashed {
			markCrashed(t, dir)
		}
		got, logged := reopen(t, dir, 4)
		if _, err := os.Stat(filepath.Join(dir, keptFolder)); got[2] != "three" || logged != "" || err == nil {
			t.Errorf("got %q, and logged %s", got, logged)
		}
	}
}
