package queue

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

func openFiles(t *testing.T, size int64) *Files {
	conn, _ := openQueue(t, t.TempDir())
	return must(conn.Files(t.Context(), size, time.Hour))
}

func noise(size int) []byte {
	data := make([]byte, size)
	must(rand.NewChaCha8([32]byte{}).Read(data))
	return data
}

func put(t *testing.T, f *Files, owner, name string, data []byte) {
	t.Helper()
	if err := f.Put(t.Context(), owner, name, data); err != nil {
		t.Fatalf("%s's file %s: %v", owner, name, err)
	}
}

func wantEmpty(t *testing.T, f *Files) {
	t.Helper()
	if state := must(f.stream.Info(t.Context())).State; state.Msgs != 0 {
		t.Errorf("%d messages of %d bytes stay behind", state.Msgs, state.Bytes)
	}
}

func TestFilesComeBackWholeAndLeaveNothingBehind(t *testing.T) {
	files, ctx := openFiles(t, 3<<20), t.Context()
	for _, size := range []int{0, 1, maxChunk, 2*maxChunk + 7, 5} {
		put(t, files, "ann", "picture", noise(size))
		if got := must(files.Get(ctx, "ann", "picture")); !bytes.Equal(got, noise(size)) {
			t.Errorf("%d bytes came back changed", size)
		}
	}
	if err := files.Put(ctx, "ann", "huge", make([]byte, 4<<20)); !errors.Is(err, ErrFull) {
		t.Errorf("past the cap: %v", err)
	}
	if err := errors.Join(files.Delete(ctx, "ann", "picture"), files.Delete(ctx, "ann", "picture")); err != nil {
		t.Fatal(err)
	}
	if _, err := files.Get(ctx, "ann", "picture"); !errors.Is(err, ErrNotFound) {
		t.Errorf("after deleting: %v", err)
	}
	wantEmpty(t, files)
}

func TestFilesOfVersion1StillOpen(t *testing.T) {
	files, ctx := openFiles(t, 3<<20), t.Context()
	must(must(files.conn.js.ObjectStore(ctx, bucket)).PutBytes(ctx, Token("upload"), noise(300_000)))
	if !must(files.Has(ctx, "ann", "upload")) || !bytes.Equal(must(files.Get(ctx, "ann", "upload")), noise(300_000)) {
		t.Error("the file is missing or changed")
	}
	if err := files.Delete(ctx, "ann", "upload"); err != nil {
		t.Fatal(err)
	}
	wantEmpty(t, files)
}

func TestAnOwnerPastTheirShareLosesTheirOwnOldestFiles(t *testing.T) {
	const size = 1_600_000
	files := openFiles(t, size)
	put(t, files, "ann", "before", noise(size/16))
	for i := range 20 {
		put(t, files, "mallory", fmt.Sprint(i), noise(size/16))
	}
	put(t, files, "ann", "after", noise(size/16))
	for name, want := range map[string]bool{"0": false, "15": false, "16": true, "19": true} {
		if got := must(files.Has(t.Context(), "mallory", name)); got != want {
			t.Errorf("mallory has file %s: %t", name, got)
		}
	}
	if !must(files.Has(t.Context(), "ann", "before")) {
		t.Error("ann's file went")
	}
}

func TestAFullStoreTakesRoomOnlyFromHoarders(t *testing.T) {
	const size = 640_000
	files := openFiles(t, size)
	put(t, files, "ann", "first", noise(size/100))
	for i := range 150 {
		put(t, files, fmt.Sprint("group", i%10), fmt.Sprint(i), noise(size/100))
	}
	if !must(files.Has(t.Context(), "ann", "first")) {
		t.Error("ann's file went")
	}

	files = openFiles(t, size)
	var err error
	for i := 0; err == nil && i < 150; i++ {
		err = files.Put(t.Context(), fmt.Sprint("person", i), "one", noise(size/100))
	}
	if !errors.Is(err, ErrFull) || !must(files.Has(t.Context(), "person0", "one")) {
		t.Errorf("with one file each: %v", err)
	}
}
