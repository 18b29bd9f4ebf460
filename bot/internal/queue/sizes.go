package queue

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// sizesFile lists the length of each block file at the last orderly stop.
// Checksums cannot show that a file was emptied, or cut between two records.
// The list is optional: without it, only that check is left out.
const sizesFile = "sizes.json"

func noteSizes(dir string) {
	folder := os.DirFS(dir)
	blocks, _ := fs.Glob(folder, "jetstream/*/streams/*/msgs/*.blk") // fails only for a bad pattern
	sizes := map[string]int64{}
	for _, name := range blocks {
		if info, err := fs.Stat(folder, name); err == nil {
			sizes[name] = info.Size()
		}
	}
	if data, err := json.Marshal(sizes); err == nil {
		_ = os.WriteFile(filepath.Join(dir, sizesFile), data, 0o600)
	}
}

// dropSizes removes the list before the files change.
func dropSizes(dir string) error {
	if err := os.Remove(filepath.Join(dir, sizesFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// verifySizes lets a file be missing, since that is how an operator gives it up.
func verifySizes(dir string) error {
	var sizes map[string]int64
	if data, err := os.ReadFile(filepath.Join(dir, sizesFile)); err == nil && json.Unmarshal(data, &sizes) != nil {
		sizes = nil
	}
	for name, size := range sizes {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if info, err := os.Stat(path); err == nil && info.Size() < size {
			return fmt.Errorf("the file %s has only %d of its %d bytes", path, info.Size(), size)
		}
	}
	return nil
}
