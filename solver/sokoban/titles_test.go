package sokoban

import (
	"strings"
	"testing"
)

func TestTitlesStayWithTheirLevels(t *testing.T) {
	for file, want := range map[string]string{
		"; 1\nL\n\n; 2\nL\n":                                 "1|2",
		"L\n; 1\n\nL\n; 2\n":                                 "1|2",
		"; Tiny set\n\nL\n; 1\n\nL\n; 2\n":                   "1|2",
		"Mine\n\nL\n\nLevel 1\n\nL\n\nLevel 2\n":             "Level 1|Level 2",
		"Mine\n\nL\nAlpha\n\nL\nBeta\n":                      "Alpha|Beta",
		"Mine\n\nL\nAlpha\n\nL\n":                            "Alpha|",
		"Two levels by me\n\nL\n\nAlpha\n\nL\n\nBeta\n":      "Alpha|Beta",
		"Alpha\nL\n\nBeta\nL\n\nThe end\n":                   "Alpha|Beta",
		"; 1\n\nL\nEasy\n\n; 2\n\nL\nHard\n":                 "1|2",
		"Alpha\n\nL\nAuthor: me\n\nBeta\n\nL\nAuthor: me\n":  "Alpha|Beta",
		"Title: Mine\n\nL\nTitle: Alpha\n\nL\nTitle: Beta\n": "Alpha|Beta",
		"L\nTitle: Alpha\n\nL\n\nL\nTitle: Gamma\n":          "Alpha||Gamma",
		"L\nTitle: Alpha\n\nL\n":                             "Alpha|",
		"Title: Alpha\nL\n\nTitle: Beta\nL\n":                "Alpha|Beta",
	} {
		var titles []string
		for _, level := range split(strings.ReplaceAll(file, "L\n", "#####\n#@$.#\n#####\n")) {
			titles = append(titles, level.Title)
		}
		if got := strings.Join(titles, "|"); got != want {
			t.Errorf("%q has the titles %q, want %q", file, got, want)
		}
	}
}
