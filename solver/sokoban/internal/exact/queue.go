package exact

import "github.com/unstuck/unstuck/solver/sokoban/internal/maze"

// A queue hands out positions by lowest priority, newest first, which dives
// towards the other end among equals.
type queue struct {
	buckets []maze.List[int32]
	// base is the priority of the first bucket. Priorities never fall.
	base int32
	n    int
}

func (q *queue) push(priority, id int32) {
	for int(priority-q.base) >= len(q.buckets) {
		q.buckets = append(q.buckets, maze.List[int32]{})
	}
	q.buckets[priority-q.base].Append(id)
	q.n++
}

// lowest returns the least priority in a queue that is not empty.
func (q *queue) lowest() int32 {
	for q.buckets[0].Len() == 0 {
		q.buckets[0] = maze.List[int32]{}
		q.buckets = q.buckets[1:]
		q.base++
	}
	return q.base
}

func (q *queue) pop() int32 {
	q.lowest()
	q.n--
	return q.buckets[0].Pop()
}
