package vision

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func testFile(tb testing.TB, name string) []byte {
	tb.Helper()
	file, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func pngOf(tb testing.TB, img image.Image) []byte {
	tb.Helper()
	var out bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, img); err != nil {
		tb.Fatal(err)
	}
	return out.Bytes()
}

func jpegOf(tb testing.TB, img image.Image) []byte {
	tb.Helper()
	var out bytes.Buffer
	if err := jpeg.Encode(&out, img, &jpeg.Options{Quality: 95}); err != nil {
		tb.Fatal(err)
	}
	return out.Bytes()
}

// claim rewrites a PNG's header, leaving too few pixels to decode.
func claim(file []byte, width, height uint32, depth, interlace byte) []byte {
	file = slices.Clone(file)
	binary.BigEndian.PutUint32(file[16:], width)
	binary.BigEndian.PutUint32(file[20:], height)
	file[24], file[28] = depth, interlace
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return file
}

func TestRefusalsComeFromTheHeaders(t *testing.T) {
	good := pngOf(t, image.NewRGBA(image.Rect(0, 0, 40, 40)))
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"too many bytes":   {append(slices.Clone(good), make([]byte, MaxBytes)...), "20 MB"},
		"too many pixels":  {claim(good, 5001, 5000, 8, 0), "5001 by 5000 pixels, over the limit of 25 megapixels"},
		"one long row":     {claim(good, 25_000_000, 1, 8, 0), "over the limit of 30000 a side"},
		"deep, interlaced": {claim(good, 5000, 5000, 16, 1), "over the limit of 192 MB"},
		"many scans":       {testFile(t, "scans-20000.jpg"), "passes, over the limit of 32"},
		"progressive CMYK": {testFile(t, "25mp-progressive-cmyk.jpg"), "over the limit of 192 MB"},
		"only a header":    {[]byte("\xff\xd8\xff"), "JPEG picture is damaged"},
		"gif":              {[]byte("GIF89a"), "not a PNG, JPEG or WebP"},
		"sound":            {[]byte("RIFF\x00\x00\x00\x00WAVE"), "not a PNG, JPEG or WebP"},
		"empty":            {nil, "not a PNG, JPEG or WebP"},
	} {
		_, early := Reckon(c.file)
		_, late := Decode(t.Context(), c.file)
		if early == nil || late == nil || !strings.Contains(early.Error(), c.want) || early.Error() != late.Error() {
			t.Errorf("%s: got %v and %v, want %q", name, early, late, c.want)
		}
	}
}

