package lesson

import (
	"math"

	"github.com/unstuck/unstuck/internal/testkit/easel"
)

// A solid gives the distance outside a body. The x axis runs to the right, y
// away from the player and z up from the body's underside, all in tube widths.
type solid func(x, y, z float64) float64

// A lighting is how a scene's solids are seen and lit.
type lighting struct {
	// tilt is the angle from which they are seen: 0 from the side.
	tilt                           float64
	light                          [3]float64
	shade, gloss, shine, rim, line float64
}

func newLighting(r easel.Dice, tilt float64) lighting {
	x, y, z := r.Between(-0.8, 0.8), -r.Between(0.4, 1), r.Between(0.2, 1.2)
	length := math.Sqrt(x*x + y*y + z*z)
	return lighting{
		tilt: tilt, light: [3]float64{x / length, y / length, z / length},
		shade: sometimes(r, 0.85, 0.1, easel.Pick(r, 0.5, 0.85)), gloss: sometimes(r, 0.65, 0.15, 1), shine: r.Between(4, 50),
		rim: sometimes(r, 0.4, -0.7, 0.3), line: easel.Pick(r, 0, 0, 0, -r.Between(0.3, 1), r.Between(-1, 0.9)),
	}
}

// A sprite is a picture of a solid that can be stamped in any colour.
type sprite struct {
	columns, rows int
	// scale is its pixels to a tube width, and origin the row of the solid's origin.
	scale, origin float64
	texels        []texel
}

// A texel darkens and then lightens a colour by two shares. z is the height of
// the surface that it shows.
type texel struct{ opacity, dark, light, z float64 }

// render pictures a solid that fits an upright cylinder.
func (l lighting) render(body solid, radius, height, scale float64) *sprite {
	sin, cos := math.Sincos(l.tilt)
	reach := radius + 2/scale
	sp := &sprite{columns: 2 * int(reach*scale+1), rows: int((height*cos+2*radius*sin)*scale) + 5, scale: scale, origin: (height*cos+radius*sin)*scale + 2}
	sp.texels = make([]texel, sp.columns*sp.rows)
	for i := range sp.texels {
		x, up := (float64(i%sp.columns-sp.columns/2)+0.5)/scale, (sp.origin-float64(i/sp.columns)-0.5)/scale
		// The ray enters in front of the cylinder, and sinks as it goes.
		y, z := -reach, (up+reach*sin)/cos
		for step := 0; step < 40 && y < reach && z > -0.02; step++ {
			d := body(x, y, z)
			if d < 0.004 {
				sp.texels[i] = l.shadeAt(body, x, y, z)
				break
			}
			y, z = y+max(d, 0.01)*cos, z-max(d, 0.01)*sin
		}
	}
	if l.line != 0 {
		sp.outline(l.line)
	}
	return sp
}

func (l lighting) shadeAt(body solid, x, y, z float64) texel {
	const nudge = 0.004
	here := body(x, y, z)
	nx, ny, nz := body(x+nudge, y, z)-here, body(x, y+nudge, z)-here, body(x, y, z+nudge)-here
	length := math.Sqrt(nx*nx+ny*ny+nz*nz) + 1e-12
	sin, cos := math.Sincos(l.tilt)
	toLight, toEye := (nx*l.light[0]+ny*l.light[1]+nz*l.light[2])/length, (nz*sin-ny*cos)/length
	halfway := (toLight + toEye) / math.Sqrt(2+2*(l.light[2]*sin-l.light[1]*cos))
	edge := l.rim * (1 - toEye) * (1 - toEye)
	return texel{
		opacity: 1, z: z, dark: easel.Clamp(l.shade*(1-max(toLight, 0)) - min(edge, 0)),
		light: easel.Clamp(l.gloss*math.Pow(max(halfway, 0), l.shine) + max(edge, 0)),
	}
}

func (sp *sprite) outline(light float64) {
	thickness := 1 + int(sp.scale/40)
	for i := range sp.texels {
		for _, j := range []int{i - thickness, i + thickness, i - thickness*sp.columns, i + thickness*sp.columns} {
			if j < 0 || j >= len(sp.texels) || sp.texels[j].opacity == 0 {
				sp.texels[i].dark, sp.texels[i].light = max(-light, 0), max(light, 0)
			}
		}
	}
}

// A stamping says where and how a sprite is drawn.
type stamping struct {
	// x and y are the pixel of the solid's origin, and unit the pixels to a tube width.
	x, y, unit float64
	// lean is how far it shifts to the right for each pixel up.
	lean  float64
	paint paint
	// above leaves out the surface below that height.
	above float64
}

func (sp *sprite) stamp(s *studio, at stamping) {
	zoom := sp.scale / at.unit
	half := float64(sp.rows) / 2
	rise := (sp.origin - half) / zoom
	s.Shade(at.x, at.y-rise, float64(sp.columns)/2/zoom+math.Abs(at.lean)*sp.origin/zoom, half/zoom, func(x, y float64, under paint) paint {
		u, v := (x+at.lean*(y-rise))*zoom+float64(sp.columns)/2, y*zoom+half
		var sum texel
		for _, d := range [4][2]float64{{-0.25, -0.25}, {0.25, -0.25}, {-0.25, 0.25}, {0.25, 0.25}} {
			column, row := u+d[0]*zoom, v+d[1]*zoom
			if column < 0 || row < 0 || int(column) >= sp.columns || int(row) >= sp.rows {
				continue
			}
			if t := sp.texels[int(row)*sp.columns+int(column)]; t.opacity > 0 && t.z >= at.above-0.01 {
				sum = texel{opacity: sum.opacity + 1, dark: sum.dark + t.dark, light: sum.light + t.light}
			}
		}
		if sum.opacity == 0 {
			return under
		}
		return under.Mix(lit(lit(at.paint, -sum.dark/sum.opacity), sum.light/sum.opacity), sum.opacity/4)
	})
}

// A prism is a disc, or a polygon with so many sides, with rounded or cut edges.
type prism struct {
	sides                       int
	turn, radius, height        float64
	rounding, chamfer, holeSize float64
}

func (p prism) solid() solid {
	var faces [][2]float64
	for i := range p.sides / 2 {
		sin, cos := math.Sincos(p.turn + float64(i)*2*math.Pi/float64(p.sides))
		faces = append(faces, [2]float64{cos, sin})
	}
	apothem := p.radius
	if p.sides > 0 {
		apothem *= math.Cos(math.Pi / float64(p.sides))
	}
	return func(x, y, z float64) float64 {
		fromAxis := hypot(x, y)
		out := fromAxis
		if faces != nil {
			out = 0
			for _, f := range faces {
				out = max(out, math.Abs(x*f[0]+y*f[1]))
			}
		}
		out -= apothem
		if p.holeSize > 0 {
			out = max(out, p.holeSize-fromAxis)
		}
		a, b := out+p.rounding, math.Abs(z-p.height/2)-p.height/2+p.rounding
		d := hypot(max(a, 0), max(b, 0)) + min(max(a, b), 0) - p.rounding
		return max(d, (fromAxis-p.radius+b-p.rounding+p.chamfer)*math.Sqrt2/2)
	}
}

func sphere(radius float64) solid {
	return func(x, y, z float64) float64 { return math.Sqrt(x*x+y*y+(z-radius)*(z-radius)) - radius }
}
