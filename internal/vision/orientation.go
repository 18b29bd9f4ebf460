package vision

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/bep/imagemeta"
)

// An orientation says how to get the upright picture from the stored one, which
// a camera saves as its sensor lay. The zero value leaves it as it is.
type orientation struct {
	// transposed swaps x and y, after the mirrors have reversed the upright ones.
	transposed, mirrorX, mirrorY bool
}

// exifOrientations lists the values of EXIF's tag, from 1.
var exifOrientations = [...]orientation{
	{},
	{mirrorX: true},
	{mirrorX: true, mirrorY: true},
	{mirrorY: true},
	{transposed: true},
	{transposed: true, mirrorX: true},
	{transposed: true, mirrorX: true, mirrorY: true},
	{transposed: true, mirrorY: true},
}

func readOrientation(file []byte, format imagemeta.ImageFormat) orientation {
	var found orientation
	// Damaged metadata is no reason to refuse the pixels.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(file), ImageFormat: format, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" && tag.Namespace == "IFD0" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			if n, err := strconv.Atoi(fmt.Sprint(tag.Value)); err == nil && n >= 1 && n <= len(exifOrientations) {
				found = exifOrientations[n-1]
			}
			return imagemeta.ErrStopWalking
		},
	})
	return found
}

// upright turns a picture that has no edges yet.
func (o orientation) upright(stored *Picture) *Picture {
	if o == (orientation{}) {
		return stored
	}
	p := &Picture{W: stored.W, H: stored.H, Pix: make([]RGB, len(stored.Pix))}
	if o.transposed {
		p.W, p.H = p.H, p.W
	}
	for i := range p.Pix {
		x, y := i%p.W, i/p.W
		if o.mirrorX {
			x = p.W - 1 - x
		}
		if o.mirrorY {
			y = p.H - 1 - y
		}
		if o.transposed {
			x, y = y, x
		}
		p.Pix[i] = stored.Pix[y*stored.W+x]
	}
	return p
}
