package screenshot

import (
	"cmp"
	"math"
	"slices"
)

const (
	// iconSide is the number of samples across an icon, and iconReach its radius
	// in cells.
	iconSide, iconReach = 12, 0.3
	// Icons are the same above sameIcon. Most are a blot in a cell's middle, so even
	// different ones come close: they differ if each has iconMargin more in common
	// with its own kind, and fewer flaws by the factor iconRatio.
	sameIcon, iconMargin, iconRatio = 0.75, 0.025, 2.5
	// One colour fills several tubes only if no two of its icons are less alike.
	oneIcon = 0.965
	// Specks, bubbles and gloss ink less of a cell than iconInk.
	iconInk = 0.15
)

// An icon is the brightness in the middle of a cell, with a length of 1, so
// that the product of two is their correlation. Each column has a mean of 0,
// which takes out streaks of gloss.
type icon [iconSide * iconSide]float64

func (p *picture) iconAt(x, y, cellSize float64) *icon {
	var ic icon
	var means [iconSide]float64
	length := 0.0
	for i := range ic {
		offset := func(n int) float64 { return iconReach * cellSize * (float64(2*n+1)/iconSide - 1) }
		ic[i] = p.brightnessAt(x+offset(i%iconSide), y+offset(i/iconSide))
		means[i%iconSide] += ic[i] / iconSide
	}
	for i := range ic {
		ic[i] -= means[i%iconSide]
		length += ic[i] * ic[i]
	}
	for i := range ic {
		ic[i] /= math.Sqrt(length + 1)
	}
	return &ic
}

// brightnessAt weighs the nine pixels about a point by a quadratic spline. Unlike the
// nearest pixel, that blurs an icon equally wherever it falls between pixels.
func (p *picture) brightnessAt(x, y float64) (brightness float64) {
	weights := func(off float64) [3]float64 {
		return [3]float64{(0.5 - off) * (0.5 - off) / 2, 0.75 - off*off, (0.5 + off) * (0.5 + off) / 2}
	}
	column, row := round(x), round(y)
	across := weights(x - float64(column))
	for j, down := range weights(y - float64(row)) {
		for i, weight := range across {
			brightness += down * weight * float64(p.At(column+i-1, row+j-1).Brightness())
		}
	}
	return brightness
}

// likenesses returns the correlation of each two cells' icons, at the best of
// some small shifts: cells are only placed to the nearest pixel or two.
func (p *picture) likenesses(cells []cell, cellSize float64) [][]float64 {
	shifted := make([][]*icon, len(cells))
	for i, c := range cells {
		for _, dy := range []float64{0, -0.5, 0.5, -1, 1, -2, 2} {
			for _, dx := range []float64{0, -0.5, 0.5, -1, 1} {
				shifted[i] = append(shifted[i], p.iconAt(c.x+dx, c.y+dy, cellSize))
			}
		}
	}
	likeness := make([][]float64, len(cells))
	for i := range cells {
		likeness[i] = make([]float64, len(cells))
		likeness[i][i] = 1
		for j := range i {
			for _, other := range shifted[j] {
				product := 0.0
				for k, v := range shifted[i][0] {
					product += v * other[k]
				}
				likeness[i][j] = max(likeness[i][j], product)
			}
			likeness[j][i] = likeness[i][j]
		}
	}
	return likeness
}

// iconLikenesses compares the icons themselves, wherever in their cells they are.
// It looks only at the middles, which gloss on the glass leaves clear.
func (p *picture) iconLikenesses(cells []cell, cellSize float64) [][]float64 {
	// The ink's centre is looked for this many cells up or down, and aside.
	const reach, aside, middle = 0.36, 0.14, 0.75
	centred := slices.Clone(cells)
	for i, c := range cells {
		var ink, moment float64
		for y := round(c.y - reach*cellSize); y <= round(c.y+reach*cellSize); y++ {
			for x := round(c.x - aside*cellSize); x <= round(c.x+aside*cellSize); x++ {
				weight := float64(max(abs(p.At(x, y).Brightness()-c.rgb.Brightness())-inkContrast, 0))
				ink, moment = ink+weight, moment+weight*float64(y)
			}
		}
		if ink > 0 {
			centred[i].y = moment / ink
		}
	}
	// The edge of a ball or of the next cell can draw that centre away from the icon.
	best := p.likenesses(centred, middle*cellSize)
	for i, row := range p.likenesses(cells, middle*cellSize) {
		for j, likeness := range row {
			best[i][j] = max(best[i][j], likeness)
		}
	}
	return best
}

// splitByIcon divides the cells of one shade into colours of height cells, each
// with an icon of its own. A shade with no icons, or with one, stays whole. It
// reports false if there are icons, but they do not settle the matter.
func (s stock) splitByIcon(shade group, height int) ([]group, bool) {
	// If most cells of the board have an icon, so has this shade, even if too faint to count as ink.
	hasIcons := 2*countIf(shade.cells, cell.showsIcon) > height || 2*countIf(s.cells, cell.showsIcon) > len(s.cells)
	if len(shade.cells) == height || !hasIcons {
		return []group{shade}, true
	}
	// In smaller cells, icons differ more by how they fall on the pixels than by shape.
	const smallestCell = 16
	if len(shade.cells) > maxRepeats*height || s.cellSize < smallestCell {
		return nil, false
	}
	likeness, taken := s.pic.iconLikenesses(shade.cells, s.cellSize), make([]bool, len(shade.cells))
	var parts []group
	distinct := true
	for first, own := range likeness {
		if taken[first] {
			continue
		}
		order := indexes(len(own))
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(own[b], own[a]) })
		members, others := order[:height], order[height:]
		var cells []cell
		for _, i := range members {
			within := (meanAt(likeness[i], members)*float64(height) - 1) / float64(height-1) // without itself
			between := meanAt(likeness[i], others)
			if within < sameIcon {
				return nil, false
			}
			distinct = distinct && !taken[i] && within > between+iconMargin && 1-between > iconRatio*(1-within)
			cells, taken[i] = append(cells, shade.cells[i]), true
		}
		// A round base makes the lowest cells look alike.
		distinct = distinct && !all(cells, func(c cell) bool { return c.level == 0 })
		parts = append(parts, newGroup(cells))
	}
	if distinct {
		return parts, true
	}
	return []group{shade}, slices.Min(slices.Concat(likeness...)) > oneIcon
}

func (c cell) showsIcon() bool { return c.mark.ink >= iconInk }

func meanAt(values []float64, at []int) (mean float64) {
	for _, i := range at {
		mean += values[i] / float64(len(at))
	}
	return mean
}
