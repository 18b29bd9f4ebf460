package draw

import (
	"math"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/puzzle"
)

// The parts of a sheet, in pixels before its zoom.
const (
	panelGap     = 10
	panelPadding = 8
	// narrowestBoard leaves room for a short caption.
	narrowestBoard = 230
	captionLine    = 36
)

const (
	// roomyZoom is large enough; more pixels would only cost time.
	roomyZoom = 1.4
	// idealAspect is width over height, and suits a phone held upright.
	idealAspect = 0.75
	maxAspect   = 3
)

// A grid lays out the panels of one sheet.
type grid struct {
	// boardW and boardH are the painter's smallest size.
	boardW, boardH float64
	// A panel's captions stand in this many columns and rows.
	captionColumns, captionRows int

	columns, rows int
	zoom          float64
}

// newGrid returns the grid of one panel that marks some steps, at the smallest
// size. Short captions may stand side by side.
func newGrid(p puzzle.Painter, steps int, short bool) grid {
	g := grid{captionColumns: 1, columns: 1, rows: 1, zoom: 1}
	g.boardW, g.boardH = p.Size(steps)
	if short {
		g.captionColumns = max(min(int(g.boardW/narrowestBoard), steps), 1)
	}
	g.captionRows = max(ceilDiv(steps, g.captionColumns), 1)
	g.captionColumns = max(ceilDiv(steps, g.captionRows), 1)
	return g
}

// capacity returns how many panels fit on a sheet without getting too small.
func (g grid) capacity() int {
	w, h := g.pitch()
	columns, rows := int((longestSide-panelGap)/w), int((longestSide-panelGap-headingHeight)/h)
	return max(columns, 1) * max(rows, 1)
}

// arrange makes some panels large, on a sheet of about the ideal aspect.
func (g grid) arrange(panels int) grid {
	best, bestScore := g, math.Inf(-1)
	for columns := 1; columns <= panels; columns++ {
		g.columns, g.rows, g.zoom = columns, ceilDiv(panels, columns), 1
		w, h := g.size()
		room := min(longestSide/w, (longestSide-headingHeight)/(h-headingHeight))
		g.zoom = min(room, max(roomyZoom, frameWidth/w))
		w, h = g.size()
		filled := float64(panels) / float64(g.columns*g.rows)
		score := math.Log(min(g.zoom, roomyZoom)) + 0.3*math.Log(filled) - 0.25*math.Abs(math.Log(w/h/idealAspect))
		if g.zoom < 1 {
			score-- // below the legible size, so the last resort
		}
		if score > bestScore {
			best, bestScore = g, score
		}
	}
	return best
}

func (g grid) padding() float64 { return panelPadding * g.zoom }

func (g grid) captionsHeight() float64 {
	return float64(g.captionRows)*(captionLine*g.zoom+g.padding()) - g.padding()
}

// pitch returns the distances from one panel to the next.
func (g grid) pitch() (w, h float64) {
	around := 2*g.padding() + panelGap*g.zoom
	return max(g.boardW, narrowestBoard)*g.zoom + around, g.boardH*g.zoom + g.captionsHeight() + around
}

func (g grid) size() (width, height float64) {
	w, h := g.pitch()
	gap := panelGap * g.zoom
	return float64(g.columns)*w + gap, float64(g.rows)*h + gap + headingHeight
}

func (g grid) heading() canvas.Rect {
	width, _ := g.size()
	margin := panelGap*g.zoom + g.padding()
	return canvas.Rect{X: margin, Y: panelGap * g.zoom, W: width - 2*margin, H: headingHeight}
}

// panel returns where the i-th panel lies.
func (g grid) panel(i int) canvas.Rect {
	w, h := g.pitch()
	gap := panelGap * g.zoom
	return canvas.Rect{
		X: math.Floor(gap + float64(i%g.columns)*w), Y: math.Floor(gap + headingHeight + float64(i/g.columns)*h),
		W: w - gap, H: h - gap,
	}
}

// title returns the first line of a panel.
func (g grid) title(panel canvas.Rect) canvas.Rect {
	line := panel.Inset(g.padding())
	line.H = captionLine * g.zoom
	return line
}

// caption returns the place of the i-th caption on a panel.
func (g grid) caption(panel canvas.Rect, i int) canvas.Rect {
	line := g.title(panel)
	line.W /= float64(g.captionColumns)
	return line.Add(canvas.Pt(float64(i%g.captionColumns)*line.W, float64(i/g.captionColumns)*(line.H+g.padding())))
}

func (g grid) board(panel canvas.Rect) canvas.Rect {
	w, h := g.boardW*g.zoom, g.boardH*g.zoom
	return canvas.Rect{X: panel.Center().X - w/2, Y: panel.Y + g.padding() + g.captionsHeight(), W: w, H: h}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
