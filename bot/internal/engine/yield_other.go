//go:build !linux

package engine

// yieldThread does nothing where a priority belongs to the whole process.
func yieldThread() {}
