package screenshot

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/unstuck/unstuck/internal/vision"
)

// A stacking says where the pieces are on a row's poles.
type stacking struct {
	// base is the height of the lowest piece's lower edge, and pitch its own.
	base, pitch float64
	// growth is how much larger each piece looks than the one below, for being
	// nearer to the camera.
	growth float64
}

// edge returns the height of a level's lower edge. The level may be a fraction.
func (s stacking) edge(level float64) float64 {
	return s.base + s.pitch*level*(1+s.growth*(level-1)/2)
}

// A piling is one way to divide all poles into pieces.
type piling struct {
	rows   []stacking
	counts []int // pieces on each pole
	// cost is the mean variation of colour within the pieces.
	cost float64
}

const (
	// The bounds of the search, in widths of a piece. A crown is what lies between
	// the top cell and the shoulder: nothing from the side, and most from above.
	thickestBase, baseStep      = 0.72, 0.04
	flattestPiece, tallestPiece = 0.15, 0.8
	lowestCrown, highestCrown   = -0.2, 0.85
	pitchStep                   = 1.03
	// shadeWeight plays down lightness, which varies over a rounded piece.
	shadeWeight = 0.5
	// axisBand is the width of the strip that colours are taken from. A piece's
	// edges are curved, but nearly level within it.
	axisBand = 0.36
	// Marks are looked for at five points, strokeSpacing apart. markWeight makes a
	// row of marks count about as much as a faint change of colour.
	strokeSpacing, markWeight = 0.04, 6
	// maxPilings is how many are examined cell by cell.
	maxPilings = 16
)

// moments are sums over some rows: of their colours, and of those squared.
type moments struct {
	sum     lab
	squares float64
	// marks are those of upright strokes on dull pieces, such as "?": of their
	// strength, of that times the row, and of that times the row again.
	marks [3]float64
}

func flatten(c lab) lab { return lab{shadeWeight * c[0], c[1], c[2]} }

func squared(c lab) float64 { return c[0]*c[0] + c[1]*c[1] + c[2]*c[2] }

func (p *pole) sample(pic *picture) {
	p.sums = make([]moments, max(p.foot-p.Start, 0)+1)
	var across [7]rgb
	for i, below := range p.sums[:len(p.sums)-1] {
		for j := range across {
			across[j] = pic.At(round(p.Axis+axisBand*p.width*float64(j-len(across)/2)/float64(len(across)-1)), p.foot-1-i)
		}
		c := flatten(vision.MedianColor(across[:]).Lab())
		strokes, y := 0.0, p.foot-1-i
		for dx := -2.0; dx <= 2 && c.Chroma() < dullChroma; dx++ {
			if x := round(p.Axis + dx*strokeSpacing*p.width); pic.Inside(x, y) {
				strokes += max(float64(pic.GX[y*pic.W+x])-float64(pic.GY[y*pic.W+x])-clearEdge, 0)
			}
		}
		row, m := float64(i)+halfway, below.marks
		p.sums[i+1] = moments{below.sum.Plus(c), below.squares + squared(c), [3]float64{m[0] + strokes, m[1] + strokes*row, m[2] + strokes*row*row}}
	}
}

// row returns the index in sums of a height.
func (p *pole) row(height float64) int { return min(max(round(height*p.width), 0), len(p.sums)-1) }

// spread returns the squared error of giving each of n pieces one colour, and
// the number of rows that they cover. The pieces' ends count for little, since
// grooves and gaps lie there.
func (p *pole) spread(s stacking, n int) (squares float64, rows int) {
	// The share of a piece that each end is, and what the whole counts for beside its core.
	const end, endWeight = 0.2, 0.25
	between := func(from, to int) float64 {
		a, b := &p.sums[from], &p.sums[to]
		return b.squares - a.squares - squared(b.sum.Minus(a.sum))/float64(max(to-from, 1))
	}
	from, trim := p.row(s.base), round(end*s.pitch*p.width)
	for level := range n {
		to := p.row(s.edge(float64(level + 1)))
		if to-from > 2*trim {
			squares, rows = squares+endWeight*between(from, to)+between(from+trim, to-trim), rows+to-from
			// Hidden pieces are all of one colour, and only their marks show their middles.
			a, b, middle := &p.sums[from].marks, &p.sums[to].marks, float64(from+to)/2
			squares += markWeight * (b[2] - a[2] - 2*middle*(b[1]-a[1]) + middle*middle*(b[0]-a[0])) / float64((to-from)*(to-from))
		}
		from = to
	}
	return squares, rows
}

// A stand is the poles of one picture, in reading order.
type stand struct {
	pic   *picture
	rows  [][]*pole
	poles []*pole
	// shoulders has each pole's, and highest is that of the fullest stacks.
	shoulders []float64
	highest   float64
}

