package conversation

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

func encodePNG(tb testing.TB, img image.Image) []byte {
	var b bytes.Buffer
	if err := png.Encode(&b, img); err != nil {
		tb.Fatal(err)
	}
	return b.Bytes()
}

func blankPicture(tb testing.TB) []byte {
	return encodePNG(tb, image.NewGray(image.Rect(0, 0, 200, 200)))
}

// screenshot draws a plain game: tubes of four letters, top first.
func screenshot(tb testing.TB, tubes ...string) fake.File {
	paints := map[rune]color.RGBA{'r': {220, 40, 40, 255}, 'g': {40, 170, 60, 255}, 'b': {40, 80, 220, 255}, 'y': {240, 215, 50, 255}}
	night, glass := color.RGBA{20, 22, 40, 255}, color.RGBA{200, 200, 210, 255}
	img := image.NewRGBA(image.Rect(0, 0, 720, 1000))
	fill := func(x, y, w, h int, c color.RGBA) {
		draw.Draw(img, image.Rect(x, y, x+w, y+h), image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(0, 0, 720, 1000, night)
	for i, tube := range tubes {
		x := 50 + i*110
		fill(x, 350, 68, 274, glass)
		fill(x+4, 350, 60, 270, night)
		for j, letter := range tube {
			fill(x+4, 380+60*j, 60, 60, paints[letter])
		}
	}
	return fake.File{Kind: fake.Photo, Name: "game.png", Data: encodePNG(tb, img)}
}

func TestScreenshots(t *testing.T) {
	if testing.Short() {
		t.Skip("under the race detector, reading a picture can outlast its budget")
	}
	t.Parallel()
	s := newStage(t, fake.Options{})
	const board = "blue red yellow red\ngreen blue red green\nyellow green yellow blue\nred blue green yellow\n*\n*"
	good := screenshot(t, "bryr", "gbrg", "ygyb", "rbgy", "", "")

	s.inPrivate(t, "a screenshot is solved, and a fix keeps its look", func(t *testing.T, ann fake.Person) {
		ann.Upload(good, "")
		reply := ann.AwaitText("Shortest")
		wantSolution(t, board, reply.Text, len(pours(reply.Text)))
		ann.Tap("Fix").Tap("As text")
		text := ann.AwaitText("correct it").Code[0]
		if text != board {
			t.Fatalf("Fix gives:\n%s", text)
		}
		ann.Say(text)
		if again := ann.AwaitText("tap Flip"); !bytes.Equal(again.Files[0].Data, reply.Files[0].Data) {
			t.Error("the board that came back is not drawn in the screenshot's colours")
		}
		ann.Tap("Step by step").Tap("Mine looks different").AwaitText("screenshot of your game as it is now")
	})

	s.inPrivate(t, "a doubtful one is shown, not solved", func(t *testing.T, ann fake.Person) {
		ann.Upload(screenshot(t, "bryr", "gbrg", "ygyb", "rbgr", "", ""), "")
		doubt := ann.AwaitText("not sure")
		wantPicture(t, doubt, "png")
		if len(pours(doubt.Text)) > 0 {
			t.Errorf("it has steps: %s", doubt.Text)
		}
		ann.Tap("Fix").Tap("As text")
		if text := ann.AwaitText("correct it").Code[0]; strings.Count(text, "\n") != 5 {
			t.Errorf("Fix gives:\n%s", text)
		}
	})

	s.inPrivate(t, "a picture of something else gets one short answer", func(t *testing.T, ann fake.Person) {
		ann.Upload(fake.File{Kind: fake.Photo, Name: "cat.png", Data: blankPicture(t)}, "")
		ann.AwaitText("can't find a puzzle")
		wantReplies(t, ann, 1)
	})

	misread := screenshot(t, "bryr", "gbrg", "ygyb", "rbgr", "", "")
	s.inPrivate(t, "a misread cell is mended in the one message", func(t *testing.T, ann fake.Person) {
		ann.Upload(misread, "")
		ann.Tap("Fix").Tap("4").Tap("4. 🔴 red").Tap("🟡 yellow")
		reply := ann.AwaitText("Shortest")
		wantSolution(t, board, reply.Text, len(pours(reply.Text)))
		wantReplies(t, ann, 1)
	})

	s.inGroup(t, "the editor opens for one person, and a repair mends the group's reply", func(t *testing.T, ann, bob fake.Person) {
		ann.Send(fake.Input{Command: "solve", File: &misread})
		doubt := ann.AwaitText("not sure")
		bob.TapOn(doubt, "Fix").Tap("4").Tap("4. 🔴 red").Tap("🟡 yellow").AwaitText("Shortest")
		wantUntouched(t, ann, doubt)
		ann.TapOn(doubt, "Tube 2, third from the top: yellow?")
		wantText(t, ann.AwaitEdit(doubt), "Tube 2 is now")
	})

	s.inGroup(t, "a friend's screenshot is solved on request", func(_ *testing.T, ann, bob fake.Person) {
		bob.Send(fake.Input{Command: "solve", ReplyTo: ann.Upload(good, "")})
		ann.AwaitText("Shortest")
	})
}
