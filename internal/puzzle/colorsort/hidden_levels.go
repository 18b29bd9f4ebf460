package colorsort

import (
	"errors"
	"slices"

	"github.com/unstuck/unstuck/internal/puzzle"
)

// A person may explore several levels by turns, as in two games. The chat knows
// only the last question, so this file keeps each level's own.

const (
	// openLevelsRecord names the list on the desk. No board is written like this.
	openLevelsRecord = "open levels"
	mostOpenLevels   = 4
)

// An openLevel is a level as it was first sent, and the Code of its latest subject.
type openLevel struct {
	Sent string `json:"sent"`
	Code string `json:"code"`
}

// noteOpenLevel puts the level that s explores, if any, first in the list.
func noteOpenLevel(desk puzzle.Desk, s puzzle.Subject) error {
	x := explorationOf(s)
	if x == nil {
		return nil
	}
	var levels []openLevel
	if err := desk.Recall(openLevelsRecord, &levels); err != nil {
		return err
	}
	levels = slices.DeleteFunc(levels, func(l openLevel) bool { return l.Sent == x.Sent })
	levels = slices.Insert(levels, 0, openLevel{x.Sent, s.Code})
	return desk.Remember(openLevelsRecord, levels[:min(len(levels), mostOpenLevels)])
}

// matchOtherLevels goes on with an open level, other than the one that was sent as
// tried, if s is a position of it.
func matchOtherLevels(desk puzzle.Desk, s *puzzle.Subject, tried string) (matched bool, err error) {
	var levels []openLevel
	if err := desk.Recall(openLevelsRecord, &levels); err != nil {
		return false, err
	}
	for _, level := range slices.DeleteFunc(levels, func(l openLevel) bool { return l.Sent == tried }) {
		earlier, err := desk.Earlier(level.Code)
		if _, expired := errors.AsType[*puzzle.Refusal](err); expired {
			continue
		} else if err != nil {
			return false, err
		}
		if matched, err = matchSteps(desk, s, earlier); !matched && err == nil {
			matched, err = matchLevel(desk, s, earlier, false)
		}
		if matched || err != nil {
			return matched, err
		}
	}
	return false, nil
}
