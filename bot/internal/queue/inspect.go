package queue

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats.go/jetstream"
)

// InspectFolder finds out whether the embedded server could use dir, and leaves
// it as it is. inUse is set if a process has it now.
func InspectFolder(dir string) (inUse bool, err error) {
	existing := dir
	for {
		_, err := os.Stat(existing)
		if !errors.Is(err, fs.ErrNotExist) || existing == filepath.Dir(existing) {
			break
		}
		existing = filepath.Dir(existing)
	}
	probe, err := os.CreateTemp(existing, ".unstuck-check-")
	if err == nil {
		err = errors.Join(probe.Sync(), probe.Close(), os.Remove(probe.Name()))
	}
	if err != nil {
		return false, fmt.Errorf("cannot write to the data folder (let this user, or set UNSTUCK_DATA_DIR to another): %w", err)
	}
	if err := checkSpace(existing, 0); err != nil {
		return false, err
	}
	lock := flock.New(filepath.Join(dir, "lock"), flock.SetFlag(os.O_RDWR))
	defer lock.Close()
	free, err := lock.TryLock()
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, fmt.Errorf("cannot lock the data folder (is it another user's?): %w", err)
	}
	return !free, nil
}

// InspectServers finds out whether the external servers in opts can hold
// streams of the given total size, and creates none. It returns their version.
func InspectServers(ctx context.Context, opts Options, size int64) (version string, err error) {
	c, err := Open(ctx, opts)
	if err != nil {
		return "", err
	}
	defer c.Close()
	account, err := c.js.AccountInfo(ctx)
	switch {
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return "", fmt.Errorf("turn on JetStream (nats-server -js) for the account in NATS_URL: %w", err)
	case err != nil:
		return "", fmt.Errorf("JetStream does not answer (has the cluster a leader, and may this user publish to $JS.API?): %w", err)
	case c.replicas > 1 && c.nc.ConnectedClusterName() == "":
		return "", fmt.Errorf("NATS_REPLICAS is %d, but the server is in no cluster: unset it", c.replicas)
	case account.Limits.MaxStore > 0 && account.Limits.MaxStore < size:
		return "", fmt.Errorf("the account may store only %d MiB: raise its limit, or lower UNSTUCK_STORE_SIZE", account.Limits.MaxStore>>20)
	}
	return c.nc.ConnectedServerVersion(), nil
}
