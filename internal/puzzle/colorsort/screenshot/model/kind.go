package model

// A Kind is what stands at a place.
type Kind int

// The kinds, in the order of the inspector's outputs.
const (
	// Nothing is something that only looked like a tube.
	Nothing Kind = iota
	Open
	// Covered is behind a curtain or in a box.
	Covered
	// Unbought is the extra tube that a game sells.
	Unbought
	// Marked shows its cells, but has an obstacle such as ice, a key or a tag.
	Marked
	// Spoilt is partly under a banner, or beyond the picture's edge.
	Spoilt
	kinds = iota
)

// A Style is what a game's cells are.
type Style int

// The styles, in the order of the inspector's outputs.
const (
	Liquid Style = iota
	Balls
	Poles
	styles = iota
)