func newStand(pic *picture, rows [][]*pole) *stand {
	s := &stand{pic: pic, rows: rows, poles: slices.Concat(rows...)}
	for _, p := range s.poles {
		p.sample(pic)
		s.shoulders = append(s.shoulders, p.shoulder())
	}
	// Rows are scaled with some error, so the mean of the full stacks is surer
	// than the very highest.
	const full = 0.93
	top, n := slices.Max(s.shoulders), 0.0
	for _, h := range s.shoulders {
		if h >= full*top {
			s.highest, n = s.highest+h, n+1
		}
	}
	s.highest /= n
	return s
}

// countPieces says how many pieces each pole has, if the fullest has so many.
func (s *stand) countPieces(counts []int, fullest int, pitch float64) {
	for i, shoulder := range s.shoulders {
		counts[i] = min(max(fullest-round((s.highest-shoulder)/pitch), 0), fullest)
	}
}

// baseVariety returns, for each step of height, how much the stacks differ from
// one another below it. Bases are all alike, so this tells where pieces start.
func (s *stand) baseVariety() []float64 {
	variety := []float64{0}
	for height := 0.0; height < thickestBase; height += baseStep {
		var total moments
		n := 0.0
		for i, p := range s.poles {
			if row := p.row(height); row+1 < len(p.sums) && s.shoulders[i] > s.highest/2 {
				c := p.sums[row+1].sum.Minus(p.sums[row].sum)
				total, n = moments{sum: total.sum.Plus(c), squares: total.squares + squared(c)}, n+1
			}
		}
		variety = append(variety, variety[len(variety)-1]+(total.squares-squared(total.sum)/max(n, 1))*baseStep*s.poles[0].width)
	}
	return variety
}

// findPilings returns the likely pilings, likeliest first. A piling is good if
// colour changes only between its pieces.
func (s *stand) findPilings() []piling {
	// Pitches within this ratio are one kind, of which only the best is kept.
	const samePitch = 1.3
	type kind struct{ fullest, baseInPieces, pitch int }
	best := map[kind]piling{}
	counts := make([]int, len(s.poles))
	below := s.baseVariety()
	for pitch := max(flattestPiece, 3/s.poles[0].width); pitch < tallestPiece; pitch *= pitchStep {
		for fullest := 2; fullest <= maxLevels; fullest++ {
			s.countPieces(counts, fullest, pitch)
			for step, squares := range below {
				at := stacking{base: baseStep * float64(step), pitch: pitch}
				if crown := s.highest - at.edge(float64(fullest)); crown < lowestCrown || crown > highestCrown {
					continue
				}
				rows := 1
				for i, p := range s.poles {
					more, covered := p.spread(at, counts[i])
					squares, rows = squares+more, rows+covered
				}
				k := kind{fullest, int(at.base / pitch), round(math.Log(pitch) / math.Log(samePitch))}
				if known, ok := best[k]; !ok || squares/float64(rows) < known.cost {
					best[k] = piling{slices.Repeat([]stacking{at}, len(s.rows)), slices.Clone(counts), squares / float64(rows)}
				}
			}
		}
	}
	// Thinner pieces always fit better, so they have to fit much better.
	const noise = 10
	rank := func(p piling) float64 { return (p.cost + noise) / p.rows[0].pitch }
	pilings := slices.SortedFunc(maps.Values(best), func(a, b piling) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), slices.Compare(a.counts, b.counts), cmp.Compare(a.rows[0].base, b.rows[0].base))
	})
	pilings = pilings[:min(len(pilings), maxPilings)]
	return pilings
}

// refine adjusts each row's stacking to its own perspective.
func (s *stand) refine(pile *piling) {
	// A row with little on it fits anything, so straying has a price.
	const price = 0.02
	// maxGrowth is that of a camera close to the board.
	const maxGrowth = 0.05
	counts, squares, rows := pile.counts, 0.0, 1
	for r, row := range s.rows {
		start, least, covered := pile.rows[r], math.Inf(1), 0
		for _, growth := range []float64{0, maxGrowth / 2, maxGrowth} {
			for i := -3.0; i <= 3; i++ {
				for j := -4.0; j <= 3; j++ {
					at := stacking{start.base + i*baseStep/2, start.pitch * (1 + j*(pitchStep-1)), growth}
					cost, n := 0.0, 0
					for k, p := range row {
						more, rows := p.spread(at, counts[k])
						cost, n = cost+more, n+rows
					}
					if mean := (cost + 1) / float64(n+1) * (1 + price*(math.Abs(i)+math.Abs(j))); mean < least {
						pile.rows[r], least, covered = at, mean, n
					}
				}
			}
		}
		counts, squares, rows = counts[len(row):], squares+least*float64(covered), rows+covered
	}
	pile.cost = squares / float64(rows)
}
