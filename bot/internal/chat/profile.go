package chat

import (
	"cmp"

	"github.com/unstuck/unstuck/solver/colorsort"
)

// A profile is what the bot remembers about one person. Its codes say what a
// message that brings no puzzle may go on from.
type profile struct {
	// Rules are those that the person last chose for colour sort.
	Rules colorsort.Rules `json:"rules,omitempty"`
	// Game is the game that typed moves go to.
	Game string `json:"game,omitempty"`
	// Hinted is the entry that a bare /hint goes on with, from Degree.
	Hinted string `json:"hinted,omitempty"`
	Degree degree `json:"degree,omitempty"`
	// Asked is the entry that asks what colour appeared. With Naming, any word
	// is the answer, and not just one that looks like a colour.
	Asked  string `json:"asked,omitempty"`
	Naming bool   `json:"naming,omitempty"`
	// Correcting is the entry whose rules and look the next board inherits.
	Correcting string `json:"correcting,omitempty"`
}

func (t *turn) profile() (profile, error) {
	if t.cachedProfile == nil {
		stored, err := load[profile](t, profiles+t.ev.Origin.Person())
		if err != nil {
			return profile{}, err
		}
		if stored == nil {
			stored = &profile{}
		}
		t.cachedProfile = stored
	}
	return *t.cachedProfile, nil
}

// remember changes this person's profile. Most turns change nothing, and then
// write nothing.
func (t *turn) remember(change func(*profile)) error {
	known, err := t.profile()
	after := known
	if change(&after); err != nil || after == known {
		return err
	}
	person := t.ev.Origin.Person()
	return modify(t, profiles+person, person, func(p *profile) (*profile, error) {
		t.cachedProfile = cmp.Or(p, &profile{})
		change(t.cachedProfile)
		return t.cachedProfile, nil
	})
}
