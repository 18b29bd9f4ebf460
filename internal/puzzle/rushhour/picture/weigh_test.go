package picture

import (
	"image"
	"testing"

	"github.com/unstuck/unstuck/internal/puzzle/rushhour/picture/board"
	"github.com/unstuck/unstuck/internal/vision"
)

func TestTwoReadingsAreWeighed(t *testing.T) {
	type change func(*board.Reading)
	reading := func(changes ...change) board.Reading {
		blocks := []image.Rectangle{image.Rect(0, 0, 2, 1), image.Rect(3, 1, 4, 3), image.Rect(1, 2, 3, 3)}
		r := board.Reading{Grid: board.Grid{Size: [2]int{6, 6}}, Blocks: blocks, Whole: true, Clear: true, Target: blocks[2], SureOfTarget: true}
		for _, c := range changes {
			c(&r)
		}
		return r
	}
	disputes := func(x int) change {
		return func(r *board.Reading) { r.Clear, r.Disputed = false, []image.Point{{x, 0}} }
	}
	marks := func(ahead, behind board.Mark) change {
		return func(r *board.Reading) { r.Marks = [2]board.Mark{ahead, behind} }
	}
	wall := func(r *board.Reading) { r.Walls = []image.Point{{5, 5}} }
	blockedLeft := func(r *board.Reading) { r.Blocks[1] = image.Rect(0, 2, 1, 4) }
	otherTarget := func(r *board.Reading) { r.Target = r.Blocks[0] }
	for name, c := range map[string]struct {
		a, b board.Reading
		// doubt is empty for a sure reading, which is that of no changes.
		doubt string
	}{
		"each is sure where the other is not": {reading(disputes(0)), reading(disputes(1)), ""},
		"both doubt one square":               {reading(disputes(0)), reading(disputes(0)), "blocks.doubt.blocks"},
		"an unsure one differs":               {reading(), reading(wall, disputes(0)), ""},
		"a sure one differs":                  {reading(), reading(wall), "blocks.doubt.blocks"},
		"they are sure of two sizes":          {reading(), reading(func(r *board.Reading) { r.Size = [2]int{7, 7} }), "blocks.doubt.size"},
		"one sees a cover":                    {reading(), reading(disputes(0), func(r *board.Reading) { r.Hidden = true }), "blocks.doubt.size"},
		"they are sure of two targets":        {reading(), reading(otherTarget), "blocks.doubt.target"},
		"one is sure of the target":           {reading(), reading(otherTarget, func(r *board.Reading) { r.SureOfTarget = false }), ""},
		"they see two exits":                  {reading(marks(board.Plain, 0)), reading(marks(0, board.Plain)), "blocks.doubt.exit"},
		"the unmarked left is harder":         {reading(blockedLeft), reading(blockedLeft), "blocks.doubt.exit"},
		"a faint mark is against the custom":  {reading(), reading(marks(0, board.Faint)), "blocks.doubt.exit"},
	} {
		for _, r := range []board.Reading{weigh(c.a, c.b), weigh(c.b, c.a)} {
			doubts, got := search{pic: &vision.Picture{}, lengths: map[string]int{}}.doubts(t.Context(), r), ""
			if len(doubts) > 0 {
				got = string(doubts[0].Why.ID())
			}
			if got != c.doubt || got == "" && r.Text() != reading().Text() {
				t.Errorf("%s: the doubt is %q, want %q, about\n%s", name, got, c.doubt, r.Text())
			}
		}
	}
}
