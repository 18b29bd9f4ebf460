package chat

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"strings"
	"testing"
)

func TestHelpHasAnExampleInTheReadersLanguage(t *testing.T) {
	b := newBench(t)
	b.say("/language es")
	_, example, _ := strings.Cut(textOf(b.say("/help")), "Ordenar colores\n")
	example, _, _ = strings.Cut(example, "Rush Hour")
	if !strings.HasPrefix(example, "azul rojo amarillo rojo\n") {
		t.Errorf("the example is %q", example)
	}
	b.want(b.said(example), "Solución más corta")
}

func TestCellsAreLabelledInTheReadersLanguage(t *testing.T) {
	b := newBench(t)
	b.say("/language ru")
	pixels := func(board string) []byte {
		picture, err := png.Decode(bytes.NewReader(b.say("/play " + board)[0].Files[0].Data))
		if err != nil {
			t.Fatal(err)
		}
		rgba := image.NewRGBA(picture.Bounds())
		draw.Draw(rgba, rgba.Rect, picture, image.Point{}, draw.Src)
		return rgba.Pix
	}
	if !bytes.Equal(pixels(tiny), pixels("красный синий\nсиний красный\n*")) {
		t.Error("red and blue are not drawn as their Russian names are")
	}
}
