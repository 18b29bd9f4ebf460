package fakediscord

import (
	"bytes"
	"net/url"
	"os"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/unstuck/unstuck/internal/testkit/cases"
)

// A spec holds the schemas of request bodies, by method and path. A nil one
// accepts everything.
type spec map[string]*jsonschema.Schema

// loadSpec compiles all the schemas at once, so that none is compiled within
// an interaction's deadline.
var loadSpec = sync.OnceValues(func() (spec, error) {
	path, ok := cases.Find("specs", "discord-openapi.json")
	if !ok {
		return nil, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	const name = "urn:discord"
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(name, document); err != nil {
		return nil, err
	}
	s := spec{}
	for _, route := range []string{
		"put " + registrationPath, "post " + messagePath, "patch " + messagePath + "/{message_id}",
		"post " + callbackPath, "post " + webhookPath, "patch " + webhookPath + oneMessage,
	} {
		method, path, _ := strings.Cut(route, " ")
		pointer := "#/paths/" + url.PathEscape(strings.ReplaceAll(path, "/", "~1")) + "/" + method + "/requestBody/content/application~1json/schema"
		if s[route], err = compiler.Compile(name + pointer); err != nil {
			return nil, err
		}
	}
	return s, nil
})

func (s spec) check(method, path string, body []byte) error {
	schema := s[strings.ToLower(method)+" "+path]
	if schema == nil {
		return nil
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}
