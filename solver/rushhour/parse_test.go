package rushhour

import (
	"reflect"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/solver"
)

const (
	walled  = "BB.C.x\nD..C.E\nDAAC.E\nD..FFE\n..G...\nx.GHH."
	carList = "4\nA4:horizontal:2\nC6:vertical:3\nA3:horizontal:3\nF3:vertical:3"
)

func oneLine(s string) string { return strings.ReplaceAll(s, "\n", "") }
func spaced(s string) string  { return strings.Join(strings.Split(s, ""), " ") }

func TestDeeplyNestedJSONIsLeftAlone(t *testing.T) {
	const cars = `[["X", "H", 2, 0, 2], ["B", "V", 0, 2, 3]]`
	if deep := strings.Repeat("[", deepest) + cars + strings.Repeat("]", deepest); withoutJSON(deep) != deep || withoutJSON(cars) == cars {
		t.Errorf("got %q and %q", withoutJSON(deep), withoutJSON(cars))
	}
}

func TestReadsEveryForm(t *testing.T) {
	sub := strings.ReplaceAll
	for name, c := range map[string]struct{ text, want string }{
		"rows":              {walled, walled},
		"spaced rows":       {spaced(walled), walled},
		"one line":          {oneLine(walled), walled},
		"one spaced line":   {spaced(oneLine(walled)), walled},
		"rows as words":     {sub(walled, "\n", " "), walled},
		"slashes":           {sub(walled, "\n", " / "), walled},
		"tight slashes":     {sub(walled, "\n", "/"), walled},
		"windows":           {"\r\n" + sub(walled, "\n", " \r\n") + "\r\n", walled},
		"o for empty":       {sub(walled, ".", "o"), walled},
		"dashes":            {sub(walled, ".", "-"), walled},
		"smart dashes":      {sub(sub(walled, "..", "—"), ".", "-"), walled},
		"ellipsis":          {sub(walled, "...", "…"), walled},
		"database line":     {"07 " + sub(oneLine(walled), ".", "o") + " 1234", walled},
		"title":             {"Level 12: rush hour\n" + walled, walled},
		"six-letter title":  {"Level7\n" + walled, walled},
		"number as title":   {"12\n" + walled, walled},
		"two title lines":   {"Rush Hour\nmy son's card\n\n" + walled, walled},
		"titled line":       {"Card 40\n" + oneLine(walled), walled},
		"titled database":   {"Hard one\n7 " + oneLine(walled) + " 12", walled},
		"talk below":        {"Level 3\n" + walled + "\nthanks\nCan you solve it?", walled},
		"talk below a line": {oneLine(walled) + "\nthanks", walled},
		"talk below a list": {carList + "\nthanks", carList},
		"labelled line":     {"Card 40: " + oneLine(walled), walled},
		"numbered rows":     {"1. XX.B\n2. ...B\n3. ....\n4. ....", "XX.B\n...B\n....\n...."},
		"framed":            {"+------+\n|" + sub(walled, "\n", "|\n|") + "|\n+------+", walled},
		"wide colons":       {sub(carList, ":", "："), carList},
		"not square":        {"XX.B.\n...B.", "XX.B.\n...B."},
		"8 by 8 on a line":  {oneLine(roomy), roomy[1:]},
		"phone capitals":    {"Aa.b\nXx.b\n....", "aa.b\nxx.b\n...."},
		"Cyrillic":          {"..Ж.\nXXЖ.", "..Ж.\nXXЖ."},
		"car list":          {carList, carList},
		"list with slashes": {sub(carList, "\n", " / "), carList},
		"flattened list":    {sub(carList, "\n", " "), carList},
		"loose list":        {sub(strings.ToLower(sub(carList, "vertical", "V")), ":", " : "), carList},
		"list, no count":    {carList[2:], carList},
		"titled list":       {"Puzzle 3: parking\r\n" + sub(carList, "\n", "\r\n"), carList},
	} {
		readings, err := read(c.text)
		if err != nil || len(readings) != 1 || readings[0].Puzzle.String() != c.want {
			t.Errorf("%s: got %v, %v", name, readings, err)
		}
		if got := score(c.text); got < 90 {
			t.Errorf("%s scores %d", name, got)
		}
	}
}

func TestNotesPointAtLikelySlips(t *testing.T) {
	for text, want := range map[string]string{
		"XX.B\n...B\n....":       "4 squares wide and 3 high",
		"AA..\nxx.B\n...B\n....": "write it as X",
	} {
		if readings, err := read(text); err != nil || !strings.Contains(strings.Join(readings[0].Notes, " "), want) {
			t.Errorf("%q: got %v, %v; want a note with %q", text, readings, err, want)
		}
	}
}

func TestDatabaseIsACollection(t *testing.T) {
	entry := "07 " + oneLine(walled) + " 1234"
	if levels := split(entry + "\n\n" + entry + "\n"); len(levels) != 2 || levels[1].Text != entry {
		t.Errorf("two lines gave %v", levels)
	}
	if levels := split(entry + "\n"); levels != nil {
		t.Errorf("one line gave %v", levels)
	}
}

func TestTarget(t *testing.T) {
	for text, want := range map[string]string{
		"AA..\nXX..":       "X",
		"AA..\nxx..":       "A",
		"BB..\nxx..":       "x",
		"aa..\nxx..":       "x",
		"aa..\nx...":       "a",
		"..A.\nxxA.":       "x",
		"11.2\n...2\n33..": "1",
	} {
		b := mustParse(t, text)
		if got := b.Cars()[0].Name; got != want || b.Wall(1, 0) != (want == "A" || want == "a") {
			t.Errorf("%q: the target is %s, want %s; walls %x", text, got, want, b.walls)
		}
	}
}

