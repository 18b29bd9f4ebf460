// Package encode writes paletted pictures as PNG and GIF files.
package encode

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"sync"
)

// A bufferPool keeps compressors, which take longer to set up than a small
// picture takes to encode.
type bufferPool struct{ pool sync.Pool }

func (p *bufferPool) Get() *png.EncoderBuffer {
	buf, _ := p.pool.Get().(*png.EncoderBuffer)
	return buf
}

func (p *bufferPool) Put(buf *png.EncoderBuffer) { p.pool.Put(buf) }

var encoder = png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(bufferPool)}

// PNG encodes img.
func PNG(img *image.Paletted) ([]byte, error) {
	var out bytes.Buffer
	if err := encoder.Encode(&out, img); err != nil {
		return nil, fmt.Errorf("encode the picture: %w", err)
	}
	return out.Bytes(), nil
}
