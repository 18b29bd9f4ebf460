package queue

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// Only JetStream can judge its files. At a bad record it cuts the file off and
// goes on, and what it cuts is gone. So a recovery first copies the files that
// are not known to be sound, then lets the server start, and keeps the copies of
// those that it cut. salvage.go wins back the sound records behind a cut.
//
// A record is synced before it is acknowledged. So what a power loss tears, and
// JetStream then drops, is a record that nobody was told of.

const (
	// copiesFolder holds the copies during a recovery, and keptFolder afterwards.
	copiesFolder = "recovering"
	keptFolder   = "damaged"
	// scratchFile is written and then renamed, so that no file is ever half there.
	scratchFile = copiesFolder + "/partial"

	// streamFolders and indexFile are all that we know of the server's folders. If
	// they change, damage goes unreported, but nothing sound is harmed.
	streamFolders = serverFolder + "/*/streams/*"
	// indexFile lets the server open a stream without reading its records.
	indexFile = "msgs/index.db"
)

// A recovery is the start of the server on files that may be damaged.
type recovery struct {
	dir string
	log *slog.Logger
	// found is the files before the server touched them.
	found inventory
	// doubtful are those that are not known to be sound.
	doubtful map[string]*suspect
	// damage says what is wrong, for each file that is known to be damaged.
	damage map[string]string
}

// beginRecovery copies the doubtful files. After an orderly stop there are none,
// unless something else has changed them.
func beginRecovery(dir string, orderly bool, log *slog.Logger) (*recovery, error) {
	found, err := takeInventory(dir, nil, time.Time{})
	if err != nil {
		return nil, fmt.Errorf("cannot read the data folder, which must belong to the user who runs unstuck: %w", err)
	}
	r := &recovery{dir: dir, log: log, found: found, doubtful: map[string]*suspect{}, damage: map[string]string{}}
	sound := loadInventory(dir)
	for name, was := range sound {
		now, exists := found[name]
		switch {
		case !orderly || strings.HasSuffix(name, indexFile):
		case !exists:
			r.damage[name] = "it has gone since the last stop"
		case now.Size != was.Size || was.Sum != 0 && now.Sum != was.Sum:
			r.damage[name] = "it has changed since the last stop"
		}
	}
	for name, now := range found {
		if copied, err := os.Stat(r.path(copiesFolder, name)); err == nil && copied.Size() > now.Size {
			r.damage[name] = "JetStream cut it during a start that was interrupted"
		}
		if !now.matches(sound[name]) && !strings.HasSuffix(name, indexFile) {
			if err := r.watch(name); err != nil {
				log.Warn("cannot copy a file before it is checked", "file", r.path(name), "error", err)
			}
		}
	}
	return r, nil
}

// run starts the server, and again for as long as that wins back records.
func (r *recovery) run(start func() (*server.Server, error)) error {
	for {
		for _, stream := range r.streams() {
			if len(r.doubtfulIn(stream)) > 0 {
				_ = os.Remove(r.path(stream, indexFile)) // if it stays, damage shows only when that record is read
			}
		}
		s, err := start()
		if err != nil {
			return err
		}
		salvageable := r.reviewFiles()
		if len(salvageable) == 0 {
			return r.reviewStreams(s)
		}
		s.Shutdown()
		s.WaitForShutdown()
		for _, file := range salvageable {
			if err := file.offer(r.path(scratchFile)); err != nil {
				r.log.Warn("cannot salvage a damaged file", "error", err)
			}
		}
	}
}

func (r *recovery) path(names ...string) string {
	return filepath.Join(r.dir, filepath.FromSlash(path.Join(names...)))
}

func (r *recovery) streams() []string {
	folders, _ := fs.Glob(os.DirFS(r.dir), streamFolders) // fails only for a bad pattern
	// The server is still deleting those that start with a dot.
	return slices.DeleteFunc(folders, func(folder string) bool { return strings.HasPrefix(path.Base(folder), ".") })
}

func (r *recovery) doubtfulIn(stream string) []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(r.doubtful)), func(name string) bool { return !strings.HasPrefix(name, stream+"/") })
}

// watch copies a file aside, and holds it open to see whether it gets cut.
func (r *recovery) watch(name string) error {
	file := &suspect{path: r.path(name), copyPath: r.path(copiesFolder, name), found: r.found[name]}
	r.doubtful[name] = file
	if err := file.hold(); err != nil {
		return err
	}
	return r.copyAside(name, file.content())
}

func (r *recovery) close() {
	for _, file := range r.doubtful {
		file.release()
	}
}

// copyAside leaves a copy from an interrupted recovery as it is, since the
// original may have been cut since.
func (r *recovery) copyAside(name string, original io.Reader) error {
	to := r.path(copiesFolder, name)
	if _, err := os.Stat(to); err == nil {
		return nil
	}
	if err := errors.Join(checkSpace(r.dir, r.found[name].Size), os.MkdirAll(filepath.Dir(to), 0o700)); err != nil {
		return err
	}
	partial, err := os.OpenFile(r.path(scratchFile), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(partial, original)
	if err := errors.Join(err, partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), to)
}

// reviewFiles notes what a start has done to the doubtful files, and returns
// those that are worth offering again.
func (r *recovery) reviewFiles() (salvageable []*suspect) {
	for name, file := range r.doubtful {
		if file.wasCut() && file.assess() {
			salvageable = append(salvageable, file)
		}
		if file.lost > 0 {
			r.damage[name] = fmt.Sprintf("JetStream dropped %d of its %d bytes", file.lost, file.found.Size)
		}
	}
	return salvageable
}

// reviewStreams looks for streams that the server could not open.
func (r *recovery) reviewStreams(s *server.Server) error {
	report, err := s.Jsz(&server.JSzOptions{Accounts: true, Streams: true})
	if err != nil {
		return err
	}
	opened := map[string]bool{}
	for _, account := range report.AccountDetails {
		for _, stream := range account.Streams {
			opened[stream.Name] = true
		}
	}
	for _, stream := range r.streams() {
		if !opened[path.Base(stream)] {
			r.dropDescription(stream)
		}
	}
	return nil
}

// dropDescription deals with a stream that the server passed over, because it
// cannot read its settings. Creating the stream again takes its records over.
func (r *recovery) dropDescription(stream string) {
	for _, name := range r.doubtfulIn(stream) {
		r.damage[name] = "its stream's settings were unreadable, and are written anew"
	}
	_ = os.Remove(r.path(stream, server.JetStreamMetaFile)) // if these stay, the next start comes here again
	_ = os.Remove(r.path(stream, server.JetStreamMetaFileSum))
}

// finish reports the damage and keeps its copies. It returns the sound files.
func (r *recovery) finish() inventory {
	kept := path.Join(keptFolder, time.Now().UTC().Format("2006-01-02T150405.000Z"))
	for _, name := range slices.Sorted(maps.Keys(r.damage)) {
		log, to := r.log.With("file", r.path(name), "why", r.damage[name]), r.path(kept, name)
		if _, existed := r.found[name]; !existed {
			log.Error("went on without a lost file")
		} else if err := moveSynced(r.path(copiesFolder, name), to); err != nil {
			log.Error("recovered a damaged file, but could keep no copy of it", "error", err)
		} else {
			log.Error("recovered a damaged file", "copy", to)
		}
		delete(r.found, name)
	}
	if err := os.RemoveAll(r.path(copiesFolder)); err != nil {
		r.log.Warn("cannot delete the copies of sound files", "error", err)
	}
	return r.found
}

func moveSynced(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return createSynced(to)
}
