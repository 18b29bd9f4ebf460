package palette

// The colours that several tables name.
const (
	red       = 0xe5322d
	orange    = 0xff8c1a
	yellow    = 0xffe033
	green     = 0x25ad4b
	blue      = 0x2a62f0
	purple    = 0x8a2fc9
	violet    = 0xa968f5
	pink      = 0xff86b8
	brown     = 0x8a5226
	gray      = 0x989ca3
	white     = 0xf7f7f4
	black     = 0x0b0b0e
	cyan      = 0x1fdbe0
	lime      = 0xa4e627
	magenta   = 0xe62bc0
	teal      = 0x11918f
	olive     = 0x838a1e
	maroon    = 0x8c1432
	navy      = 0x1c2fa8
	sky       = 0x74bdff
	mint      = 0x8af0bd
	lavender  = 0xc9b3fa
	beige     = 0xe6cfa3
	darkGreen = 0x11692f
)

// named has a colour for each English name that heads a list in the lexicon.
var named = map[string]uint32{
	"red":        red,
	"orange":     orange,
	"yellow":     yellow,
	"green":      green,
	"blue":       blue,
	"purple":     purple,
	"violet":     violet,
	"pink":       pink,
	"brown":      brown,
	"gray":       gray,
	"white":      white,
	"black":      black,
	"cyan":       cyan,
	"sky":        sky,
	"lime":       lime,
	"magenta":    magenta,
	"teal":       teal,
	"olive":      olive,
	"maroon":     maroon,
	"navy":       navy,
	"mint":       mint,
	"lavender":   lavender,
	"beige":      beige,
	"forest":     darkGreen,
	"lightgreen": 0x8fe87a,
	"seagreen":   0x2fbf96,
	"gold":       0xdcaa14,
	"silver":     0xc8ccd4,
	"indigo":     0x5533c4,
	"coral":      0xff7561,
	"peach":      0xffbd94,
	"cream":      0xfff4c7,
	"crimson":    0xc7123f,
	"plum":       0x8e3a80,
}

// initials lists what a lone letter may stand for, the likeliest first.
var initials = map[string][]uint32{
	"r": {red}, "o": {orange, olive}, "y": {yellow}, "g": {green, gray}, "b": {blue, brown, black},
	"p": {purple, pink}, "v": {violet}, "c": {cyan}, "m": {magenta, mint}, "w": {white}, "k": {black},
	"l": {lime}, "t": {teal}, "n": {navy}, "s": {sky},
	"bl": {blue, black}, "bk": {black}, "br": {brown}, "bn": {brown}, "gr": {green, gray}, "gn": {green},
	"gy": {gray}, "pi": {pink}, "pk": {pink}, "pu": {purple}, "or": {orange}, "ye": {yellow}, "re": {red},
	"cy": {cyan}, "li": {lime}, "wh": {white}, "vi": {violet}, "ol": {olive},
	"lb": {sky}, "db": {navy}, "lg": {lime}, "dg": {darkGreen},
	"к": {red}, "с": {blue, gray}, "з": {green}, "ж": {yellow}, "о": {orange}, "ф": {purple},
	"р": {pink}, "г": {sky}, "б": {white}, "ч": {black},
}
