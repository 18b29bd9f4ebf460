package lesson

import (
	"math"

	"github.com/unstuck/unstuck/internal/testkit/easel"
)

// A part is a rounded box on a vehicle, and its mirror image on the other side.
// Its place and size run from -1 to 1 over the vehicle, whose front is at 1.
type part struct {
	u, v, halfLength, halfWidth float64
	// bend bows it like a windscreen.
	bend float64
	// It has the body's colour lit by light, mixed with so much of color.
	light, tint float64
	color       paint
	// proud parts, such as wheels, show beyond the body.
	proud bool
}

// A vehicle is a car, a lorry or a boat, seen from above.
type vehicle struct {
	// slim and short are the shares of its squares that it leaves free.
	slim, short float64
	// nose and tail round its ends, as shares of its width, and taper narrows its front.
	nose, tail, taper float64
	parts             []part
}

// newVehicles returns a painter of vehicles: drawn ones, or toys of one colour
// that stand on a plate.
func (y *yard) newVehicles() painter {
	toy, slim := y.Chance(0.3), y.Between(0.02, easel.Pick(y.Dice, 0.2, 0.38))
	plate, stroke, roundness := 0.0, sometimes(y.Dice, 0.6, 0.4, 1.6), y.Between(-0.55, 0.1)
	if toy {
		plate = sometimes(y.Dice, 0.7, 0.1, 0.5)
	}
	var fleet [2][]vehicle
	for range easel.Pick(y.Dice, 1, 2, 6) {
		fleet[0] = append(fleet[0], y.newVehicle(false, toy, slim))
		fleet[1] = append(fleet[1], y.newVehicle(y.Chance(0.75), toy, slim))
	}
	shadowX, shadowY, shadow := y.Between(-1.5, 2), y.Between(0, 2.5), sometimes(y.Dice, 0.5, 0.15, 0.6)
	height := y.unit * sometimes(y.Dice, 0.15, 0.08, 0.25)
	n, mottle, gap := newNoise(y.Dice), sometimes(y.Dice, 0.6, 0.03, 0.25), y.unit*y.Between(0.01, 0.06)
	return func(number int, p piece, color paint) {
		car := easel.Pick(y.Dice, fleet[min(p.length()-2, 1)]...)
		b := y.bodyOf(p, y.placeOf(p))
		length, width := b.halves()
		length, width = length-car.short*y.unit, width*(1-car.slim)
		if plate > 0 {
			y.fill(b.grown(-gap), 2, lit(color, -plate), 1)
		}
		outside := func(u, v float64) float64 {
			corner := car.tail
			if u > 0 {
				corner, v = car.nose, v*(1+car.taper*u*u*u/(length*length*length))
			}
			return easel.RoundBox(u, v, length, width, corner*width)
		}
		y.shadeBody(body{b.moved(shadowX, shadowY), b.axis, b.facing}, 1, func(u, v float64, under paint) paint {
			return lit(under, -shadow*inside(outside(u, v)/2))
		})
		if height > 0 { // its flank, as it is seen from a slant
			y.shadeBody(body{b.moved(0, height/2), b.axis, b.facing}, 1, func(u, v float64, under paint) paint {
				return under.Mix(lit(color, -0.45), inside(outside(u, v)))
			})
			b.extent = b.moved(0, -height/2)
		}
		y.shadeBody(b, 1, func(u, v float64, under paint) paint {
			distance := outside(u, v)
			face := lit(color, roundness*v*v/(width*width)+mottle*n.at(u/3+float64(number), v/2))
			for i := range car.parts {
				q := &car.parts[i]
				along, across := math.Abs(u-(q.u-q.bend*v*v/(width*width))*length)-q.halfLength*length, math.Abs(math.Abs(v)-q.v*width)-q.halfWidth*width
				if cover := inside(max(along, across)); cover > 0 && q.proud {
					under = under.Mix(lit(color, q.light).Mix(q.color, q.tint), cover)
				} else if cover > 0 {
					face = face.Mix(lit(color, q.light).Mix(q.color, q.tint), cover)
				}
			}
			return under.Mix(face.Mix(lit(color, -0.75), min(stroke, 1)*inside(-distance-stroke)), inside(distance))
		})
	}
}

