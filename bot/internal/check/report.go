// Package check finds out whether a bot's settings would work, without running
// the bot or disturbing one that runs.
package check

import (
	"fmt"
	"io"
	"strings"

	"github.com/unstuck/unstuck/bot/internal/platform"
)

// A Section is the findings about one part of the installation.
type Section struct {
	Title    string
	Findings platform.Findings
}

// Report writes the sections, and returns an error if any has a fault.
func Report(w io.Writer, sections ...Section) error {
	var text strings.Builder
	faults := 0
	for _, s := range sections {
		if len(s.Findings) > 0 {
			fmt.Fprintln(&text, s.Title)
		}
		for _, f := range s.Findings {
			fmt.Fprintf(&text, "  %-4s  %s\n", f.Level, f.Text)
			if f.Level == platform.Fault {
				faults++
			}
		}
	}
	if faults == 0 {
		text.WriteString("Nothing needs fixing.\n")
	}
	if _, err := io.WriteString(w, text.String()); err != nil || faults == 0 {
		return err
	}
	return fmt.Errorf("checks that failed: %d", faults)
}
