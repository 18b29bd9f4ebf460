package chat

import "github.com/unstuck/unstuck/solver/colorsort"

// A profile is what the bot remembers about one person.
type profile struct {
	// Rules are those that the person last chose for colour sort.
	Rules colorsort.Rules `json:"rules,omitempty"`
	// Game is the game that typed moves go to.
	Game string `json:"game,omitempty"`
	// Hinted is the entry that a bare /hint goes on with, from Degree.
	Hinted string `json:"hinted,omitempty"`
	Degree degree `json:"degree,omitempty"`
	// Exploring is the latest entry of a level with hidden cells.
	Exploring string `json:"exploring,omitempty"`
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

// remember changes this person's profile.
func (t *turn) remember(change func(*profile)) error {
	person := t.ev.Origin.Person()
	return modify(t, profiles+person, person, func(p *profile) (*profile, error) {
		if p == nil {
			p = &profile{}
		}
		before := *p
		change(p)
		if t.cachedProfile = p; *p == before {
			return nil, nil
		}
		return p, nil
	})
}
