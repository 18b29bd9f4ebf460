package sokoban

import (
	"slices"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/cases"
	"github.com/unstuck/unstuck/solver"
)

const (
	corridor = "#######|#@-$-.#|#######"
	cellar   = "--#####|###---#|#@$$$-#|#-...-#|#######"
)

func TestRead(t *testing.T) {
	spaced := lines(strings.ReplaceAll(cellar, "-", " "))
	for name, test := range map[string]struct{ text, want, note string }{
		"spaces":            {text: spaced, want: cellar},
		"underscores":       {text: lines(strings.ReplaceAll(cellar, "-", "_")), want: cellar},
		"slashes":           {text: strings.ReplaceAll(spaced, "\n", " / "), want: cellar},
		"run-length":        {text: "7#|#@-$-.#|7#", want: corridor},
		"nested groups":     {text: "2(#2(#))#|#@-$-.#|7#|", want: corridor},
		"coded over lines":  {text: "7#|\n#@-$-.#|\n7#", want: corridor},
		"sok letters":       {text: "#######\n#p b .#\n#######", want: corridor},
		"common indent":     {text: "\t  #######\n\t  #@ $ .#\n\t  #######", want: corridor},
		"title and comment": {text: "; 12\n#12\nMy level\n" + spaced + "\nAuthor: me, @home, $5\n", want: cellar},
		"heading":           {text: "# My level #\n" + spaced, want: cellar},
		"row comment":       {text: "####### ; roof\n#@ $ .#\n#######", want: corridor},
		"double spacing":    {text: strings.ReplaceAll(spaced, "\n", "\n\n"), want: cellar},
		"one slc level":     {text: "<Level Id='a'><L>#######</L><L>#@ $ .#</L><L>#######</L></Level>", want: corridor},
		"decoration":        {text: "**#######\n--#@-$-.#\n*-#######", want: "**#######|--#@-$-.#|*-#######"},
		"missing corners":   {text: "-#####\n#@-$-.#\n-#####", want: "-#####|#@-$-.#|-#####"},
		"lost indent":       {text: strings.TrimSpace(spaced), want: cellar, note: "indent of 2 spaces"},
		"lost common one":   {text: "#######\n    #@ $ .#\n    #######", want: corridor, note: "indent of 4 spaces"},
		"lost but closed":   {text: "#####\n##   #\n#@$ .#\n######", want: "-#####|##---#|#@$-.#|######", note: "indent of 1 space "},
		"spaced bars":       {text: "####### | #@ $ .# | #######", want: corridor, note: "indent"},
		"em dashes":         {text: lines(strings.ReplaceAll(cellar, "--", "—")), want: cellar, note: `"--"`},
		"en dashes for two": {text: lines(strings.ReplaceAll(cellar, "--", "–")), want: cellar, note: `"--"`},
		"en dashes for one": {text: lines(strings.ReplaceAll(corridor, "-", "–")), want: corridor, note: `"-"`},
		"ellipsis":          {text: strings.ReplaceAll(spaced, "...", "…"), want: cellar, note: `"..."`},
	} {
		readings, err := read(test.text)
		if err != nil || len(readings) != 1 {
			t.Errorf("%s: %v, %v", name, readings, err)
			continue
		}
		if got := readings[0].Puzzle.String(); got != lines(test.want) {
			t.Errorf("%s: read as\n%s", name, got)
		}
		if notes := strings.Join(readings[0].Notes, " "); !strings.Contains(notes, test.note) || test.note == "" && notes != "" {
			t.Errorf("%s: notes %q, want %q", name, notes, test.note)
		}
		if got := score(test.text); got < 50 {
			t.Errorf("%s: score %d", name, got)
		}
	}
}

func TestReadErrors(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"nothing":          {"hello", "no Sokoban level"},
		"open side":        {"#######\n#@ $ .\n#######", "open at row 2, column 7"},
		"open top":         {"### ###\n#@ $ .#\n#######", "open at row 1, column 4"},
		"open inner wall":  {"#####\n#   #\n#    \n#   ####\n#@ $ . #\n########", "open at row 3, column 5"},
		"eaten stars":      {"#########\n#@ $ .  #\n#   #\n#########", "code block"},
		"titled, shifted":  {"Cellar\n#####\n###   #\n#@$ . #\n#######", "open at row 1"},
		"flattened":        {"####### #@ $ .# #######", "all in one row"},
		"no pusher":        {"#######\n#  $ .#\n#######", "no pusher"},
		"two pushers":      {"#######\n#@ $$+#\n#######", "2 pushers (row 2, column 2; row 2, column 6)"},
		"no box":           {"#######\n#@    #\n#######", "no box"},
		"spare box":        {"#######\n#@$$ .#\n#######", "2 boxes and 1 goal (boxes off goals: row 2, column 3; row 2, column 4)"},
		"spare goal":       {"#######\n#@ $..#\n#######", "empty goals: row 2, column 5; row 2, column 6"},
		"trimmed and more": {"#####\n###   #\n#@$$. #\n#######", "2 boxes and 1 goal"},
		"box outside":      {"#######\n#@ $..# $\n#######", "row 2, column 9 is outside"},
		"wrong symbol":     {"#######\n#@ x$.#\n#######", "'x' at row 2, column 4"},
		"wrong in top":     {"###x###\n#@ $ .#\n#######", "'x' at row 1, column 4"},
		"wrong in bottom":  {"#######\n#@ $ .#\n###x###", "'x' at row 3, column 4"},
		"wrong at start":   {"#######\n#@ $ .#\nx     #\n#  *  #\n#######", "'x' at row 3, column 1"},
		"tab":              {"#######\n#@\t$.#\n#######", "tab at row 2, column 3"},
		"unclear dashes":   {"########\n#@–$–.#\n########", "code block"},
		"open bracket":     {"7#|#@2(-$.#|7#", "never closed"},
		"idle count":       {"7#|#@-$-.#3|7#", "repeats nothing"},
		"too wide":         {"65#|#@$.60-#|65#", "limit is 64 by 64"},
		"too many boxes":   {"34#|#@31-#|8(#32*#|)34#", "256 boxes, and the limit is 255"},
		"expansion bomb":   {"#@$.|9999(9999(9999(#)))", "limit"},
		"too much text":    {corridor + strings.Repeat("\nwords", 20000), "64 KiB"},
		"collection":       {corridor + "\n\n" + cellar, "collection of 2 levels"},
	} {
		if _, err := read(test.text); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: error %v, want one with %q", name, err, test.want)
		}
	}
}

