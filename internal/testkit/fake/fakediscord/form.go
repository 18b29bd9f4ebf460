package fakediscord

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// The types of a form's components.
const (
	actionRow  = 1
	textInput  = 4
	label      = 18
	fileUpload = 19
)

type form struct {
	ID         string `json:"custom_id"`
	Title      string
	Components []struct {
		Type               int
		Label, Description string
		Component          input
		// Components are an action row's.
		Components []input
	}
	// pressed is the ID of the message whose button opened the form, if any.
	pressed string
}

type input struct {
	Type               int
	ID                 string `json:"custom_id"`
	Style              int
	Label, Placeholder string
	// Required is true unless it is spelt out.
	Required *bool
}

// RefuseLabels makes forms take their inputs in action rows only, as they once did.
func (s *Server) RefuseLabels() { s.set(func() { s.noLabels = true }) }

func (s *Server) openForm(in *interaction, data []byte) *refusal {
	fits := func(text string, limit int) bool { return text != "" && fake.Length(text) <= limit }
	f := form{pressed: in.original}
	if json.Unmarshal(data, &f) != nil || !fits(f.ID, 100) || !fits(f.Title, 45) || len(f.Components) < 1 || len(f.Components) > 5 {
		return invalid("a form needs an ID, a short title and 1 to 5 components")
	}
	for i := range f.Components {
		c := &f.Components[i]
		switch {
		case s.noLabels && c.Type == actionRow && len(c.Components) == 1 && c.Components[0].Type == textInput:
			c.Label, c.Component = c.Components[0].Label, c.Components[0]
		case s.noLabels:
			return &refusal{status: http.StatusBadRequest, code: 50035, message: "Invalid Form Body"}
		case c.Type != label || c.Component.Type != textInput && c.Component.Type != fileUpload:
			return invalid("a form's inputs stand in labels: action rows are deprecated")
		}
		if !fits(c.Label, 45) || fake.Length(c.Description) > 100 || fake.Length(c.Component.Placeholder) > 100 {
			return invalid("the words of the field %q do not fit", c.Component.ID)
		}
	}
	in.channel.forms[in.User] = f
	return nil
}

// Form waits for a form to open for the person, and returns its title and labels.
func (s *Server) Form(at fake.Seat) (words []string) {
	s.TB.Helper()
	st := fake.Unwrap(at).(*seat)
	s.Await("a form", func() bool {
		f, open := st.channel.forms[st.User]
		words = []string{f.Title}
		for _, c := range f.Components {
			words = append(words, c.Label)
		}
		return open
	})
	return words
}

// Answer implements [fake.Answerer]: it fills in a form and sends it back.
func (st *seat) Answer(in fake.Input) {
	s := st.server
	s.TB.Helper()
	s.Form(st)
	s.Lock()
	defer s.Unlock()
	f := st.channel.forms[st.User]
	delete(st.channel.forms, st.User)

	var labels []object
	attachments := object{}
	for _, c := range f.Components {
		answer := object{"type": c.Component.Type, "custom_id": c.Component.ID}
		switch oneLine := c.Component.Style == 1; {
		case c.Component.Type == fileUpload && in.File != nil:
			stored := s.store(*in.File)[0]
			answer["values"], attachments[stored["id"].(string)], in.File = []any{stored["id"]}, stored, nil
		case c.Component.Type == textInput && in.Text != "" && (!oneLine || !strings.Contains(in.Text, "\n")):
			answer["value"], in.Text = in.Text, ""
		case c.Component.Required == nil || *c.Component.Required:
			s.TB.Errorf("the form cannot be sent without %q", c.Label)
		}
		if c.Type == actionRow {
			labels = append(labels, object{"type": actionRow, "components": []object{answer}})
		} else {
			labels = append(labels, object{"type": label, "component": answer})
		}
	}
	if in.Text != "" || in.File != nil {
		s.TB.Errorf("the form %q has no field for what %s sends", f.Title, st.person)
	}
	fields := object{"data": object{"custom_id": f.ID, "components": labels, "resolved": object{"attachments": attachments}}}
	if pressed := st.channel.Find(f.pressed); pressed != nil {
		fields["message"] = pressed.Wire
	}
	st.interact(submittedForm, fields, "")
}
