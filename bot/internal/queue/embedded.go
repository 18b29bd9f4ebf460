package queue

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"
)

// ErrDiskFull means that the data folder's disk has too little room left.
var ErrDiskFull = errors.New("the disk is full")

// An embedded server has no socket, and its data folder to itself.
type embedded struct {
	dir    string
	lock   *flock.Flock
	server *server.Server
	// orderly holds while every write so far is known to be whole.
	orderly atomic.Bool
	// sound is the files as the start left them.
	sound inventory
}

const (
	// runningMark is a file that only an orderly stop removes.
	runningMark = "running"
	// inventoryTime is what a stop can spare for reading the changed files.
	inventoryTime = 500 * time.Millisecond
)

func startEmbedded(dir string, log *slog.Logger, fail func(error)) (_ *embedded, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder (set UNSTUCK_DATA_DIR to another): %w", err)
	}
	// JetStream takes no lock, and two servers would overwrite each other.
	e := &embedded{dir: dir, lock: flock.New(filepath.Join(dir, "lock"))}
	if locked, err := e.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock the data folder: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("the data folder %s is already in use by another unstuck process: stop it, or set UNSTUCK_DATA_DIR to another folder", dir)
	}
	defer func() {
		if err != nil {
			e.stop()
		}
	}()
	if err := checkSpace(dir, 0); err != nil {
		return nil, err
	}
	mark := filepath.Join(dir, runningMark)
	_, unmarked := os.Stat(mark)
	recovery, err := beginRecovery(dir, unmarked != nil, log)
	if err != nil {
		return nil, err
	}
	defer recovery.close()
	if err := createSynced(mark); err != nil {
		return nil, fmt.Errorf("cannot write to the data folder: %w", err)
	}
	e.orderly.Store(true)
	err = recovery.run(func() (*server.Server, error) {
		err := e.startServer(log, fail)
		return e.server, err
	})
	if err != nil {
		e.orderly.Store(false)
		return nil, err
	}
	e.sound = recovery.finish()
	_ = e.sound.save(dir) // it only spares the start after a crash some copying
	return e, nil
}

func (e *embedded) startServer(log *slog.Logger, fail func(error)) (err error) {
	e.server, err = server.NewServer(&server.Options{
		ServerName: "unstuck",
		DontListen: true,
		NoSigs:     true,
		JetStream:  true,
		StoreDir:   e.dir,
		SyncAlways: true,
		// The streams have caps of their own. Left to itself, the server
		// would refuse caps that add up to more than the disk has free.
		JetStreamMaxStore:  1 << 60,
		JetStreamMaxMemory: 64 << 20,
	})
	if err != nil {
		return err
	}
	trouble := make(chan error, 1)
	e.server.SetLogger(serverLog{log, func(err error) {
		err = fmt.Errorf("the store in %s failed (is the disk full, or read-only?): %w", e.dir, err)
		e.orderly.Store(false)
		fail(err)
		select {
		case trouble <- err:
		default:
		}
	}}, false, false)
	e.server.Start()
	select {
	case err := <-trouble:
		return err
	default:
	}
	if !e.server.ReadyForConnections(patience) {
		return errors.New("the embedded queue did not start")
	}
	return nil
}

func (e *embedded) stop() {
	if e.server != nil {
		e.server.Shutdown()
		e.server.WaitForShutdown()
	}
	if e.orderly.Load() {
		if files, err := takeInventory(e.dir, e.sound, time.Now().Add(inventoryTime)); err == nil && files.save(e.dir) == nil {
			_ = os.Remove(filepath.Join(e.dir, runningMark)) // if it stays, the next start just suspects a crash
		}
	}
	_ = e.lock.Close() // the system releases it at exit in any case
}

func createSynced(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}

// checkSpace keeps a reserve, so that work already accepted can finish and
// JetStream never meets a failed write, after which a stream takes no more.
func checkSpace(dir string, toWrite int64) error {
	free, total, ok := diskSpace(dir)
	if reserve := min(32<<20, total/8); ok && free < reserve+uint64(toWrite) {
		return fmt.Errorf("%w: no space left for %s, with %d KiB free and %d KiB needed; free some, and leave that folder as it is",
			ErrDiskFull, dir, free>>10, reserve>>10)
	}
	return nil
}

// serverLog passes on what the embedded server says, and spots its failures,
// which it reports in no other way.
type serverLog struct {
	log  *slog.Logger
	fail func(error)
}

func (serverLog) Noticef(string, ...any) {}
func (serverLog) Debugf(string, ...any)  {}
func (serverLog) Tracef(string, ...any)  {}

func (l serverLog) Warnf(format string, args ...any) {
	l.report(fmt.Sprintf(format, args...))
}

func (l serverLog) Errorf(format string, args ...any) {
	l.report(fmt.Sprintf(format, args...))
}

func (l serverLog) Fatalf(format string, args ...any) {
	l.fail(fmt.Errorf(format, args...))
}

func (l serverLog) report(text string) {
	lower := strings.ToLower(text)
	for _, sign := range []string{"critical write error", "will be disabled", "error recreating stream"} {
		if strings.Contains(lower, sign) {
			l.fail(errors.New(strings.TrimSpace(text)))
			return
		}
	}
	// After a kill the index is always behind the records, and is rebuilt.
	if strings.Contains(lower, "stream state") {
		l.log.Debug("embedded queue", "says", text)
		return
	}
	l.log.Warn("embedded queue", "says", text)
}
