package faketelegram

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/unstuck/unstuck/internal/testkit/cases"
)

// A spec describes the API's methods and types. A nil one accepts everything.
type spec struct {
	Methods, Types map[string]shape
}

type shape struct {
	Fields   []field
	Subtypes []string
}

type field struct {
	Name     string
	Types    []string
	Required bool
}

var loadSpec = sync.OnceValues(func() (*spec, error) {
	path, ok := cases.Find("specs", "telegram-api.json")
	if !ok {
		return nil, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s := new(spec)
	if err := json.Unmarshal(data, s); err != nil {
		return nil, err
	}
	s.addEphemerals()
	return s, nil
})

// A formValue is an argument as it arrives: a string, or JSON in one.
type formValue string

// check compares a request's names and types with the specification.
func (s *spec) check(r request) error {
	if s == nil {
		return nil
	}
	method, ok := s.Methods[r.method]
	if !ok {
		return errors.New("the API has no such method")
	}
	arguments := object{}
	for name, value := range r.params {
		arguments[name] = formValue(value)
	}
	for name := range r.files {
		if !strings.Contains(r.params["media"], `"attach://`+name+`"`) {
			arguments[name] = formValue(name)
		}
	}
	return s.checkFields(method, arguments)
}

func (s *spec) checkFields(want shape, got object) error {
	for _, f := range want.Fields {
		if f.Required && got[f.Name] == nil {
			return fmt.Errorf("%s is missing", f.Name)
		}
	}
	for name, value := range got {
		i := slices.IndexFunc(want.Fields, func(f field) bool { return f.Name == name })
		if i < 0 {
			return fmt.Errorf("%s is unknown", name)
		}
		if err := s.checkAny(want.Fields[i].Types, value); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (s *spec) checkAny(types []string, value any) error {
	var faults []error
	for _, name := range types {
		err := s.checkType(name, value)
		if err == nil {
			return nil
		}
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}

func (s *spec) checkType(name string, value any) error {
	if text, ok := value.(formValue); ok && name != "String" && name != "InputFile" {
		value = nil
		_ = json.Unmarshal([]byte(text), &value) // What is not JSON stays nil, and fits no type.
	}
	fits := false
	switch value := value.(type) {
	case formValue:
		fits = true
	case string:
		fits = name == "String"
	case float64:
		fits = name == "Integer" || name == "Float"
	case bool:
		fits = name == "Boolean"
	case []any:
		var element string
		element, fits = strings.CutPrefix(name, "Array of ")
		for _, item := range value {
			if err := s.checkType(element, item); fits && err != nil {
				return err
			}
		}
	case object:
		if t, ok := s.Types[name]; ok && len(t.Subtypes) > 0 {
			return s.checkAny(t.Subtypes, value)
		} else if ok {
			return s.checkFields(t, value)
		}
	}
	if !fits {
		return fmt.Errorf("%v is no %s", value, name)
	}
	return nil
}
