package exact

import "github.com/unstuck/unstuck/solver/sokoban/internal/maze"

// A queue hands out positions by lowest priority, newest first, which dives
// towards the other end among equals.
type queue struct {
	buckets []maze.List[int32]
	// base is the priority of bucket 0, and the least there can be.
	base int32
	// No bucket before first holds anything.
	first, n int
}

func (q *queue) push(priority, id int32) {
	i := int(priority - q.base)
	for i >= len(q.buckets) {
		q.buckets = append(q.buckets, maze.List[int32]{})
	}
	q.buckets[i].Append(id)
	q.first = min(q.first, i)
	q.n++
}

// lowest returns the least priority in a queue that is not empty.
func (q *queue) lowest() int32 {
	for ; q.buckets[q.first].Len() == 0; q.first++ {
		q.buckets[q.first] = maze.List[int32]{}
	}
	return q.base + int32(q.first)
}

func (q *queue) pop() int32 {
	q.lowest()
	q.n--
	return q.buckets[q.first].Pop()
}
