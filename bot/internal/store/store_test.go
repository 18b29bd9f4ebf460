package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/unstuck/unstuck/bot/internal/queue"
	"github.com/unstuck/unstuck/bot/internal/store"
)

func open(t *testing.T, dir string, size int64, age time.Duration) (*store.Store, *queue.Conn) {
	t.Helper()
	conn, err := queue.Open(t.Context(), queue.Options{Dir: dir, Log: slog.New(slog.DiscardHandler)})
	check(t, err)
	t.Cleanup(conn.Close)
	s, err := store.Open(t.Context(), conn, "records", store.Limits{Size: size, Share: 100_000, Age: age})
	check(t, err)
	return s, conn
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func get(t *testing.T, s *store.Store, key string) string {
	t.Helper()
	value, err := s.Get(t.Context(), key)
	check(t, err)
	if value == nil {
		return "nothing"
	}
	return string(value)
}

func TestAnyStringIsAKey(t *testing.T) {
	s, _ := open(t, t.TempDir(), 1<<20, time.Hour)
	keys := []string{"", "*", ">", "a.b c\r\n", "🔴"}
	for _, key := range keys {
		if got := get(t, s, key); got != "nothing" {
			t.Errorf("%q has %q before its first write", key, got)
		}
		check(t, s.Put(t.Context(), key, key, []byte(key)))
	}
	for _, key := range keys {
		if got := get(t, s, key); got != key {
			t.Errorf("%q has %q", key, got)
		}
	}
}

func TestUpdateIsAtomic(t *testing.T) {
	s, _ := open(t, t.TempDir(), 1<<20, time.Hour)
	var writers sync.WaitGroup
	for range 20 {
		writers.Go(func() {
			if err := s.Update(t.Context(), "n", "ann", func(old []byte) ([]byte, error) { return append(old, 'x'), nil }); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	refusal := errors.New("no")
	if err := s.Update(t.Context(), "n", "ann", func([]byte) ([]byte, error) { return []byte("y"), refusal }); !errors.Is(err, refusal) {
		t.Errorf("got %v", err)
	}
	check(t, s.Update(t.Context(), "n", "ann", func([]byte) ([]byte, error) { return nil, nil }))
	if got := get(t, s, "n"); len(got) != 20 {
		t.Errorf("got %q", got)
	}
}

func TestForgetErasesOneOwner(t *testing.T) {
	dir := t.TempDir()
	s, conn := open(t, dir, 1<<20, time.Hour)
	check(t, s.Put(t.Context(), "a1", "ann", []byte("ann's first puzzle")))
	check(t, s.Put(t.Context(), "b", "bob", []byte("bob's puzzle")))
	check(t, s.Put(t.Context(), "a2", "ann", []byte("ann's second puzzle")))
	check(t, s.Forget(t.Context(), "ann"))
	conn.Close()

	var disk []byte
	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		disk = append(disk, data...)
		return err
	}))
	if bytes.Contains(disk, []byte("ann's")) || !bytes.Contains(disk, []byte("bob's")) {
		t.Errorf("the disk holds %q", disk)
	}
	s, _ = open(t, dir, 1<<20, time.Hour)
	if got := get(t, s, "a1") + ", " + get(t, s, "a2") + ", " + get(t, s, "b"); got != "nothing, nothing, bob's puzzle" {
		t.Errorf("got %s", got)
	}
	check(t, s.Update(t.Context(), "a1", "ann", func([]byte) ([]byte, error) { return []byte("anew"), nil }))
}

func TestOldestRecordsMakeRoom(t *testing.T) {
	s, _ := open(t, t.TempDir(), 20_000, time.Hour)
	for i := range 30 {
		check(t, s.Put(t.Context(), fmt.Sprint(i), "ann", make([]byte, 1000)))
	}
	if get(t, s, "0") != "nothing" || len(get(t, s, "20")) != 1000 {
		t.Error("the wrong records went")
	}
}

func TestAShorterRetentionAppliesToOldRecords(t *testing.T) {
	dir := t.TempDir()
	s, conn := open(t, dir, 1<<20, time.Hour)
	check(t, s.Put(t.Context(), "k", "ann", []byte("v")))
	conn.Close()
	s, _ = open(t, dir, 1<<20, 200*time.Millisecond)
	for deadline := time.Now().Add(time.Minute); get(t, s, "k") != "nothing"; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the record did not expire")
		}
	}
}

func TestAnOwnerPastTheirShareLosesOnlyTheirOwnOldest(t *testing.T) {
	s, _ := open(t, t.TempDir(), 200_000, time.Hour)
	check(t, s.Put(t.Context(), "game", "ann", []byte("ann's game")))
	for i := range 60 {
		key, value := fmt.Sprint(i), make([]byte, 10_000)
		if i%2 == 0 {
			check(t, s.Put(t.Context(), key, "mallory", value))
		} else {
			check(t, s.Update(t.Context(), key, "mallory", func([]byte) ([]byte, error) { return value, nil }))
		}
	}
	if got := get(t, s, "game"); got != "ann's game" {
		t.Errorf("ann has %s", got)
	}
	if get(t, s, "48") != "nothing" || get(t, s, "51") == "nothing" || get(t, s, "59") == "nothing" {
		t.Error("the wrong records went")
	}
}

// After a crash JetStream rebuilds a stream from its files, which still hold
// the earlier values of a record.
func TestForgottenRecordsStayForgottenAfterACrash(t *testing.T) {
	dir := t.TempDir()
	s, _ := open(t, dir, 1<<20, time.Hour)
	check(t, s.Put(t.Context(), "first", "bob", []byte("stays")))
	check(t, s.Put(t.Context(), "ann", "ann", []byte("earlier")))
	check(t, s.Put(t.Context(), "ann", "ann", []byte("later")))
	check(t, s.Forget(t.Context(), "ann"))
	snapshot := t.TempDir()
	check(t, os.CopyFS(snapshot, os.DirFS(dir)))
	s, _ = open(t, snapshot, 1<<20, time.Hour)
	if got := get(t, s, "first") + ", " + get(t, s, "ann"); got != "stays, nothing" {
		t.Errorf("got %s", got)
	}
}
