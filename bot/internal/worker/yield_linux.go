package worker

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// niceness gives a long search about a quarter of a core that it shares.
const niceness = 5

// yieldThread lets all other work go before the calling goroutine. Its thread
// stays locked and so ends with it, since a priority cannot be raised again.
func yieldThread() {
	runtime.LockOSThread()
	// The system call counts down from 20. Where either call is forbidden,
	// the search just runs at the usual priority.
	if now, err := unix.Getpriority(unix.PRIO_PROCESS, unix.Gettid()); err == nil {
		_ = unix.Setpriority(unix.PRIO_PROCESS, unix.Gettid(), 20-now+niceness)
	}
}
