package chat

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/unstuck/unstuck/solver"
)

// A win counts as helped if the person has had a hint or a solution for its puzzle,
// in that game or anywhere else. So their profile lists the puzzles that they were
// last helped with.

// maxAided is more puzzles than a person asks about between starting a game and winning it.
const maxAided = 32

func aidMark(board string) string {
	sum := sha256.Sum256([]byte(board))
	return hex.EncodeToString(sum[:6])
}

// aided reports whether the person has had help with the board of that text.
func (r records) aided(board string) (bool, error) {
	p, err := r.profile()
	return slices.Contains(p.Aided, aidMark(board)), err
}

func (r records) markAided(board string) error {
	if known, err := r.aided(board); known || err != nil {
		return err
	}
	return r.remember(func(p *profile) {
		p.Aided = append(p.Aided[max(len(p.Aided)+1-maxAided, 0):], aidMark(board))
	})
}

// noteAid notes that the person is shown e's moves, or some of them. A daily puzzle
// that they typed or photographed has another text, but the same moves solve it.
func noteAid(x *exchange, e *entry) error {
	if !e.hasMoves() {
		return nil
	}
	for _, d := range []day{x.today - 1, x.today} {
		dealt, err := load[dailyPuzzle](x.records, dailyKey(d, e.kit))
		if err != nil {
			return err
		}
		if dealt == nil {
			continue
		}
		start, err := e.kit.Parse(dealt.Text)
		if err != nil {
			return err
		}
		if end, illegal := solver.Replay(start, e.Answer.Moves); illegal == nil && end.Solved() {
			return x.records.markAided(dealt.Text)
		}
	}
	return x.records.markAided(e.Position.Text)
}
