package palette

import "image/color"

// dots are the emoji that stand for a colour where only text can go. The three
// hearts fill the gaps that the circles leave.
var dots = []struct {
	emoji string
	rgb   uint32
}{
	{"🔴", red}, {"🟠", orange}, {"🟡", yellow}, {"🟡", 0xdcaa14},
	{"🟢", green}, {"🟢", lime}, {"🟢", darkGreen}, {"🟢", olive}, {"🔵", blue}, {"🟣", purple},
	{"🟣", violet}, {"🟤", brown}, {"⚫", black}, {"⚪", white}, {"🩷", pink}, {"🩵", sky}, {"🩵", cyan}, {"🩶", gray},
	{"🩵", teal}, {"🟣", lavender}, {"🟠", named["peach"]}, {"🩶", named["silver"]},
}

// Dot returns the emoji that looks most like c.
func Dot(c color.RGBA) string {
	want := toLab(c)
	nearest, least := "", 0.0
	for _, dot := range dots {
		if gap := want.distance(toLab(rgb(dot.rgb))); nearest == "" || gap < least {
			nearest, least = dot.emoji, gap
		}
	}
	return nearest
}
