package tubes

import (
	"image/color"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/draw/canvas"
	"github.com/unstuck/unstuck/internal/draw/theme"
	"github.com/unstuck/unstuck/internal/palette"
	"github.com/unstuck/unstuck/solver/colorsort"
)

// A barrier is drawn as the thing that games show for it, but cut away so that
// the cells stay visible: people check the picture against their level.

var (
	plasterColor = canvas.Hex(0xe4ddcb)
	clayColor    = canvas.Hex(0xc46a3d)
	woodColor    = canvas.Hex(0x96683c)
	steelColor   = canvas.Hex(0x78859f)
	iceColor     = canvas.Hex(0xbdeeff)
)

// Lengths in tube widths.
const (
	// A casing reaches overhang beyond the glass, and covers overlap of the tube.
	overhang = 0.17
	overlap  = 0.1
)

// Unbought reports whether a tube is one that the game offers for sale.
func Unbought(tube colorsort.Tube) bool {
	return len(tube.Colors) == 0 && tube.Barrier.Kind == colorsort.Closed && !opens(tube.Barrier)
}

func opens(b colorsort.Barrier) bool { return !colorsort.Barrier{Until: b.Until}.IsZero() }

// hasPlate reports whether a barrier needs room under its tube. A closed tube
// wears its sign as a lid, but the others' mouths must look open.
func hasPlate(b colorsort.Barrier) bool {
	return b.Kind == colorsort.Only || b.Kind == colorsort.FillOnly && opens(b)
}

func (l layout) drawBarrier(c *canvas.Canvas, at canvas.Rect, tube colorsort.Tube) {
	b, below := tube.Barrier, at.At(0.5, 1).Add(canvas.Pt(0, l.unit*plateRoom*0.62))
	switch {
	case b.IsZero():
	case Unbought(tube):
		l.drawUnbought(c, at)
	case b.Kind == colorsort.Closed:
		l.drawCasing(c, at, tube)
		l.drawSign(c, at.At(0.5, 0).Add(canvas.Pt(0, -l.unit*0.06)), l.unit*0.74, b.Until)
	case b.Kind == colorsort.FillOnly && opens(b):
		l.drawIce(c, at)
		l.drawSign(c, below, l.unit*0.62, b.Until)
	case b.Kind == colorsort.FillOnly:
		l.drawClay(c, at)
	case opens(b):
		l.drawTag(c, at, below.Add(canvas.Pt(-l.unit*0.33, 0)), b.Color)
		l.drawSign(c, below.Add(canvas.Pt(l.unit*0.36, 0)), l.unit*0.52, b.Until)
	default:
		l.drawTag(c, at, below, b.Color)
	}
}

// drawCasing draws what closes a tube. It leaves a window, unless no cell behind
// it is known.
func (l layout) drawCasing(c *canvas.Canvas, at canvas.Rect, tube colorsort.Tube) {
	whole := at.Inset(-math.Floor(l.unit * overhang))
	parts := []canvas.Rect{whole}
	if len(tube.Colors) == 0 || slices.ContainsFunc(tube.Colors, func(name string) bool { return name != colorsort.Hidden }) {
		side, lid := math.Round(l.unit*(overhang+overlap)), math.Round(l.unit*(overhang+headroom*0.8))
		sill := math.Round(l.unit*overhang) + l.glass
		parts = []canvas.Rect{
			{X: whole.X, Y: whole.Y, W: side, H: whole.H}, {X: whole.X + whole.W - side, Y: whole.Y, W: side, H: whole.H},
			{X: whole.X, Y: whole.Y, W: whole.W, H: lid}, {X: whole.X, Y: whole.Y + whole.H - sill, W: whole.W, H: sill},
		}
	}
	for _, part := range parts {
		c.Clipped(part, func() {
			switch until := tube.Barrier.Until; {
			case until.Color != "":
				l.drawCloth(c, whole, l.Swatch(until.Color).Color)
			case len(until.Tubes) > 0:
				l.drawPlaster(c, whole)
			case until.Key != nil:
				l.drawBox(c, whole, woodColor)
			default:
				l.drawBox(c, whole, steelColor)
			}
		})
	}
	if tube.Barrier.Until.Color != "" {
		c.Line([]canvas.Point{whole.At(0.02, 0), whole.At(0.98, 0)}, l.unit*0.11, theme.Accent) // the rod
	}
}

// drawCloth hangs folds of a colour, dark enough not to be taken for cells.
func (l layout) drawCloth(c *canvas.Canvas, r canvas.Rect, col color.RGBA) {
	const folds = 9
	for i := range folds {
		fold := canvas.Rect{X: r.X + r.W*float64(i)/folds, Y: r.Y, W: r.W/folds + 1, H: r.H}
		c.Cup(fold, 0, fold.W, canvas.Mix(col, theme.Page, 0.2+0.3*float64(i%2)))
	}
}

func (l layout) drawPlaster(c *canvas.Canvas, r canvas.Rect) {
	c.RoundRect(r, l.unit*0.24, plasterColor)
	for y, side := r.Y+l.unit*0.7, 0.0; y < r.Y+r.H-l.unit*0.4; y, side = y+l.unit*0.55, 1-side {
		edge, inward := canvas.Pt(r.X+side*r.W, y), (1-2*side)*l.unit
		crack := []canvas.Point{edge, edge.Add(canvas.Pt(inward*0.16, l.unit*0.16)), edge.Add(canvas.Pt(inward*0.3, l.unit*0.05)), edge.Add(canvas.Pt(inward*0.55, l.unit*0.25))}
		c.Line(crack, max(l.unit*0.04, 1), canvas.Mix(plasterColor, theme.Page, 0.55))
	}
}

