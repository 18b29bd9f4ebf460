// Package vision turns a picture file into pixels, and measures them: colours,
// edges, straight lines and clusters of colour. It knows no puzzle. What makes
// a board is for each kit's picture reader to say.
package vision

import "image"

// A Photo is a decoded picture. Readers work on small copies of it, which it
// keeps, so that the second reader to ask for one gets it for nothing. It is
// for one goroutine at a time.
type Photo struct {
	img         image.Image
	orientation orientation
	copies      map[int]*Picture // by the factor they were shrunk by
}

// NewPhoto returns the photo of an image that is already in memory.
func NewPhoto(img image.Image) *Photo {
	return &Photo{img: img, copies: map[int]*Picture{}}
}

// Size returns the width and the height of the upright picture, in pixels.
func (p *Photo) Size() image.Point {
	size := p.img.Bounds().Size()
	if p.orientation.transposed {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// FactorFor returns the least factor that shrinks p to at most so many pixels.
func (p *Photo) FactorFor(pixels int) int {
	size, factor := p.Size(), 1
	for (size.X/factor)*(size.Y/factor) > pixels {
		factor++
	}
	return factor
}

// Shrink returns a copy that is factor times smaller each way. Readers share
// it, and must not change it.
func (p *Photo) Shrink(factor int) *Picture {
	if p.copies[factor] == nil {
		p.copies[factor] = p.orientation.upright(shrink(p.img, factor))
		p.copies[factor].findEdges()
	}
	return p.copies[factor]
}