// A level that went through a chat app must play as the original does.
func TestReadDamagedLevels(t *testing.T) {
	smart := strings.NewReplacer("--", "—", "...", "…")
	for _, c := range slices.Concat(cases.Load(t, "sokoban-microban.tsv"), cases.Load(t, "sokoban-xsokoban.tsv")) {
		l := mustParse(t, c.Puzzle)
		_, want, _ := strings.Cut(l.String(), "\n")
		for _, text := range []string{smart.Replace(l.String()), strings.TrimSpace(strings.ReplaceAll(l.String(), "-", " "))} {
			readings, err := read(text)
			if err != nil {
				t.Fatalf("%s: %v", c.Name, err)
			}
			if _, got, _ := strings.Cut(readings[0].Puzzle.String(), "\n"); got != want {
				t.Errorf("%s: read as\n%s", c.Name, readings[0].Puzzle)
			}
		}
	}
}

func TestSplit(t *testing.T) {
	a, b := lines(corridor), lines(cellar)
	xml := func(id, level string) string {
		return `<Level Id="` + id + `"><L>` + strings.ReplaceAll(level, "|", "</L>\n<L>") + "</L></Level>"
	}
	for name, text := range map[string]string{
		"comments above":  "; My set\n; by me\n\n; One\n\n" + a + "\n\n; Two\n\n" + b + "\n",
		"comments below":  a + "\n; One\n\n" + b + "\n; Two\n",
		"no blank lines":  "One\n" + a + "\nTwo\n" + b,
		"fields below":    "Title: Set\n\n" + a + "\nTitle: One\nAuthor: me\n\n" + b + "\nAuthor: me\nTitle: Two\n",
		"fields above":    "Title: One\nAuthor: me\n" + a + "\n\nTitle: Two\nAuthor: me\n" + b,
		"saved solutions": "::::\n#####\n\nOne\n" + a + "\nSolution\nrRR\n\nTwo\r\n" + strings.ReplaceAll(b, "\n", "\r\n"),
		"diagram":         "One\n" + a + "\nComment:\n#####\n#@$.#\n#####\nComment-End:\n\nTwo\n" + b,
		"slc": `<?xml version="1.0" encoding="ISO-8859-1"?><SokobanLevels><Title>Set &amp; co</Title><LevelCollection>` +
			xml("One", corridor) + xml("Two", cellar) + "</LevelCollection></SokobanLevels>",
	} {
		if got, want := split(text), []solver.Level{{Title: "One", Text: a}, {Title: "Two", Text: b}}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
	if got := split(corridor + "\n" + cellar); len(got) != 2 {
		t.Errorf("a level a line: got %q", got)
	}
	if got := split(strings.Repeat(a+"\n\n", maxCollection/(len(a)+2))); len(got) != maxCollection/(len(a)+2) {
		t.Errorf("a full file has %d levels", len(got))
	}
	for _, text := range []string{"", "One\n" + a, strings.Repeat(a+"\n\n", maxCollection/len(a))} {
		if got := split(text); got != nil {
			t.Errorf("%.30q has %d levels, want none", text, len(got))
		}
	}
}

func TestScoreIgnoresOtherText(t *testing.T) {
	for _, text := range []string{
		"", "hello @you, that's $5 #deal", "# Heading\n## More", "* * * *\n* * * *\nred red - -",
		"..B...\n..B#..\nAAB...\n......\n.#....\n......", "A+ B- C+ D-\nB+ A- D+ C-",
	} {
		if got := score(text); got != 0 {
			t.Errorf("score(%q) = %d", text, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		example, corridor, "2(3#)#|#@2(-)$.#|7#", "#####\n###—-#\n#@$$$–#\n# … #\n#######", "; 1\n" + lines(corridor+"||"+cellar),
		"<Level><L>#####</L><L>#@$.#</L><L>#####</L></Level>", "*|-|#####|#@$.#|#####",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rating, levels := score(text), split(text)
		readings, err := read(text)
		if (err == nil) == (len(readings) == 0) || err == nil && levels != nil || rating < 0 || rating > 100 {
			t.Fatalf("readings %v, error %v, %d levels, score %d", readings, err, len(levels), rating)
		}
		if l, err := Parse(text); err == nil {
			readings = append(readings, solver.Reading{Puzzle: l})
		}
		for _, r := range readings {
			if again := mustParse(t, r.Puzzle.String()); again.String() != r.Puzzle.String() {
				t.Fatalf("%q came back as %q", r.Puzzle, again)
			}
			for _, letter := range lurd + "LURD" {
				_, _ = r.Puzzle.Apply(solver.Move(strings.Repeat(string(letter), maxSide))) // must not run off the level
			}
			r.Puzzle.(*Level).maze()
		}
	})
}