// drawBox draws riveted boards or plates.
func (l layout) drawBox(c *canvas.Canvas, r canvas.Rect, col color.RGBA) {
	c.RoundRect(r, l.unit*0.08, col)
	dark := canvas.Mix(col, theme.Page, 0.45)
	for y := r.Y + r.H - l.cell; y > r.Y; y -= l.cell {
		c.Rect(canvas.Rect{X: r.X, Y: y, W: r.W, H: max(l.unit*0.04, 1)}, dark)
		c.Circle(canvas.Pt(r.X+l.unit*0.15, y+l.cell/2), l.unit*0.05, dark)
		c.Circle(canvas.Pt(r.X+r.W-l.unit*0.15, y+l.cell/2), l.unit*0.05, dark)
	}
}

// drawClay sets a tube in a mound that holds it to the shelf.
func (l layout) drawClay(c *canvas.Canvas, at canvas.Rect) {
	foot := at.At(0.5, 1)
	for _, side := range []float64{-1, 1} {
		pt := func(x, y float64) canvas.Point { return foot.Add(canvas.Pt(side*x, y).Mul(l.unit)) }
		outer := canvas.Curve(pt(0.5, -1.05), pt(0.56, -0.3), pt(0.69, 0.12))
		inner := canvas.Curve(pt(-0.02, -0.1), pt(0.38, -0.1), pt(0.38, -0.55))
		c.Polygon(slices.Concat(outer, []canvas.Point{pt(-0.02, 0.12)}, inner, []canvas.Point{pt(0.4, -0.95)}), clayColor)
	}
	c.RoundRect(canvas.Around(foot.Add(canvas.Pt(0, l.unit*0.13)), l.unit*1.38, l.unit*0.16), l.unit*0.05, canvas.Mix(clayColor, theme.Page, 0.35))
}

// drawIce freezes a tube up to its neck, with a jagged rim and glints.
func (l layout) drawIce(c *canvas.Canvas, at canvas.Rect) {
	foot, rise := at.At(0.5, 1), at.H/l.unit-headroom
	for _, side := range []float64{-1, 1} {
		pt := func(x, y float64) canvas.Point { return foot.Add(canvas.Pt(side*x, -y).Mul(l.unit)) }
		outline := []canvas.Point{pt(-0.02, -0.1), pt(0.68, -0.1), pt(0.68, rise-0.15), pt(0.55, rise+0.2), pt(0.42, rise-0.1)}
		for y := rise - 0.3; y > 0.45; y -= 0.5 {
			outline = append(outline, pt(0.33, y), pt(0.44, y-0.25))
		}
		c.Polygon(append(outline, pt(0.3, 0.12), pt(-0.02, 0.08)), iceColor)
		for y := 0.3; y < rise-0.3; y += 0.8 {
			c.Line([]canvas.Point{pt(0.5, y), pt(0.62, y+0.25)}, max(l.unit*0.04, 1), canvas.Mix(iceColor, haloColor, 0.5))
		}
	}
}

// drawTag hangs a label of one colour under a tube.
func (l layout) drawTag(c *canvas.Canvas, tube canvas.Rect, center canvas.Point, name string) {
	shape := func(half float64) []canvas.Point {
		pt := func(x, y float64) canvas.Point { return center.Add(canvas.Pt(x, y).Mul(half * l.unit)) }
		return []canvas.Point{pt(0, -1.35), pt(1, -0.6), pt(1, 0.9), pt(-1, 0.9), pt(-1, -0.6)}
	}
	swatch := l.Swatch(name)
	c.Line([]canvas.Point{tube.At(0.5, 1), shape(0.3)[0]}, l.unit*0.06, theme.Text)
	c.Polygon(shape(0.35), theme.Text)
	c.Polygon(shape(0.3), swatch.Color)
	c.Label(swatch.Label, center, c.Fit(swatch.Label, l.unit*0.42, l.unit*0.52), palette.Ink(swatch.Color))
}

// drawUnbought fades a tube to a dashed outline, with the plus that buys it.
func (l layout) drawUnbought(c *canvas.Canvas, at canvas.Rect) {
	for y := at.Y + l.unit*0.25; y < at.Y+at.H-l.unit*0.3; y += l.unit * 0.4 {
		c.Rect(canvas.Rect{X: at.X - 1, Y: y, W: at.W + 2, H: l.unit * 0.18}, theme.Panel)
	}
	center := at.Center()
	c.Circle(center, l.unit*0.32, theme.Muted)
	c.Rect(canvas.Around(center, l.unit*0.4, l.unit*0.1), theme.Page)
	c.Rect(canvas.Around(center, l.unit*0.1, l.unit*0.4), theme.Page)
}

// drawTap fits the spout by which a tube drains.
func (l layout) drawTap(c *canvas.Canvas, at canvas.Rect, glass color.RGBA) {
	foot := at.At(0.5, 1)
	c.Rect(canvas.Around(foot.Add(canvas.Pt(0, l.unit*0.05)), l.unit*0.2, l.unit*0.22), glass)
	c.RoundRect(canvas.Around(foot.Add(canvas.Pt(0, l.unit*0.14)), l.unit*0.42, l.unit*0.09), l.unit, glass)
}
