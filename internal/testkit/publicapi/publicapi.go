// Package publicapi compares what the code offers with api.txt, the record of
// what releases have promised.
package publicapi

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/cases"
)

// Check fails the test unless offered is exactly the record's lines that start
// with section and a space. It prints the lines to add for what is new.
func Check(tb testing.TB, section string, offered []string) {
	tb.Helper()
	record, err := os.ReadFile(filepath.Join(cases.Root(), "api.txt"))
	if err != nil {
		tb.Fatal(err)
	}
	broken, added := compare(string(record), section, offered)
	if len(broken) > 0 {
		tb.Errorf("these were promised in api.txt, and must keep working:\n%s", strings.Join(broken, "\n"))
	}
	if len(added) > 0 {
		tb.Errorf("these are new; add them to api.txt if they are meant to stay for good:\n%s", strings.Join(added, "\n"))
	}
}

func compare(record, section string, offered []string) (broken, added []string) {
	var promised []string
	for line := range strings.Lines(record) {
		line = strings.TrimSpace(line)
		if item, ok := strings.CutPrefix(line, section+" "); ok {
			if promised = append(promised, item); !slices.Contains(offered, item) {
				broken = append(broken, line)
			}
		}
	}
	for _, item := range offered {
		if !slices.Contains(promised, item) {
			added = append(added, section+" "+item)
		}
	}
	return broken, added
}
