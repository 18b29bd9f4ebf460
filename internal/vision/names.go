package vision

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// A word is a plain name for the shades near one of its examples.
type word struct {
	name string
	// rarity makes a word seem further away, so that the commonest are tried first.
	rarity   float64
	examples []uint32
}

func vocabulary() []word {
	return []word{
		{"red", 0, []uint32{0xe02020, 0xc03028, 0xf04848}},
		{"orange", 0, []uint32{0xff8c10, 0xe88c44, 0xf06c10}},
		{"yellow", 0, []uint32{0xffe820, 0xf0d858, 0xf8c818}},
		{"green", 0, []uint32{0x28b040, 0x187030, 0x30d030, 0x508c58, 0x28c068}},
		{"blue", 0, []uint32{0x2050e8, 0x3830c4, 0x2080f0}},
		{"purple", 0, []uint32{0x782c98, 0x9828d8, 0x9858b4}},
		{"pink", 0, []uint32{0xff90c0, 0xec6080, 0xff50a0}},
		{"brown", 0, []uint32{0x7c4818, 0x8c5040}},
		{"grey", 0, []uint32{0x686868, 0x989898}},
		{"white", 0, []uint32{0xf8f8f8}},
		{"black", 0, []uint32{0x181818}},
		{"sky", 2, []uint32{0x58a8e8, 0x90ccf8}},
		{"cyan", 2, []uint32{0x20e0e8, 0x40c0d8}},
		{"lime", 2, []uint32{0xa0e840, 0x80c820}},
		{"mint", 2, []uint32{0x68d884, 0xa0f0c0, 0x20e8a8}},
		{"teal", 2, []uint32{0x108888, 0x20a088}},
		{"olive", 2, []uint32{0x789418, 0x888010, 0x485c14}},
		{"navy", 2, []uint32{0x182070, 0x203860}},
		{"magenta", 2, []uint32{0xe820d8, 0xb01888}},
		{"maroon", 2, []uint32{0x781830, 0x781010}},
		{"lilac", 3, []uint32{0xc8a0f0, 0xe0a0e8}},
		{"peach", 3, []uint32{0xffc0a0}},
		{"violet", 5, []uint32{0x8860e0}},
		{"slate", 5, []uint32{0x507090, 0x80a8b8}},
		{"cream", 5, []uint32{0xfff4c0}},
		{"tan", 5, []uint32{0xc8a070}},
		{"gold", 6, []uint32{0xd8a820}},
		{"silver", 6, []uint32{0xc4c4c8}},
		{"forest", 6, []uint32{0x104820}},
		{"coral", 6, []uint32{0xff7860}},
		{"rose", 6, []uint32{0xd87890}},
		{"plum", 6, []uint32{0x682860}},
		{"rust", 8, []uint32{0xb04c18}},
		{"indigo", 8, []uint32{0x401c98}},
		{"crimson", 8, []uint32{0xc81448}},
		{"charcoal", 8, []uint32{0x383c40}},
		{"aqua", 8, []uint32{0x80f0e0}},
		{"lemon", 8, []uint32{0xf8f870}},
		{"sage", 8, []uint32{0x98b088}},
		{"emerald", 8, []uint32{0x10b070}},
	}
}

// NameColors gives each colour a name of its own, the best fits first.
func NameColors(colors []RGB) []string {
	type pairing struct {
		color  int
		name   string
		misfit float64
	}
	var pairings []pairing
	shades := make([]Lab, len(colors))
	for i, c := range colors {
		shades[i] = c.Lab()
	}
	for _, w := range vocabulary() {
		misfits := slices.Repeat([]float64{math.Inf(1)}, len(shades))
		for _, hex := range w.examples {
			example := RGB{uint8(hex >> 16), uint8(hex >> 8), uint8(hex)}.Lab()
			for i, shade := range shades {
				misfits[i] = min(misfits[i], nameDistance(shade, example)+w.rarity)
			}
		}
		for i, misfit := range misfits {
			pairings = append(pairings, pairing{i, w.name, misfit})
		}
	}
	slices.SortFunc(pairings, func(a, b pairing) int { return cmp.Compare(a.misfit, b.misfit) })
	names := make([]string, len(colors))
	for _, p := range pairings {
		if names[p.color] == "" && !slices.Contains(names, p.name) {
			names[p.color] = p.name
		}
	}
	for i, name := range names {
		if name == "" {
			names[i] = fmt.Sprintf("colour%d", i+1)
		}
	}
	return names
}

// nameDistance discounts vividness, which changes a name less than hue does.
func nameDistance(a, b Lab) float64 {
	d, vividness := a.Distance(b), a.Chroma()-b.Chroma()
	const (
		greyChroma = 5
		// discount is the share of a difference in vividness that is ignored.
		discount = 0.7
	)
	if b.Chroma() < greyChroma {
		return d + a.Chroma()/2 // but a tinge is enough not to be grey
	}
	return math.Sqrt(d*d - discount*vividness*vividness)
}
