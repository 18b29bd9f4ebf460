// Package cases gives tests the puzzles with known answers: those in the
// repository's testdata folder, and other people's data, which may lie in a
// folder named shared beside the checkout.
package cases

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A Case is one row of a case file.
type Case struct {
	// Name is the puzzle's name or class, such as "12x4+2".
	Name string
	// Answer is a shortest length, "<=N", "some", "none" or "invalid".
	Answer string
	// Puzzle has " / " for each line break.
	Puzzle string
}

// Load reads the case file with the given name, such as "rushhour.tsv". It
// skips the test if the file is outside data and is absent.
func Load(tb testing.TB, name string) []Case {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(root, "testdata", "cases", name))
	if os.IsNotExist(err) {
		data, err = os.ReadFile(Shared(tb, "cases", name))
	}
	if err != nil {
		tb.Fatal(err)
	}
	var rows []Case
	for line := range strings.Lines(string(data)) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), "\t", 3)
		if len(fields) != 3 {
			tb.Fatalf("%s: row %d does not have three fields", name, len(rows)+1)
		}
		rows = append(rows, Case{Name: fields[0], Answer: fields[1], Puzzle: fields[2]})
	}
	return rows
}

// Shared returns the path of a file of outside data, and skips the test if it
// is absent.
func Shared(tb testing.TB, elem ...string) string {
	tb.Helper()
	path, ok := Find(elem...)
	if !ok {
		tb.Skipf("%s is other people's data, and ../shared does not have it", filepath.Join(elem...))
	}
	return path
}

// Find returns the path of a file of outside data, and whether it exists.
func Find(elem ...string) (path string, ok bool) {
	path = filepath.Join(root, "..", "shared", filepath.Join(elem...))
	_, err := os.Stat(path)
	return path, err == nil
}

// Root returns the checkout's folder.
func Root() string { return root }

// root is found at start-up, before a test can leave its package's folder.
var root = func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()
