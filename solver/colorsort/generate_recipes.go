package colorsort

import "slices"

// A recipe says how one kind of obstacle gets into a workshop's draft.
type recipe struct {
	name    Obstacle
	barrier bool
	// shape changes the tubes that will be full, before the cells are dealt.
	shape func(w *workshop, full []Tube)
	// place changes a dealt board at random, and returns false if it could not.
	place func(w *workshop) bool
}

var recipes = []recipe{
	{name: "curtain", barrier: true, place: func(w *workshop) bool {
		return w.close(w.fullTube(), Condition{Color: w.color()})
	}},
	{name: "clay", barrier: true, place: func(w *workshop) bool {
		return w.put(w.emptyTube(), Barrier{Kind: FillOnly})
	}},
	{name: "plaster", barrier: true, place: func(w *workshop) bool {
		t := w.fullTube()
		neighbours := slices.DeleteFunc([]int{t - 1, t + 1}, func(n int) bool { return n < 0 || n >= len(w.draft.Tubes) })
		return w.close(t, Condition{Tubes: neighbours})
	}},
	{name: "key", barrier: true, place: func(w *workshop) bool {
		t := w.fullTube()
		key := &Cell{Tube: t, Level: w.below(max(1, len(w.draft.Tubes[t].Colors)-1))}
		return w.close(w.fullTube(), Condition{Key: key})
	}},
	{name: "tag", barrier: true, place: func(w *workshop) bool {
		color := w.color()
		return w.put(w.emptyTube(), Barrier{Kind: Only, Color: color, Until: Condition{Color: color}})
	}},
	{name: "ice", barrier: true, place: (*workshop).freeze},
	{name: "counter", barrier: true, place: func(w *workshop) bool {
		return w.close(w.fullTube(), Condition{More: 1 + w.below(2)})
	}},
	{name: "covered", place: func(w *workshop) bool {
		for t, tube := range w.draft.Tubes {
			w.draft.Tubes[t].Covered = slices.Repeat([]bool{true}, len(tube.Colors))
		}
		return true
	}},
	{name: "short", place: func(w *workshop) bool {
		t := w.emptyTube()
		w.draft.Tubes[t].Size = 1
		w.draft.Tubes = append(w.draft.Tubes, Tube{Size: 1})
		return true
	}},
	{name: "sizes", shape: func(w *workshop, full []Tube) {
		first := w.below(len(full))
		full[first].Size = max(w.draft.Height-1, minHeight)
		full[(first+1+w.below(len(full)-1))%len(full)].Size = min(w.draft.Height+1, maxHeight)
	}},
	{name: "repeats", shape: func(w *workshop, _ []Tube) { w.draft.Repeats = true }},
	{name: "drain", shape: func(w *workshop, _ []Tube) { w.draft.Drain = true }},
}

// fullTube returns one of the tubes that were dealt cells, which come first.
func (w *workshop) fullTube() int {
	return w.below(slices.IndexFunc(w.draft.Tubes, func(t Tube) bool { return len(t.Colors) == 0 }))
}

func (w *workshop) color() string {
	colors := w.draft.Tubes[w.fullTube()].Colors
	return colors[w.below(len(colors))]
}

// emptyTube returns a plain empty tube, and sees to it that another one is left.
func (w *workshop) emptyTube() int {
	var plain []int
	for t, tube := range w.draft.Tubes {
		if len(tube.Colors) == 0 && tube.Size == 0 && tube.Barrier.IsZero() {
			plain = append(plain, t)
		}
	}
	if len(plain) > 1 {
		return plain[len(plain)-1]
	}
	w.draft.Tubes = append(w.draft.Tubes, Tube{})
	return len(w.draft.Tubes) - 1
}

// put gives a tube a barrier, and returns false if it had one.
func (w *workshop) put(t int, b Barrier) bool {
	had := !w.draft.Tubes[t].Barrier.IsZero()
	w.draft.Tubes[t].Barrier = b
	return !had
}

func (w *workshop) close(t int, until Condition) bool {
	return w.put(t, Barrier{Kind: Closed, Until: until})
}

// freeze puts a full tube and an empty one under ice, which melts when either is finished.
func (w *workshop) freeze() bool {
	group := []int{w.fullTube(), w.emptyTube()}
	ice := Barrier{Kind: FillOnly, Until: Condition{Tubes: group}}
	return w.put(group[0], ice) && w.put(group[1], ice)
}
