package picture

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
)

// A scene is a made-up screenshot of a sliding-block game. Lengths are in squares.
type scene struct {
	rng  *rand.Rand
	rows []string // with the target as A
	exit board.Side

	img          *image.RGBA
	pitch        float64 // in pixels
	left, top    float64 // in pixels
	gap, radius  float64
	floor, frame paint
}

type paint [3]float64

func (p paint) lit(k float64) paint { return paint{p[0] * k, p[1] * k, p[2] * k} }

func (s *scene) between(low, high float64) float64 { return low + s.rng.Float64()*(high-low) }

func pick[T any](s *scene, choices ...T) T { return choices[s.rng.IntN(len(choices))] }

var (
	darkFloors  = []paint{{104, 72, 32}, {30, 34, 48}, {60, 60, 64}, {24, 70, 60}, {40, 24, 70}}
	lightFloors = []paint{{240, 240, 240}, {250, 236, 200}, {210, 225, 240}}
	blockPaints = []paint{{232, 140, 10}, {200, 160, 105}, {60, 140, 220}, {70, 180, 90}, {240, 205, 40}, {150, 100, 210}, {40, 190, 190}}
	targetPaint = paint{222, 24, 28}
)

// newScene draws a level, which leaves to the right, in a style and with an exit
// that the seed chooses.
func newScene(level string, seed uint64) *scene {
	s := &scene{rng: rand.New(rand.NewPCG(seed, 1)), rows: strings.Fields(level)}
	s.exit = pick(s, board.Right, board.Right, board.Right, board.Left, board.Top, board.Bottom)
	s.turnToExit()
	size := pick(s, image.Pt(360, 720), image.Pt(540, 1080), image.Pt(800, 500))
	s.img = image.NewRGBA(image.Rectangle{Max: size})
	n := float64(len(s.rows))
	s.pitch = float64(min(size.X, size.Y)) / (n + s.between(0.7, 2))
	s.left, s.top = (float64(size.X)-n*s.pitch)/2, (float64(size.Y)-n*s.pitch)*s.between(0.45, 0.6)
	s.gap, s.radius = s.between(0.02, 0.09), s.between(0, 0.3)
	s.floor = pick(s, slices.Concat(darkFloors, lightFloors)...)
	s.frame = pick(s, paint{170, 130, 56}, paint{110, 120, 140}, paint{120, 150, 110})
	s.drawBackdrop()
	s.drawBoard()
	s.drawPieces()
	return s
}

func (s *scene) turnToExit() {
	n := len(s.rows)
	turned := make([]string, n)
	for y := range n {
		for x := range n {
			across, lane := x, y
			if s.exit.Y != 0 {
				across, lane = y, x
			}
			if s.exit.X+s.exit.Y < 0 {
				across = n - 1 - across
			}
			turned[y] += s.rows[lane][across : across+1]
		}
	}
	s.rows = turned
}

// fill paints a rounded box. shade, if not nil, lights each point of it.
func (s *scene) fill(x0, y0, x1, y1, radius float64, p paint, shade func(x, y float64) float64) {
	pixels := image.Rect(int(s.left+x0*s.pitch)-1, int(s.top+y0*s.pitch)-1, int(s.left+x1*s.pitch)+2, int(s.top+y1*s.pitch)+2).Intersect(s.img.Rect)
	for py := pixels.Min.Y; py < pixels.Max.Y; py++ {
		for px := pixels.Min.X; px < pixels.Max.X; px++ {
			x, y := (float64(px)+0.5-s.left)/s.pitch, (float64(py)+0.5-s.top)/s.pitch
			dx, dy := max(x0+radius-x, x-x1+radius), max(y0+radius-y, y-y1+radius)
			outside := max(dx, dy) - radius
			if dx > 0 && dy > 0 {
				outside = math.Hypot(dx, dy) - radius
			}
			cover, light := min(max(0.5-outside*s.pitch, 0), 1), 1.0
			if shade != nil {
				light = shade(x, y)
			}
			pix := s.img.Pix[s.img.PixOffset(px, py):]
			for i, v := range p {
				pix[i] = uint8(float64(pix[i])*(1-cover) + min(v*light, 255)*cover)
			}
			pix[3] = 255
		}
	}
}