func TestErrorsNameTheFault(t *testing.T) {
	edit := func(s, old, with string) string { return strings.Replace(s, old, with, 1) }
	for text, want := range map[string]string{
		edit(walled, "HH", "H."):                         "car H covers only one square, in row 6, column 4",
		edit(walled, "x.GHH.", "x.GH"):                   "line 6 has 4 squares",
		edit(walled, "HH", "BB"):                         "car B is not one straight piece",
		edit(walled, "BB.C", "BBCC"):                     "car C is not one straight piece",
		edit(walled, "x.G", "X.G"):                       "car X covers only one square",
		edit(walled, "AA", ".."):                         "no target car",
		edit(walled, "AA", "A."):                         "car A covers only one square",
		edit(walled, "G...", "G.."):                      "line 5 has 5 squares, but the other rows have 6",
		edit(walled, "BB.", "BB"):                        "line 1 has 5 squares",
		edit(walled, "BB.", "BB.."):                      "line 1 has 7 squares",
		edit(walled, "BB.C.x", "BB.C"):                   "line 1 has 4 squares",
		edit(walled, "BB.C.x", "BZ.C.x"):                 "car B covers only one square",
		edit(walled, "BB.", "BB?"):                       "line 1 has '?'",
		"Title\n" + edit(walled, "G...", "G.."):          "line 6 (row 5) has 5 squares",
		strings.ReplaceAll(walled, "E", "X"):             "car X is the target, so it must be horizontal",
		edit(oneLine(walled), ".", "?"):                  "has '?'",
		oneLine(walled)[1:]:                              "35 squares",
		"XX.......\n" + strings.Repeat(".........\n", 8): "9 by 9, and the limit is 8 by 8",
		edit(carList, "4", "5"):                          "number of cars as 5, but the list has 4",
		edit(carList, "C6", "B6"):                        `line 3, "B6:vertical:3": car 2 overlaps car 1`,
		edit(carList, "F3", "F2"):                        "car 4 runs off the bottom edge",
		edit(carList, "A3", "E3"):                        "car 3 runs off the right edge",
		edit(carList, "F3", "G3"):                        "car 4 is off the board",
		edit(carList, "C6", "C7"):                        "car 2 is off the board",
		edit(carList, "vertical", "diagonal"):            "car 2 must be horizontal or vertical",
		edit(carList, "vertical:3", "vertical"):          "write car 2 as",
		edit(carList, "vertical:3", "vertical:1"):        "car 2 has length 1",
		edit(carList, "horizontal", "vertical"):          "car 1 is the target",
		edit(carList, "4\nA4:horizontal:2", "A4:hor"):    "write car 1 as",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
		if got := score(text); got < 50 {
			t.Errorf("%q scores %d", text, got)
		}
	}
	if _, err := Parse(strings.Repeat(".", 70_000)); err == nil || !strings.Contains(err.Error(), "64 KiB") {
		t.Errorf("a huge text gave %v", err)
	}
}

func TestOtherTextScoresLow(t *testing.T) {
	for _, text := range []string{
		"", "hello", "good morning to all of you, how are you today", "thanks\nthat was\ngood of you",
		"AAAA\nBBBB\n....", "ABAB\nBABA\n....\n....", "AABC\nBCCA\nCABB\n----\n----",
		"red blue red blue\nblue red blue red\n* * * *", "#####\n#@$.#\n#####", "RT OT GH BH\nOH RT BT RH",
		"meet at b2: room: five",
	} {
		if got := score(text); got >= 50 {
			t.Errorf("%q scores %d", text, got)
		}
	}
}

func TestApplySaysWhy(t *testing.T) {
	b := mustParse(t, walled)
	for m, want := range map[solver.Move]string{
		"Z up 1":     "there is no car Z",
		"B up 1":     "car B only moves left and right",
		"c left":     "car C only moves up and down",
		"A right 1":  "car A cannot move right: car C is in the way",
		"E up 1":     "car E cannot move up: a wall is in the way",
		"E down 3":   "car E can only move 2 squares down: then the edge of the board is in the way",
		"B right 2":  "car B can only move 1 square right: then car C is in the way",
		"B right 0":  "car B must move at least one square",
		"B right -1": `a move is a car, a direction and a number of squares, such as "B down 2"`,
	} {
		if _, err := b.Apply(m); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %q", m, err, want)
		}
	}
	for _, m := range []solver.Move{"E down 2", "ed2", " Car e DOWN 2 "} {
		if next, err := b.Apply(m); err != nil || next.String() != "BB.C.x\nD..C..\nDAAC..\nD..FFE\n..G..E\nx.GHHE" {
			t.Errorf("%s: got %v, %v", m, next, err)
		}
	}
	if b.String() != walled {
		t.Errorf("Apply changed the board to\n%v", b)
	}
}

func FuzzRead(f *testing.F) {
	for _, s := range []string{walled, carList, "Title\n" + spaced(walled), "7 " + oneLine(walled) + " 12", "aa.b/xx.b/—..", "..A./xxA."} {
		f.Add(s, "B right 1")
	}
	f.Fuzz(func(t *testing.T, text, move string) {
		if got := score(text); got < 0 || got > 100 {
			t.Errorf("score %d", got)
		}
		readings, err := read(text)
		if err != nil {
			return
		}
		b := readings[0].Puzzle.(*Board)
		if next, err := b.Apply(solver.Move(move)); err == nil {
			b = next.(*Board)
		}
		if again := mustParse(t, b.String()); !reflect.DeepEqual(again, b) {
			t.Errorf("%+v came back as %+v", b, again)
		}
		mustSolve(t, b, solver.Options{Fast: true, Memory: 1 << 20})
	})
}
