package edgematch

// A step is one place in the order of laying, and the earlier ones it touches.
type step struct {
	place   uint8
	touches uint8
	dir     [sides]uint8 // which way each lies
	other   [sides]uint8 // and its place
	outer   []uint8      // the sides that face outwards
	first   int          // the piece to try first
}

// spiral orders the places clockwise from the centre.
func spiral(size int) []step {
	offsets := [sides][2]int{top: {-1, 0}, right: {0, 1}, bottom: {1, 0}, left: {0, -1}}
	steps := make([]step, 0, size*size)
	var laid uint64
	inside := func(row, col int) bool { return row >= 0 && row < size && col >= 0 && col < size }
	isLaid := func(row, col int) bool { return inside(row, col) && laid&(1<<(row*size+col)) != 0 }
	row, col, heading := (size-1)/2, (size-1)/2, top
	for range size * size {
		st := step{place: uint8(row*size + col)}
		for dir, by := range offsets {
			if isLaid(row+by[0], col+by[1]) {
				st.dir[st.touches], st.other[st.touches] = uint8(dir), uint8((row+by[0])*size+col+by[1])
				st.touches++
			} else if !inside(row+by[0], col+by[1]) {
				st.outer = append(st.outer, uint8(dir))
			}
		}
		steps, laid = append(steps, st), laid|1<<st.place
		if by := offsets[(heading+1)%sides]; !isLaid(row+by[0], col+by[1]) {
			heading = (heading + 1) % sides
		}
		row, col = row+offsets[heading][0], col+offsets[heading][1]
	}
	return steps
}
