package maze

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestFlood(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		free := make(Set, rapid.IntRange(3, Stride).Draw(t, "rows"))
		for y := 1; y < len(free)-1; y++ {
			free[y] = ^(rapid.Uint64().Draw(t, "a")&rapid.Uint64().Draw(t, "b")*0x9E3779B97F4A7C15 | 1 | 1<<63)
		}
		start := Cell(rapid.IntRange(1, len(free)-2).Draw(t, "y")*Stride + rapid.IntRange(1, Stride-2).Draw(t, "x"))
		free.Add(start)
		want := make(Set, len(free))
		var visit func(Cell)
		visit = func(c Cell) {
			if free.Has(c) && !want.Has(c) {
				want.Add(c)
				for d := range Dirs {
					visit(c + d.Step())
				}
			}
		}
		if visit(start); !slices.Equal(free.Clone().Flood(free, start), want) {
			t.Fatalf("the flood of %x from %d is not %x", free, start, want)
		}
	})
}

func TestTable(t *testing.T) {
	var table Table[int]
	for _, size := range []int{10, 2 * shardAt, 3000, 10} {
		table.Reset()
		for pass := range 2 {
			for i := range size {
				key := Key{uint64(i % 7), uint64(i/7 + size)}
				_, known := table.Find(key)
				id, added := table.Insert(key, i+pass)
				if int(id) != i || added != (pass == 0) || known == added || *table.At(id) != i || !slices.Equal(table.Key(id), key) {
					t.Fatalf("size %d, pass %d: key %d has number %d; added %v, known %v", size, pass, i, id, added, known)
				}
			}
		}
	}
}
