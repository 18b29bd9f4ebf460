package reading

// A GridError is a reader's error about a grid of squares that it did find. It
// holds that grid, so that an editor can open it.
type GridError struct {
	Err error
	// Kind names the kind of puzzle.
	Kind string
	// Rows have a character for each square, and "." for an empty one. Width is the
	// length that most of them have.
	Rows  []string
	Width int
	// Exit is the direction in which a piece is to leave the grid.
	Exit string
}

func (e *GridError) Error() string { return e.Err.Error() }
func (e *GridError) Unwrap() error { return e.Err }