// drawBackdrop adds a panel in the floor's colour, its lettering, and buttons.
func (s *scene) drawBackdrop() {
	n := float64(len(s.rows))
	s.fill(-99, -99, 99, 99, 0, pick(s, s.frame, s.frame.lit(0.6), paint{200, 200, 205}), nil)
	panel := -s.between(1.5, 2.3)
	s.fill(0, panel, n, -0.5, 0.1, s.floor, nil)
	for x := s.between(1, 2); x < n-1.5; x += s.between(0.2, 0.4) {
		s.fill(x, panel+0.3, x+0.08, panel+s.between(0.6, 0.9), 0, paint{150, 150, 150}, nil)
	}
	button := pick(s, blockPaints...)
	for i := range 4 {
		x := float64(i) * n / 4
		s.fill(x+0.1, n+0.6, x+n/4-0.1, n+1.4, 0.15, button, nil)
	}
}

func (s *scene) drawBoard() {
	n := float64(len(s.rows))
	padding := s.between(0.02, 0.12)
	s.fill(-0.32, -0.32, n+0.32, n+0.32, 0.1, s.frame, nil)
	tiled := s.rng.IntN(3) == 0
	if !tiled {
		s.fill(-padding, -padding, n+padding, n+padding, 0.05, s.floor, nil)
	} else {
		s.fill(-padding, -padding, n+padding, n+padding, 0.05, s.floor.lit(s.between(0.6, 0.9)), nil)
		for at := range board.Within(image.Rect(0, 0, len(s.rows), len(s.rows))) {
			x, y := float64(at.X), float64(at.Y)
			s.fill(x+0.03, y+0.03, x+0.97, y+0.97, s.radius/2, s.floor, nil)
		}
	}
	target := s.bounds('A').Min
	from := -0.32
	if s.exit.X+s.exit.Y > 0 {
		from = n + padding
	}
	mark, to := pick(s, s.floor, s.floor, targetPaint), from+0.32-padding
	if s.exit.X != 0 {
		s.fill(from, float64(target.Y), to, float64(target.Y+1), 0, mark, nil)
	} else {
		s.fill(float64(target.X), from, float64(target.X+1), to, 0, mark, nil)
	}
}

func (s *scene) bounds(name byte) image.Rectangle {
	all := strings.Join(s.rows, "")
	first, last, n := strings.IndexByte(all, name), strings.LastIndexByte(all, name), len(s.rows)
	return image.Rect(first%n, first/n, last%n+1, last/n+1)
}

