package cli

import (
	"context"
	"log/slog"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const (
	maxBallast = 32 << 20
	// The process is idle if it allocates under idleBytes in idleCheck, and
	// worth tidying if it has allocated tidyBytes since it last was.
	idleCheck = 3 * time.Second
	idleBytes = 1 << 20
	tidyBytes = 4 << 20
	// The queue holds on to its buffers for ten seconds, so the process tidies
	// once more, this many checks later.
	secondLook = 4
)

// tuneRuntime makes the settings that are the whole process's to make.
func tuneRuntime(ctx context.Context, workers int) {
	// Go lets a busy goroutine run for 10 ms while others wait for its thread. With a
	// spare thread for each search, the operating system does the scheduling instead,
	// and lets a quick request in at once.
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + max(workers, 0))
	}
	// Outside a container there is no limit to find, and none is needed.
	_, _ = memlimit.Set(memlimit.WithLogger(slog.New(slog.DiscardHandler)))

	// The live heap is so small that every picture or two would start a
	// collection. Ballast is never touched, so it takes no memory, and unlike a
	// higher GOGC it does not multiply the size of a large search.
	ballast := make([]byte, min(maxBallast, debug.SetMemoryLimit(-1)/16))
	go func() {
		tidyWhenIdle(ctx)
		runtime.KeepAlive(ballast)
	}()
}

// tidyWhenIdle gives a burst's garbage back to the system once it is over.
func tidyWhenIdle(ctx context.Context) {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	var checked, tidied uint64
	again := 0 // counts down to the second look
	for tick := time.Tick(idleCheck); ; {
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
		metrics.Read(sample)
		now := sample[0].Value.Uint64()
		if now-checked < idleBytes {
			again--
			if now-tidied > tidyBytes {
				tidied, again = now, secondLook
			}
			if again == secondLook || again == 0 {
				runtime.GC() // pools outlive one collection
				debug.FreeOSMemory()
			}
		}
		checked = now
	}
}
