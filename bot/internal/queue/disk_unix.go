//go:build linux || darwin

package queue

import "golang.org/x/sys/unix"

func diskSpace(dir string) (free, total uint64, ok bool) {
	var fs unix.Statfs_t
	err := unix.Statfs(dir, &fs)
	return fs.Bavail * uint64(fs.Bsize), fs.Blocks * uint64(fs.Bsize), err == nil
}
