package screenshot

import (
	"testing"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/vision"
)

func TestWeigh(t *testing.T) {
	const board = "red blue red / blue red blue / *"
	// An opinion on tubes that stand left of the picture's middle, as if one were lost.
	newTestOpinion := func(board string, change func(*opinion)) *opinion {
		o := &opinion{reading{Draft: parseLabel("water", board)}, &guess{height: 3, pic: newPicture(vision.NewPhoto(plainBoard()), 1)}}
		o.guess.layout = newLayout([]place{{x: 10}, {x: 40}, {x: 70}}, 20, 80)
		if change != nil {
			change(o)
		}
		return o
	}
	doubtsCells := func(o *opinion) { o.Doubt = say.New("screenshot.close_shades"); o.guess.cellDoubt = o.Doubt }
	doubtsTubes := func(o *opinion) { o.Doubt = say.New("screenshot.stray_tube"); o.guess.tubeDoubt = o.Doubt }
	seesKey := func(o *opinion) { o.Unnamed = []int{1} }
	centres := func(o *opinion) {
		o.guess.layout = newLayout([]place{{x: float64(o.guess.pic.W) / 2}}, 20, 80)
	}
	countsUp := func(o *opinion) { seesKey(o); o.guess.balanced = true }
	const other = "red red blue / blue red blue / *"
	for name, c := range map[string]struct {
		rules, learned *opinion
		sure           bool
		tubes          int
	}{
		"only the model sees a board":            {nil, newTestOpinion(board, nil), true, 3},
		"colours named differently":              {newTestOpinion(board, nil), newTestOpinion("a b a / b a b / *", nil), true, 3},
		"both sure of other boards":              {newTestOpinion(board, nil), newTestOpinion(other, nil), false, 3},
		"the model sees one more tube":           {newTestOpinion(board, nil), newTestOpinion(board+" / *", doubtsTubes), false, 4},
		"the model sees one for sale":            {newTestOpinion(board, doubtsTubes), newTestOpinion(board+" / * [closed]", nil), true, 4},
		"the rules doubt a cell":                 {newTestOpinion(board, doubtsCells), newTestOpinion(board, nil), true, 3},
		"both doubt a cell":                      {newTestOpinion(board, doubtsCells), newTestOpinion(board, doubtsCells), false, 3},
		"the rules miss a tube":                  {newTestOpinion(board, doubtsTubes), newTestOpinion(board, nil), false, 3},
		"the rules see a key":                    {newTestOpinion(board, seesKey), newTestOpinion(board, nil), false, 3},
		"the model sees a key":                   {newTestOpinion(board, nil), newTestOpinion(board, seesKey), false, 3},
		"the rules see a key on another board":   {newTestOpinion(board, countsUp), newTestOpinion(other, nil), false, 3},
		"the model sees a key on another board":  {newTestOpinion(board, nil), newTestOpinion(other, seesKey), false, 3},
		"one takes the last tube to be for sale": {newTestOpinion(board+" / *", nil), newTestOpinion(board+" / * [closed]", nil), false, 4},
		"the model's last tube centres the row":  {newTestOpinion(board, nil), newTestOpinion(board+" / *", centres), true, 4},
		"the model's last tube does not":         {newTestOpinion(board, nil), newTestOpinion(board+" / *", nil), false, 4},
	} {
		if got := weigh(c.rules, c.learned); got.sure() != c.sure || len(got.Draft.Tubes) != c.tubes {
			t.Errorf("%s: sure is %v, of %s", name, got.sure(), canonical(got.Draft))
		}
	}
}