func (s *scene) drawPieces() {
	look, common, motley := pick(s, "flat", "outlined", "wood", "cars", "hollow", "sprites", "toys"), pick(s, blockPaints...), s.rng.IntN(2) == 0
	shadow := pick(s, 0, s.between(0.02, 0.06))
	for at := range board.Within(image.Rect(0, 0, len(s.rows), len(s.rows))) {
		name, r, p := s.rows[at.Y][at.X], image.Rect(at.X, at.Y, at.X+1, at.Y+1), paint{140, 140, 140}
		if name != 'x' {
			if r, p = s.bounds(name), common; name == '.' || r.Min != at {
				continue
			}
			if name == 'A' {
				p = targetPaint
			} else if motley {
				p = pick(s, blockPaints...)
			}
		}
		x0, y0, x1, y1 := float64(r.Min.X)+s.gap, float64(r.Min.Y)+s.gap, float64(r.Max.X)-s.gap, float64(r.Max.Y)-s.gap
		upright := r.Dy() > 1
		switch {
		case look == "hollow" && name != 'x':
			s.fill(x0+0.04, y0+0.04, x1-0.04, y1-0.04, s.radius, p, nil)
			s.fill(x0+0.1, y0+0.1, x1-0.1, y1-0.1, max(s.radius-0.06, 0), s.floor, nil)
			continue
		case (look == "sprites" || look == "toys") && name != 'x':
			s.drawVehicle(r, p, look == "toys")
			continue
		}
		s.fill(x0, y0+shadow, x1+shadow/2, y1+shadow, s.radius, s.floor.lit(0.5), nil)
		s.fill(x0, y0, x1, y1, s.radius, p, nil)
		switch {
		case look == "outlined":
			s.fill(x0, y0, x1, y1, s.radius, p.lit(0.4), nil)
			s.fill(x0+0.04, y0+0.04, x1-0.04, y1-0.04, max(s.radius-0.04, 0), p, nil)
		case look == "wood":
			phase := s.between(0, 9)
			s.fill(x0, y0, x1, y1, s.radius, p, func(x, y float64) float64 {
				if upright {
					x, y = y, x
				}
				return 0.95 + 0.06*math.Sin(phase+37*y+2*math.Sin(3*x))
			})
		case look == "cars" && name != 'x':
			for _, from := range []float64{s.between(0.35, 0.6), float64(max(r.Dx(), r.Dy())) - 0.7} {
				if glass := (paint{40, 60, 80}); upright {
					s.fill(x0+0.15, y0+from, x1-0.15, y0+from+0.22, 0.08, glass, nil)
				} else {
					s.fill(x0+from, y0+0.15, x0+from+0.22, y1-0.15, 0.08, glass, nil)
				}
			}
		}
	}
}

// drawVehicle draws a car or a lorry with wheels and windows. A toy is of one
// colour, and stands on a plate.
func (s *scene) drawVehicle(on image.Rectangle, p paint, toy bool) {
	length, glass, tyre := float64(max(on.Dx(), on.Dy())), paint{30, 50, 70}, paint{15, 15, 15}
	// part is symmetric about the vehicle's middle line.
	part := func(from, to, halfWidth, radius float64, p paint) {
		x, y := float64(on.Min.X), float64(on.Min.Y)
		if on.Dy() > 1 {
			s.fill(x+0.5-halfWidth, y+from, x+0.5+halfWidth, y+to, radius, p, nil)
		} else {
			s.fill(x+from, y+0.5-halfWidth, x+to, y+0.5+halfWidth, radius, p, nil)
		}
	}
	if toy {
		glass, tyre = p.lit(0.6), p.lit(0.85)
		part(0.03, length-0.03, 0.47, 0.05, p.lit(0.7))
	}
	part(0.3, 0.62, 0.42, 0.05, tyre)
	part(length-0.62, length-0.3, 0.42, 0.05, tyre)
	part(0.08, length-0.08, 0.36, 0.3, p)
	if length > 2 {
		part(length-0.55, length-0.35, 0.29, 0.06, glass)
		part(0.08, length-0.85, 0.4, 0.04, p.lit(1.2))
		return
	}
	part(0.35, 1.45, 0.29, 0.2, glass)
	part(0.55, 1.15, 0.25, 0.08, p.lit(1.1))
}

// cover lays an advert over the board from one row to another.
func (s *scene) cover(from, to float64) {
	s.fill(-1, from, 9, to, 0.1, paint{250, 250, 252}, nil)
	s.fill(0.4, from+0.2, 1.2, to-0.2, 0.1, paint{30, 120, 230}, nil)
}

// file returns the picture as a messenger would pass it on.
func (s *scene) file() []byte {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, s.img, &jpeg.Options{Quality: 70 + s.rng.IntN(20)}); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// want returns the board that the scene shows, as Read writes it but for names.
func (s *scene) want() string {
	return s.exit.Heading() + strings.Join(s.rows, "\n")
}