func (y *yard) newVehicle(lorry, toy bool, slim float64) vehicle {
	car := vehicle{
		slim: max(slim+y.Between(-0.05, 0.08), 0), short: y.Between(0, 0.05+slim/2),
		nose: y.Between(0.25, 1), tail: y.Between(0.15, 0.8), taper: sometimes(y.Dice, 0.4, 0, 0.3) + sometimes(y.Dice, 0.07, 0.5, 1.5),
	}
	glass := part{tint: 1, color: easel.Pick(y.Dice, easel.Grey(y.Between(0, 0.3)), easel.HSV(y.Between(180, 230), y.Between(0.2, 0.7), y.Between(0.2, 1)), y.floor.Mix(easel.Grey(0.1), 0.5))}
	if toy {
		glass = part{light: easel.Pick(y.Dice, y.Between(-0.5, -0.15), y.Between(-0.5, -0.15), y.Between(0.2, 0.5))}
	}
	add := func(material part, u, v, halfLength, halfWidth float64) {
		material.u, material.v, material.halfLength, material.halfWidth = u, v, halfLength, halfWidth
		car.parts = append(car.parts, material)
	}
	trim := part{light: y.Between(-0.4, 0.4), tint: sometimes(y.Dice, 0.6, 0.6, 1), color: easel.Pick(y.Dice, easel.Grey(1), easel.Grey(0.1), y.anyPaint())}
	if toy {
		trim.tint = 0
	}
	if y.Chance(0.2) { // racing stripes
		add(trim, 0, y.Between(0, 0.3), 1, y.Between(0.08, 0.17))
	}
	if lorry {
		cab := y.Between(0.25, 0.6)
		car.nose, car.tail = car.nose*0.7, car.tail*0.3
		add(trim, (cab-1)/2, 0, (cab+1)/2-sometimes(y.Dice, 0.5, 0, 0.06), y.Between(0.7, 1.1))
		add(part{light: y.Between(-0.8, -0.2)}, cab, 0, y.Between(0.01, 0.04), 1)
		add(glass, cab+(1-cab)*y.Between(0.35, 0.7), 0, y.Between(0.04, 0.1), y.Between(0.65, 0.9))
		rib, ribs := trim, y.IntN(7)
		rib.light, rib.color = rib.light-0.3, lit(rib.color, -0.3)
		for i := range ribs {
			if share := (float64(i) + 0.5) / float64(ribs); ribs < 3 {
				add(rib, (cab-1)/2, 0.8*share, (cab+1)/2-0.08, 0.06)
			} else {
				add(rib, share*(cab+1)-1, 0, 0.015, 0.8)
			}
		}
	} else {
		front, back, wide := y.Between(0.1, 0.5), y.Between(-0.75, -0.35), y.Between(0.6, 0.85)
		if y.Chance(0.2) { // a roof or doors of another colour
			add(trim, (front+back)/2, 0, (front-back)/2, easel.Pick(y.Dice, wide, 1))
		}
		if y.Chance(0.6) {
			add(glass, (front+back)/2, wide, (front-back)/2*y.Between(0.7, 1), y.Between(0.05, 0.12))
		}
		glass.bend = y.Between(0, 0.2)
		add(glass, front, 0, y.Between(0.07, 0.19), wide)
		glass.bend /= -2
		add(glass, back, 0, y.Between(0.04, 0.14), wide*y.Between(0.8, 1))
		if y.Chance(0.3) { // a sunroof, or a sign
			add(easel.Pick(y.Dice, glass, trim), (front+back)/2, 0, y.Between(0.04, 0.15), y.Between(0.3, 0.55))
		}
	}
	if !toy && y.Chance(0.6) { // lights
		add(part{tint: 1, color: easel.HSV(55, y.Between(0, 0.8), 1)}, 0.92, 0.55, 0.05, 0.18)
		add(part{tint: 1, color: easel.HSV(0, 1, 0.8)}, -0.96, 0.55, 0.04, 0.18)
	}
	if y.Chance(0.4) { // wheels, or wings
		for _, u := range []float64{-0.58, 0.58} {
			add(part{light: glass.light - 0.3, tint: glass.tint, color: easel.Grey(0.08), proud: true}, u, 1, 0.16, 0.13)
		}
	}
	if y.Chance(0.4) { // mirrors
		add(part{light: -0.2, proud: true}, 0.3, 1.05, 0.04, 0.17)
	}
	return car
}
