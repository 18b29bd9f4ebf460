package publicapi

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/unstuck/unstuck/"

func TestABreakAndAnAdditionAreBothFound(t *testing.T) {
	broken, added := compare("go kept\ngo lost\ncli other\n", "go", []string{"kept", "new"})
	if !slices.Equal(broken, []string{"go lost"}) || !slices.Equal(added, []string{"go new"}) {
		t.Errorf("broken %q, added %q", broken, added)
	}
}

func TestGoAPI(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles every package")
	}
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, module+"...")
	if err != nil || packages.PrintErrors(all) > 0 {
		t.Fatal("the packages do not load: ", err)
	}
	var offered []string
	for _, pkg := range all {
		if pkg.Name == "main" || strings.Contains(pkg.PkgPath, "/internal") {
			continue
		}
		scope := pkg.Types.Scope()
		for _, name := range scope.Names() {
			for _, line := range describe(scope.Lookup(name)) {
				offered = append(offered, strings.TrimPrefix(pkg.PkgPath, module)+": "+line)
			}
		}
	}
	slices.Sort(offered)
	Check(t, "go", offered)
}

// describe gives each field and method a line of its own, so that adding one
// breaks nothing. An interface takes one line, since adding to it does.
func describe(obj types.Object) []string {
	if !obj.Exported() {
		return nil
	}
	name := obj.Name()
	switch obj := obj.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", name, spell(obj.Type()), obj.Val())}
	case *types.Var:
		return []string{fmt.Sprintf("var %s %s", name, spell(obj.Type()))}
	case *types.Func:
		return []string{"func " + name + signature(obj.Signature())}
	}
	var lines []string
	switch under := obj.Type().Underlying().(type) {
	case *types.Struct:
		lines = append(lines, "type "+name+" struct")
		for field := range under.Fields() {
			if field.Exported() {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", name, field.Name(), spell(field.Type())))
			}
		}
	case *types.Interface:
		var methods []string
		for m := range under.Methods() {
			methods = append(methods, m.Name()+signature(m.Signature()))
		}
		lines = append(lines, fmt.Sprintf("type %s interface { %s }", name, strings.Join(methods, "; ")))
	default:
		lines = append(lines, "type "+name+" "+spell(under))
	}
	for m := range types.NewMethodSet(types.NewPointer(obj.Type())).Methods() {
		if m := m.Obj().(*types.Func); m.Exported() {
			lines = append(lines, fmt.Sprintf("method (%s) %s%s", spell(m.Signature().Recv().Type()), m.Name(), signature(m.Signature())))
		}
	}
	return lines
}

func spell(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }

// signature leaves out the parameters' names, which callers cannot depend on.
func signature(s *types.Signature) string {
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(0, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	return strings.TrimPrefix(spell(types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic())), "func")
}
