package queue

import (
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const (
	// inventoryFile is optional: without it, a start only takes longer.
	inventoryFile = "inventory.json"
	// serverFolder is where the server keeps everything, within the data folder.
	serverFolder = "jetstream"
)

// An inventory describes the server's files, by their paths within the data
// folder, as they were when last known to be sound. It treats them as mere bytes,
// so it holds for any version of the server.
type inventory map[string]fileState

type fileState struct {
	Size int64 `json:"size"`
	// Sum is zero if there was no time to read the file.
	Sum      uint32 `json:"sum,omitempty"`
	modified time.Time
}

func (f fileState) matches(other fileState) bool { return f.Size == other.Size && f.Sum == other.Sum }

// takeInventory reads each file that has been written since known was taken. It
// leaves out the sums of those that it comes to after the deadline, if any.
func takeInventory(dir string, known inventory, deadline time.Time) (inventory, error) {
	now, folder := inventory{}, os.DirFS(dir)
	err := fs.WalkDir(folder, serverFolder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		state := fileState{Size: info.Size(), modified: info.ModTime()}
		if old := known[name]; old.Size == state.Size && old.modified.Equal(state.modified) {
			state.Sum = old.Sum
		} else if deadline.IsZero() || time.Now().Before(deadline) {
			state.Sum, err = checksum(folder, name)
		}
		now[name] = state
		return err
	})
	if errors.Is(err, fs.ErrNotExist) && len(now) == 0 {
		return now, nil
	}
	return now, err
}

func sumTable() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) }

func checksum(folder fs.FS, name string) (uint32, error) {
	f, err := folder.Open(name)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	sum := crc32.New(sumTable())
	_, err = io.Copy(sum, f)
	return sum.Sum32(), err
}

func loadInventory(dir string) inventory {
	var list inventory
	if data, err := os.ReadFile(filepath.Join(dir, inventoryFile)); err != nil || json.Unmarshal(data, &list) != nil {
		return nil
	}
	return list
}

func (list inventory) save(dir string) error {
	data, err := json.Marshal(list)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, inventoryFile), data, 0o600)
}
