// Package system tests the bot as an operator meets it: as real processes that
// are killed, restarted, clustered and loaded. It has no code of its own, and
// its tests run on Linux.
package system
