package screenshot

import (
	"math"

	"github.com/unstuck/unstuck/internal/vision"
)

type (
	rgb  = vision.RGB
	lab  = vision.Lab
	line = vision.Line
)

// A picture is the small copy of a screenshot that all stages work on.
type picture struct {
	*vision.Picture
	// lines are the upright edges that the latest search for seeds found.
	lines []line
}

func abs(n int) int { return max(n, -n) }

func round(v float64) int { return int(math.Floor(v + 0.5)) }
