package colorsort

import (
	"container/heap"
	"slices"
	"strings"
)

// The baseline of the speed benchmarks is a textbook A*: a binary heap, a Go map
// with the sorted tubes as its string key, and the bound of Board.LowerBound. It
// breaks ties towards the goal and skips pours that only rename tubes. It knows
// no marks.

type textbookNode struct {
	tubes        []string // bottom first
	key          string
	moves, bound int
	parent       *textbookNode
	up           uint64 // the barriers that stand, on a board with obstacles
}

type textbookQueue []*textbookNode

func (q textbookQueue) Len() int      { return len(q) }
func (q textbookQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *textbookQueue) Push(n any)   { *q = append(*q, n.(*textbookNode)) }

func (q textbookQueue) Less(i, j int) bool {
	if a, b := q[i].moves+q[i].bound, q[j].moves+q[j].bound; a != b {
		return a < b
	}
	return q[i].bound < q[j].bound
}

func (q *textbookQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

func textbookKey(tubes []string) string {
	tubes = slices.Clone(tubes)
	slices.Sort(tubes)
	return strings.Join(tubes, "\x00")
}

func textbookBound(tubes []string, rules Rules) int {
	var staying [maxTubes + 1]int
	bound := 0
	for _, tube := range tubes {
		bottom := 0
		for i := range len(tube) {
			if rules == Ball || i == 0 || tube[i] != tube[i-1] {
				bound++
				if tube[i] == tube[0] && (i == 0 || rules == Ball && bottom == i) {
					bottom++
				}
			}
		}
		if bottom > 0 && bottom > staying[tube[0]] {
			bound -= bottom - staying[tube[0]]
			staying[tube[0]] = bottom
		}
	}
	return bound
}

// textbookAStar returns the length of a shortest solution, or -1.
func textbookAStar(b *Board) int {
	start := &textbookNode{}
	for t := range b.marks {
		start.tubes = append(start.tubes, string(b.tube(t)))
	}
	start.key, start.bound = textbookKey(start.tubes), textbookBound(start.tubes, b.rules)
	open, best := textbookQueue{start}, map[string]int{start.key: 0}
	for len(open) > 0 {
		n := heap.Pop(&open).(*textbookNode)
		if n.bound == 0 {
			return n.moves
		}
		if n.moves > best[n.key] {
			continue
		}
		for from, source := range n.tubes {
			if source == "" {
				continue
			}
			color, run := source[len(source)-1], 1
			for b.rules == Water && run < len(source) && source[len(source)-1-run] == color {
				run++
			}
			for to, target := range n.tubes {
				if to == from || len(target) == b.height || target == "" && run == len(source) ||
					target != "" && target[len(target)-1] != color {
					continue
				}
				rest := len(source) - min(run, b.height-len(target))
				tubes := slices.Clone(n.tubes)
				tubes[from], tubes[to] = source[:rest], target+source[rest:]
				key := textbookKey(tubes)
				if moves, seen := best[key]; !seen || n.moves+1 < moves {
					best[key] = n.moves + 1
					heap.Push(&open, &textbookNode{tubes, key, n.moves + 1, textbookBound(tubes, b.rules), n, 0})
				}
			}
		}
	}
	return -1
}
