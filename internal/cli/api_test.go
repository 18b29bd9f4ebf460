package cli

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/unstuck/unstuck/internal/testkit/publicapi"
)

func TestCommandsFlagsAndSettingsAreAsPromised(t *testing.T) {
	var offered []string
	add := func(command string, node *kong.Node) {
		for _, flag := range node.Flags {
			words := []string{command, "--" + flag.Name}
			if flag.Short != 0 {
				words = append(words, "-"+string(flag.Short))
			}
			offered = append(offered, strings.Join(append(words, flag.Envs...), " "))
		}
	}
	app := kong.Must(&root{}, helpVars()).Model
	add("unstuck", app.Node)
	for _, command := range app.Children {
		offered = append(offered, "unstuck "+command.Name)
		add("unstuck "+command.Name, command)
	}
	publicapi.Check(t, "cli", offered)
}

func TestJSONFieldsAreAsPromised(t *testing.T) {
	var offered []string
	for _, line := range []reflect.Type{reflect.TypeFor[record](), reflect.TypeFor[invalidRecord]()} {
		for field := range line.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			offered = append(offered, name)
		}
	}
	slices.Sort(offered)
	publicapi.Check(t, "json", slices.Compact(offered))
}