func TestADecodersErrorIsNotShown(t *testing.T) {
	file := pngOf(t, image.NewRGBA(image.Rect(0, 0, 40, 40)))
	const want = "the PNG picture is damaged or of an unusual kind: take a new screenshot"
	if _, err := Decode(t.Context(), file[:len(file)-20]); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestScreenshotsAreCheapAndPhotosAreNot(t *testing.T) {
	const cheap = 250 * time.Millisecond // what the bot's quick lane admits
	file := pngOf(t, image.NewRGBA(image.Rect(0, 0, 1, 1)))
	if cost, err := Reckon(claim(file, 1290, 2796, 16, 0)); err != nil || cost.Work > cheap || cost.Memory > smallMemory {
		t.Errorf("a screenshot: %+v, %v", cost, err)
	}
	if cost, err := Reckon(claim(file, 6000, 4000, 8, 0)); err != nil || cost.Work <= cheap {
		t.Errorf("a photo: %+v, %v", cost, err)
	}
}

func TestReckoningCoversWhatDecodersAllocate(t *testing.T) {
	const buffers = 200 << 10
	area := image.Rect(0, 0, 700, 500)
	for name, file := range map[string][]byte{
		"png": pngOf(t, image.NewNRGBA(area)), "16-bit png": pngOf(t, image.NewNRGBA64(area)),
		"jpeg": jpegOf(t, image.NewRGBA(area)), "progressive": testFile(t, "progressive.jpg"),
		"lossy": testFile(t, "lossy.webp"), "lossless": testFile(t, "lossless.webp"),
	} {
		cost, err := Reckon(file)
		if err != nil {
			t.Fatal(name, err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err = Decode(t.Context(), file)
		runtime.ReadMemStats(&after)
		if took := int64(after.TotalAlloc - before.TotalAlloc); err != nil || took > cost.Memory+buffers {
			t.Errorf("%s: took %d bytes, reckoned %d, %v", name, took, cost.Memory, err)
		}
	}
}

func TestDecodesWaitForTheBudget(t *testing.T) {
	file := testFile(t, "progressive.jpg")
	synctest.Test(t, func(t *testing.T) {
		if !smallDecodes.TryAcquire(smallMemory) {
			t.Fatal("an earlier decode kept its share")
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		_, err := Decode(ctx, file)
		smallDecodes.Release(smallMemory)
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("with no room: got %v", err)
		}
		if _, err := Decode(t.Context(), file); err != nil {
			t.Errorf("with room: got %v", err)
		}
	})
}

// A cancelling reader ends a context when it is first read.
type cancelling struct {
	io.Reader
	cancel func()
}

func (c cancelling) Read(p []byte) (int, error) {
	c.cancel()
	return c.Reader.Read(p)
}

func TestADecoderStopsWithTheContext(t *testing.T) {
	file := testFile(t, "progressive.jpg")
	f, _ := sniff(file)
	ctx, cancel := context.WithCancel(t.Context())
	rest := bytes.NewReader(file)
	if photo := f.photo(&sipper{ctx, cancelling{rest, cancel}, f.sip}, file); photo != nil || len(file)-rest.Len() > f.sip {
		t.Errorf("read %d bytes, and got a photo: %v", len(file)-rest.Len(), photo != nil)
	}
}

// withOrientation adds an EXIF segment with that one tag to a JPEG.
func withOrientation(file []byte, value byte) []byte {
	exif := "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"
	return slices.Concat(file[:2], []byte(exif), []byte{value, 0, 0, 0, 0, 0, 0}, file[2:])
}

func TestOrientation(t *testing.T) {
	// The stored picture is three greys by two, "abc/def".
	stored := image.NewGray(image.Rect(0, 0, 24, 16))
	for i := range stored.Pix {
		stored.Pix[i] = uint8(20 + 40*(i%24/8+3*(i/24/8)))
	}
	for value, want := range []string{"abc/def", "abc/def", "cba/fed", "fed/cba", "def/abc", "ad/be/cf", "da/eb/fc", "fc/eb/da", "cf/be/ad", "abc/def"} {
		photo, err := Decode(t.Context(), withOrientation(jpegOf(t, stored), byte(value)))
		if err != nil {
			t.Fatal(err)
		}
		p, got := photo.Shrink(8), ""
		for i, c := range p.Pix {
			if i > 0 && i%p.W == 0 {
				got += "/"
			}
			got += string('a' + c[0]/40)
		}
		if got != want || photo.Size() != image.Pt(8*p.W, 8*p.H) {
			t.Errorf("orientation %d: got %s of size %v, want %s", value, got, photo.Size(), want)
		}
	}
}

func animated(still []byte) []byte {
	chunk := func(name string, body []byte) []byte {
		return slices.Concat(binary.LittleEndian.AppendUint32([]byte(name), uint32(len(body))), body)
	}
	frame := chunk("ANMF", slices.Concat(make([]byte, 16), still[12:]))
	return chunk("RIFF", slices.Concat([]byte("WEBP"), chunk("VP8X", []byte{2, 0, 0, 0, 169, 0, 0, 119, 0, 0}), chunk("ANIM", make([]byte, 6)), frame, frame))
}

func TestAnAnimationIsItsFirstFrame(t *testing.T) {
	still := testFile(t, "lossless.webp")
	want, err := Decode(t.Context(), still)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Decode(t.Context(), animated(still)); err != nil || !slices.Equal(got.Shrink(1).Pix, want.Shrink(1).Pix) {
		t.Errorf("the frames differ: %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	small := image.NewRGBA(image.Rect(0, 0, 9, 9))
	for _, file := range [][]byte{pngOf(f, small), withOrientation(jpegOf(f, small), 6), animated(testFile(f, "lossless.webp")), testFile(f, "lossy.webp")} {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		cost, err := Reckon(file)
		if err != nil || cost.Work > 5*time.Millisecond {
			return
		}
		photo, err := Decode(t.Context(), file)
		if err == nil && int64(len(photo.Shrink(1).Pix)) > cost.Memory {
			t.Errorf("%v pixels in %d bytes", photo.Size(), cost.Memory)
		}
	})
}
