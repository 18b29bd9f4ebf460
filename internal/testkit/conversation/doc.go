// Package conversation holds tests that read as conversations. They run the
// whole bot, and talk to it through the real platform libraries and loopback
// fakes, and through the local page.
package conversation
