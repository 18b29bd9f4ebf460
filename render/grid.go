package render

import (
	"math"

	"github.com/unstuck/unstuck/render/internal/canvas"
)

// The parts of a sheet, in pixels before its zoom.
const (
	panelGap     = 10
	panelPadding = 8
	// A panel is wide enough for its caption, which grows with a large puzzle.
	narrowestBoard = 220
	shortestLine   = 36
)

const (
	// roomyZoom is large enough; more pixels would only cost time.
	roomyZoom = 1.4
	// idealAspect is width over height, and suits a phone held upright.
	idealAspect = 0.75
	mostAspect  = 3
)

// A grid lays out the panels of one sheet.
type grid struct {
	// boardW and boardH are the painter's smallest size.
	boardW, boardH float64
	columns, rows  int
	zoom           float64
}

// capacity returns how many panels fit on a sheet without getting too small.
func capacity(boardW, boardH float64) int {
	w, h := grid{boardW: boardW, boardH: boardH, zoom: 1}.pitch()
	columns, rows := int((longestSide-panelGap)/w), int((longestSide-panelGap-headingHeight)/h)
	return max(columns, 1) * max(rows, 1)
}

// bestGrid arranges panels to be large, on a sheet of about the ideal aspect.
func bestGrid(boardW, boardH float64, panels int) grid {
	var best grid
	bestScore := math.Inf(-1)
	for columns := 1; columns <= panels; columns++ {
		g := grid{boardW: boardW, boardH: boardH, columns: columns, rows: ceilDiv(panels, columns), zoom: 1}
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

func (g grid) lineHeight() float64 { return max(shortestLine, g.boardW/20) * g.zoom }

// pitch returns the distances from one panel to the next.
func (g grid) pitch() (w, h float64) {
	around := 2*g.padding() + panelGap*g.zoom
	return max(g.boardW, narrowestBoard)*g.zoom + around, g.boardH*g.zoom + g.lineHeight() + around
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

// panel returns the i-th panel's card, and the caption and the board on it.
func (g grid) panel(i int) (card, line, board canvas.Rect) {
	w, h := g.pitch()
	gap := panelGap * g.zoom
	card = canvas.Rect{
		X: math.Floor(gap + float64(i%g.columns)*w), Y: math.Floor(gap + headingHeight + float64(i/g.columns)*h),
		W: w - gap, H: h - gap,
	}
	line = card.Inset(g.padding())
	line.H = g.lineHeight()
	board = canvas.Rect{Y: line.Y + line.H, W: g.boardW * g.zoom, H: g.boardH * g.zoom}
	board.X = line.Center().X - board.W/2
	return card, line, board
}
