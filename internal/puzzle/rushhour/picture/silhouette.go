package picture

import (
	"image"
	"image/draw"
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
)

const (
	// shadeBits is how many bits of each channel tell colours apart when they are
	// counted.
	shadeBits = 4
	// offFloor is the step from the floor's colour at which a sprite begins. It is
	// above the floor's own markings.
	offFloor = 24
	// A sprite's shorter side is at least leastSprite pixels, and its longer side
	// at most mostSprite of the picture's shorter one.
	leastSprite, mostSprite = leastPitch / 2, 0.7
)

// silhouettes returns pic with each sprite on its floor painted over by a plain
// box of its mean colour. A drawn car has more edges inside than around it, and
// few are straight, but its box is a block like any other.
func silhouettes(pic *vision.Picture) *vision.Picture {
	floor := commonestColor(pic)
	plain := image.NewRGBA(image.Rect(0, 0, pic.W, pic.H))
	solid := make([]bool, len(pic.Pix))
	for i, c := range pic.Pix {
		if solid[i] = vision.Step(&c, &floor) >= offFloor; !solid[i] {
			c = floor
		}
		plain.SetRGBA(i%pic.W, i/pic.W, c.RGBA())
	}
	for i := range solid {
		if !solid[i] {
			continue
		}
		box, colors := takeSprite(pic, solid, i)
		if min(box.Dx(), box.Dy()) >= leastSprite && float64(max(box.Dx(), box.Dy())) <= mostSprite*float64(min(pic.W, pic.H)) {
			paintBlock(plain, box, vision.MeanColor(colors), floor)
			// What lies in the box, such as a roof within windows, is part of it.
			for y := box.Min.Y; y < box.Max.Y; y++ {
				clear(solid[y*pic.W:][box.Min.X:box.Max.X])
			}
		}
	}
	return vision.NewPhoto(plain).Shrink(1)
}

// paintBlock paints a sprite's box, a little larger, since a car stands further
// from the grid lines than a block does. An outline parts it from any neighbour
// that it now touches.
func paintBlock(on *image.RGBA, box image.Rectangle, c, floor vision.RGB) {
	const growth = 6 // a side moves out by the shorter one over this
	if vision.Step(&c, &floor) < 2*offFloor {
		c[2] = floor[2] ^ 0x80 // a black and white car averages to the road's grey
	}
	box = box.Inset(-min(box.Dx(), box.Dy()) / growth)
	draw.Draw(on, box.Inset(-1), image.NewUniform(floor.RGBA()), image.Point{}, draw.Src)
	draw.Draw(on, box, image.NewUniform(c.RGBA()), image.Point{}, draw.Src)
}

// commonestColor returns the colour that most of the middle of pic has.
func commonestColor(pic *vision.Picture) vision.RGB {
	const drop = 8 - shadeBits
	shades := make([][]vision.RGB, 1<<(3*shadeBits))
	inset := min(pic.W, pic.H) / 2
	for y := pic.H/2 - inset; y <= pic.H/2+inset; y += 2 {
		for x := pic.W/2 - inset; x <= pic.W/2+inset; x += 2 {
			c := pic.At(x, y)
			shade := int(c[0]>>drop)<<(2*shadeBits) | int(c[1]>>drop)<<shadeBits | int(c[2]>>drop)
			shades[shade] = append(shades[shade], c)
		}
	}
	return vision.MeanColor(slices.MaxFunc(shades, func(a, b []vision.RGB) int { return len(a) - len(b) }))
}

// takeSprite clears the solid pixels that are joined to start, and returns their
// bounds and their colours.
func takeSprite(pic *vision.Picture, solid []bool, start int) (box image.Rectangle, colors []vision.RGB) {
	solid[start] = false
	for pending := []image.Point{{start % pic.W, start / pic.W}}; len(pending) > 0; {
		p := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		box, colors = box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1)), append(colors, pic.At(p.X, p.Y))
		for _, step := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			if q := p.Add(step); q.In(image.Rect(0, 0, pic.W, pic.H)) && solid[q.Y*pic.W+q.X] {
				solid[q.Y*pic.W+q.X], pending = false, append(pending, q)
			}
		}
	}
	return box, colors
}
