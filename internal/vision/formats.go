package vision

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/bep/imagemeta"
	"golang.org/x/image/webp"

	"github.com/unstuck/unstuck/internal/say"
)

// A format is a kind of picture file.
type format struct {
	name string
	// survey reads the headers, and reports whether they make sense.
	survey func(file []byte) (header, bool)
	decode func(io.Reader) (image.Image, error)
	// sip is the most bytes that the decoder is given between two looks at the
	// context: no more than it can spend a few milliseconds on.
	sip  int
	meta imagemeta.ImageFormat
}

// A header is what a file says of itself before it is decoded.
type header struct {
	width, height int
	// bytesPerPixel is all that the decoder allocates, and nanosPerPixel its time.
	bytesPerPixel, nanosPerPixel float64
	// tables is memory that does not grow with the picture.
	tables int64
	// scans is the number of passes over a JPEG.
	scans int
	// stream is what the decoder is to read, in pieces.
	stream [][]byte
}

// sniff does not use the image package's registry, which would accept whatever
// formats the rest of the program happens to link.
func sniff(head []byte) (format, bool) {
	switch {
	case bytes.HasPrefix(head, []byte("\x89PNG\r\n\x1a\n")):
		return format{"PNG", surveyPNG, png.Decode, 4096, imagemeta.PNG}, true
	case bytes.HasPrefix(head, []byte("\xff\xd8\xff")):
		// A few dozen bytes can be a whole pass over a progressive picture.
		return format{"JPEG", surveyJPEG, jpeg.Decode, 128, imagemeta.JPEG}, true
	case len(head) >= 12 && string(head[:4]) == "RIFF" && string(head[8:12]) == "WEBP":
		return format{"WebP", surveyWebP, decodeWebP, 4096, imagemeta.WebP}, true
	}
	return format{}, false
}

// IsImage reports whether a file that starts with head is a PNG, JPEG or WebP
// image. Twelve bytes are enough.
func IsImage(head []byte) bool {
	_, ok := sniff(head)
	return ok
}

// damaged stands for every error of a decoder, whose text is for programmers.
func (f format) damaged() error { return say.Error("picture.damaged", "Format", f.name) }

func surveyPNG(file []byte) (header, bool) {
	const (
		depthAt, colorTypeAt, interlaceAt = 24, 25, 28 // in the first chunk
		paletted                          = 3
		nanosPerByte                      = 5 // of the decoded image
	)
	config, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil || string(file[12:16]) != "IHDR" {
		return header{}, false
	}
	// Grey is counted as colour, which a later chunk can turn it into.
	h := header{width: config.Width, height: config.Height, bytesPerPixel: 4, stream: [][]byte{file}}
	switch {
	case file[colorTypeAt] == paletted:
		h.bytesPerPixel = 1
	case file[depthAt] == 16:
		h.bytesPerPixel = 8
	}
	if file[interlaceAt] != 0 {
		h.bytesPerPixel *= 2 // the passes, and then their sum
	}
	h.nanosPerPixel = nanosPerByte * h.bytesPerPixel
	return h, true
}

// surveyJPEG walks every segment, since only the whole file tells how many
// scans it has. Like the decoder, it skips whatever lies between segments.
func surveyJPEG(file []byte) (header, bool) {
	const (
		baseline, progressive    = 0xc0, 0xc2
		firstRestart, endOfImage = 0xd0, 0xd9
		startOfScan, adobe       = 0xda, 0xee
		// A progressive picture is held as 32-bit coefficients until its last scan.
		coefficientBytes             = 4
		nanosPerSample, nanosPerScan = 6, 1.5
	)
	h := header{stream: [][]byte{file}}
	var frame jpegFrame
	for rest := file[2:]; ; {
		_, rest, _ = bytes.Cut(rest, []byte{0xff})
		if len(rest) < 3 || rest[0] == endOfImage {
			break
		}
		marker, end := rest[0], 1+int(binary.BigEndian.Uint16(rest[1:]))
		if marker == 0 || marker == 0xff || marker >= firstRestart && marker < endOfImage {
			continue // these have no length
		}
		if end < 3 || end > len(rest) {
			break
		}
		switch body := rest[3:end]; {
		case marker >= baseline && marker <= progressive:
			if frame.samples > 0 || !frame.read(body) {
				return header{}, false
			}
			frame.progressive = marker == progressive
		case marker == startOfScan:
			h.scans++
		case marker == adobe:
			frame.converted = true
		}
		rest = rest[end:]
	}
	h.width, h.height, h.bytesPerPixel = frame.width, frame.height, frame.samples
	if frame.progressive {
		h.bytesPerPixel += coefficientBytes * frame.samples
	}
	if frame.converted {
		h.bytesPerPixel += 4
	}
	h.nanosPerPixel = frame.samples * (nanosPerSample + nanosPerScan*float64(h.scans))
	if !frame.progressive {
		h.nanosPerPixel = frame.samples * nanosPerSample * float64(h.scans)
	}
	return h, h.scans > 0 && frame.samples > 0
}

