package sokoban

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/unstuck/unstuck/solver"
)

const unsolvable = -1

func mustParse(tb testing.TB, s string) *Level {
	tb.Helper()
	l, err := Parse(s)
	if err != nil {
		tb.Fatalf("Parse(%q): %v", s, err)
	}
	return l
}

// walks returns a shortest walk to each square that the pusher can get to.
func walks(l *Level) map[int]string {
	found := map[int]string{l.pusher: ""}
	for queue := []int{l.pusher}; len(queue) > 0; queue = queue[1:] {
		for d, step := range l.steps() {
			to := queue[0] + step
			if _, seen := found[to]; !seen && l.squares[to] != Wall && !l.boxes[to] {
				found[to] = found[queue[0]] + lurd[d:d+1]
				queue = append(queue, to)
			}
		}
	}
	return found
}

// fewestPushes is plain breadth-first search over Apply, with no pruning.
func fewestPushes(start *Level) int {
	seen := map[string]bool{start.String(): true}
	for depth, layer := 0, []*Level{start}; len(layer) > 0; depth++ {
		var next []*Level
		for _, l := range layer {
			if l.Solved() {
				return depth
			}
			for at, walk := range walks(l) {
				for d, step := range l.steps() {
					if !l.boxes[at+step] || l.boxes[at+2*step] || l.squares[at+2*step] == Wall {
						continue
					}
					if after, err := l.Apply(solver.Move(walk + "LURD"[d:d+1])); err == nil && !seen[after.String()] {
						seen[after.String()] = true
						next = append(next, after.(*Level))
					}
				}
			}
		}
		layer = next
	}
	return unsolvable
}

// smallLevel draws a level. Its boxes start on the goals and are pulled off at
// random, which keeps it solvable, but then one may be thrown anywhere.
func smallLevel(t *rapid.T) *Level {
	w, h := rapid.IntRange(5, 7).Draw(t, "width"), rapid.IntRange(5, 6).Draw(t, "height")
	l := &Level{width: w, height: h, squares: make([]Square, w*h), boxes: make([]bool, w*h)}
	var inner []int
	for i := range l.squares {
		if l.squares[i] = Wall; !l.onEdge(i) {
			inner = append(inner, i)
		}
	}
	inner = rapid.Permutation(inner).Draw(t, "squares")
	inner = inner[:len(inner)-rapid.IntRange(0, len(inner)/4).Draw(t, "walls")]
	boxes := rapid.IntRange(1, 3).Draw(t, "boxes")
	for n, i := range inner {
		if l.squares[i] = Floor; n < boxes {
			l.squares[i], l.boxes[i] = Goal, true
		}
	}
	l.pusher = inner[boxes]
	for _, d := range rapid.SliceOfN(rapid.IntRange(0, 3), 60, 60).Draw(t, "pulls") {
		step := l.steps()[d]
		if to := l.pusher + step; l.squares[to] != Wall && !l.boxes[to] {
			l.boxes[l.pusher], l.boxes[l.pusher-step] = l.boxes[l.pusher-step], false
			l.pusher = to
		}
	}
	from, to := rapid.SampledFrom(inner).Draw(t, "from"), rapid.SampledFrom(inner).Draw(t, "to")
	if to != l.pusher && from != l.pusher {
		l.boxes[from], l.boxes[to] = l.boxes[to], l.boxes[from]
	}
	parsed, err := Parse(l.String())
	if err != nil {
		t.Fatalf("Parse(%q): %v", l, err)
	}
	return parsed
}

// hall returns the largest level there is: an open floor with 255 boxes, each
// offset squares to the left of its goal.
func hall(offset int) string {
	rows := []string{strings.Repeat("#", maxSide)}
	boxes := 0
	for y := 1; y < maxSide-1; y++ {
		row := []byte("#" + strings.Repeat("-", maxSide-2) + "#")
		for x := 3; y%2 == 0 && y < maxSide-2 && x+offset < maxSide-2 && boxes < maxBoxes; x += offset + 2 {
			row[x], row[x+offset] = '$', '.'
			boxes++
		}
		if y == 1 {
			row[1] = '@'
		}
		rows = append(rows, string(row))
	}
	return strings.Join(append(rows, rows[0]), "\n")
}
