package fess

// An offer is a waiting move, or if from is None, a node's remaining moves.
type offer struct {
	// priority is the weight, and then the rank.
	priority uint64
	parent   int32
	move
	leaves bool
}

// A cell holds the offers of the nodes that share some features, in a binary
// heap. It is written out because container/heap would allocate for each offer.
type cell struct {
	key    rank
	offers []offer
}

func (c *cell) push(o offer) {
	c.offers = append(c.offers, o)
	heap, i := c.offers, len(c.offers)-1
	for ; i > 0 && heap[(i-1)/2].priority > o.priority; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = o
}

func (c *cell) pop() offer {
	heap, n := c.offers, len(c.offers)-1
	top, last, i := heap[0], heap[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && heap[child+1].priority < heap[child].priority {
			child++
		}
		if heap[child].priority >= last.priority {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i], c.offers = last, heap[:n]
	return top
}
