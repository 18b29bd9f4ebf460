//go:build !linux

package worker

// yieldThread does nothing where a priority belongs to the whole process.
func yieldThread() {}
