package say

import (
	"encoding/json"
)

// storedText is the JSON form of a Text that is more than verbatim.
type storedText struct {
	ID       ID              `json:"id,omitempty"`
	Args     map[string]Text `json:"args,omitempty"`
	Number   *int            `json:"number,omitempty"`
	Verbatim string          `json:"verbatim,omitempty"`
	Parts    []Text          `json:"parts,omitempty"`
	Sentence bool            `json:"sentence,omitempty"`
}

// MarshalJSON writes verbatim text as a string, and all else as an object.
func (t Text) MarshalJSON() ([]byte, error) {
	if t.IsZero() || t.verbatim != "" && !t.sentence {
		return json.Marshal(t.verbatim)
	}
	return json.Marshal(storedText{t.id, t.args, t.number, t.verbatim, t.parts, t.sentence})
}

// UnmarshalJSON reads what MarshalJSON wrote. Records of format version 1 hold
// English strings where later ones hold a Text, and those open as verbatim.
func (t *Text) UnmarshalJSON(data []byte) error {
	*t = Text{}
	if len(data) > 0 && data[0] == '"' {
		return json.Unmarshal(data, &t.verbatim)
	}
	var s storedText
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	*t = Text{s.ID, s.Args, s.Number, s.Verbatim, s.Parts, s.Sentence}
	return nil
}
