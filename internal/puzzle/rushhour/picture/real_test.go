package picture

import (
	"bytes"
	"flag"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/vision"
)

var morePictures = flag.String("pictures", "", "a folder of labelled screenshots, with a boards.tsv")

// A turn mirrors a picture from left to right, and then transposes it.
type turn struct{ mirrored, transposed bool }

func (t turn) point(at, size image.Point) image.Point {
	if t.mirrored {
		at.X = size.X - 1 - at.X
	}
	if t.transposed {
		at.X, at.Y = at.Y, at.X
	}
	return at
}

func (t turn) size(size image.Point) image.Point {
	return turn{transposed: t.transposed}.point(size, size)
}

// text turns the text of a board.
func (t turn) text(text string) string {
	exit := board.Right
	for _, on := range []board.Side{board.Left, board.Top, board.Bottom} {
		if grid, ok := strings.CutPrefix(text, on.Heading()); ok {
			exit, text = on, grid
		}
	}
	rows := strings.Fields(text)
	size := image.Pt(len(rows[0]), len(rows))
	turned := bytes.Split(bytes.Repeat([]byte(strings.Repeat(".", t.size(size).X)+"\n"), t.size(size).Y), []byte("\n"))
	for at := range board.Within(image.Rectangle{Max: size}) {
		to := t.point(at, size)
		turned[to.Y][to.X] = rows[at.Y][at.X]
	}
	exit = board.Side(t.point(image.Point(exit), image.Pt(1, 1)))
	return exit.Heading() + string(bytes.TrimSpace(bytes.Join(turned, []byte("\n"))))
}

// resend turns a picture, and does to it what a messenger does.
func (t turn) resend(tb testing.TB, file []byte) []byte {
	const longestSide, quality = 1280, 80
	photo, err := vision.Decode(tb.Context(), file)
	if err != nil {
		tb.Fatal(err)
	}
	size := photo.Size()
	img := image.NewRGBA(image.Rectangle{Max: size})
	for i, c := range photo.Shrink(1).Pix {
		img.SetRGBA(i%size.X, i/size.X, c.RGBA())
	}
	size = size.Mul(longestSide).Div(max(size.X, size.Y, longestSide))
	scaled, turned := image.NewRGBA(image.Rectangle{Max: size}), image.NewRGBA(image.Rectangle{Max: t.size(size)})
	draw.BiLinear.Scale(scaled, scaled.Rect, img, img.Rect, draw.Src, nil)
	for at := range board.Within(scaled.Rect) {
		to := t.point(at, size)
		turned.SetRGBA(to.X, to.Y, scaled.RGBAAt(at.X, at.Y))
	}
	var out bytes.Buffer
	if err := jpeg.Encode(&out, turned, &jpeg.Options{Quality: quality}); err != nil {
		tb.Fatal(err)
	}
	return out.Bytes()
}

// TestMorePictures counts the verdicts on a folder that -pictures names: on each
// picture as it is, and as a messenger would send it with its exit on each side.
func TestMorePictures(t *testing.T) {
	if *morePictures == "" {
		t.Skip("no folder given with -pictures")
	}
	list, err := os.ReadFile(filepath.Join(*morePictures, "boards.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for name, resent := range map[string]*turn{"original": nil, "resent": {}, "mirrored": {true, false}, "transposed": {false, true}, "turned": {true, true}} {
		t.Run(name, func(t *testing.T) {
			verdicts := map[verdict]int{}
			for line := range strings.Lines(string(list)) {
				fields := strings.Split(strings.TrimSpace(line), "\t")
				want := strings.ReplaceAll(fields[len(fields)-1], " / ", "\n")
				file, err := os.ReadFile(filepath.Join(*morePictures, fields[0]))
				if err != nil {
					t.Fatal(err)
				}
				if resent != nil {
					file, want = resent.resend(t, file), resent.text(want)
				}
				verdicts[judge(t, fields[0], file, want)]++
			}
			t.Log(verdicts)
		})
	}
}
