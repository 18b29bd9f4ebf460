// Package render draws puzzles and their solutions as PNG and GIF files that
// stay legible on a phone. Pictures are opaque and at most 2560 pixels on a
// side. All functions are safe for concurrent use.
package render

import "image/color"

// longestSide is the most pixels that Telegram keeps of a photo.
const longestSide = 2560

// Options adjust a picture. The zero value is a good default, and a field that
// does not apply to the puzzle is ignored.
type Options struct {
	// Colors fixes how the colour names of a colour-sort board look, such as
	// the colours seen in a screenshot.
	Colors map[string]color.RGBA
	// Rows says how many colour-sort tubes stand in each row, from the top. If
	// the board has a tube more, it joins the last row; any other mismatch
	// gives the default rows.
	Rows []int
	// Selected is what a player has picked up in a [Frame]: a tube's number,
	// counted from 1, or a car's name.
	Selected string
	// FirstStep is the number of the first step in a [Frame]. Zero means 1.
	FirstStep int
}