// A jpegFrame is the layout of a JPEG's pixels.
type jpegFrame struct {
	width, height int
	// samples is the number of values a pixel: 1.5 if colour is at half size.
	samples float64
	// converted says that the decoder may make a second copy, in RGB or CMYK.
	converted, progressive bool
}

func (f *jpegFrame) read(body []byte) bool {
	const firstComponent = 6 // each is three bytes: a name, its sampling, a table
	if len(body) < firstComponent+3 {
		return false
	}
	f.height, f.width = int(binary.BigEndian.Uint16(body[1:])), int(binary.BigEndian.Uint16(body[3:]))
	blocks, finest, components := 0, 1, 0
	for c := body[firstComponent:]; len(c) >= 3; c = c[3:] {
		n := int(c[1]>>4) * int(c[1]&0xf)
		blocks, finest, components = blocks+n, max(finest, n), components+1
	}
	f.samples = float64(blocks) / float64(finest)
	f.converted = f.converted || components > 3 || body[firstComponent] == 'R'
	return blocks > 0
}

// surveyWebP finds the first frame, and wraps it as a file of its own: the
// decoder refuses animations, and transparency would only cost memory.
func surveyWebP(file []byte) (header, bool) {
	const (
		chunkHeader, frameHeader = 8, 16
		// A lossless picture may bring this many sets of Huffman trees, each of
		// which takes at least a few bytes of the file.
		maxTreeSets, treeSetBytes, leastTreeSet = 2600, 52 << 10, 8
	)
	for rest := file[12:]; len(rest) >= chunkHeader; {
		name, size := string(rest[:4]), int64(binary.LittleEndian.Uint32(rest[4:]))
		if size > int64(len(rest)-chunkHeader) {
			break
		}
		chunk := rest[:min(chunkHeader+size+size%2, int64(len(rest)))]
		switch name {
		case "ANMF":
			rest = chunk[min(chunkHeader+frameHeader, len(chunk)):]
		case "VP8 ", "VP8L":
			riff := append(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(4+len(chunk))), "WEBP"...)
			h := header{bytesPerPixel: 2, nanosPerPixel: 25, tables: size, stream: [][]byte{riff, chunk}}
			if name == "VP8L" {
				// Seven bytes are the pixels, their packed form and the tiles' tables.
				h.bytesPerPixel, h.nanosPerPixel, h.tables = 7, 40, min(size/leastTreeSet, maxTreeSets)*treeSetBytes
			}
			config, err := webp.DecodeConfig(h.reader())
			h.width, h.height = config.Width, config.Height
			return h, err == nil
		default:
			rest = rest[len(chunk):]
		}
	}
	return header{}, false
}

func (h header) reader() io.Reader {
	var pieces []io.Reader
	for _, piece := range h.stream {
		pieces = append(pieces, bytes.NewReader(piece))
	}
	return io.MultiReader(pieces...)
}

// decodeWebP stretches a lossy picture's levels. They are stored in the narrow
// range of video, which image.YCbCr would show as washed-out colours.
func decodeWebP(r io.Reader) (image.Image, error) {
	img, err := webp.Decode(r)
	if lossy, ok := img.(*image.YCbCr); ok && err == nil {
		stretch := func(plane []uint8, from, to, span int) {
			var table [256]uint8
			for v := range table {
				table[v] = uint8(min(max(to+(v-from)*255/span, 0), 255))
			}
			for i, v := range plane {
				plane[i] = table[v]
			}
		}
		stretch(lossy.Y, 16, 0, 219)
		stretch(lossy.Cb, 128, 128, 224)
		stretch(lossy.Cr, 128, 128, 224)
	}
	return img, err
}
