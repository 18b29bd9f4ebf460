package search

import "testing"

func TestTableKeepsEveryEntryUntilMemoryEnds(t *testing.T) {
	const pages = 40
	m := &meter{memory: pages * pageBytes}
	entries := newTable(m)
	value := func(i tube) uint8 { return uint8(i%255) + 1 }
	var n tube
	for ; !entries.full; n++ {
		entries.put(n.key(), value(n))
	}
	if n < pages*pageLimit/2 || n > pages*pageLimit || !m.halted {
		t.Fatalf("full after %d entries; halted: %t", n, m.halted)
	}
	for i := range n - 1 {
		if got := entries.get(i.key()); got != value(i) {
			t.Fatalf("entry %d is %d", i, got)
		}
		if entries.get((n + i).key()) != 0 {
			t.Fatalf("entry %d was never put", n+i)
		}
	}
	if entries.reset(); entries.get(tube(0).key()) != 0 || entries.full {
		t.Error("an entry outlived reset")
	}
}
