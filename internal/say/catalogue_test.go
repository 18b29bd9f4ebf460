package say

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/testkit/cases"
)

var placeholder = regexp.MustCompile(`\{\{\.(\w+)\}\}`)

// englishArguments returns the sorted names of each message's arguments.
func englishArguments() map[ID][]string {
	arguments := map[ID][]string{}
	for key, template := range englishTemplates() {
		id := ID(strings.TrimSuffix(strings.TrimSuffix(key, ".one"), ".other"))
		names := arguments[id]
		if string(id) != key {
			names = append(names, Count)
		}
		for _, match := range placeholder.FindAllStringSubmatch(template, -1) {
			names = append(names, match[1])
		}
		slices.Sort(names)
		arguments[id] = slices.Compact(names)
	}
	return arguments
}

func TestEveryLineOfTheEnglishIsOneMessage(t *testing.T) {
	form := regexp.MustCompile(`^([a-z0-9_]+(?:\.[a-z0-9_]+)+) = ".*"$`)
	seen := map[string]bool{}
	for line := range strings.SplitSeq(string(File(EnglishTag)), "\n") {
		if line == "" || line[0] == '#' || strings.HasPrefix(line, understoodPrefix) {
			continue
		}
		match := form.FindStringSubmatch(line)
		if match == nil || englishTemplates()[match[1]] == "" || seen[match[1]] {
			t.Errorf("malformed or repeated: %s", line)
			continue
		}
		seen[match[1]] = true
	}
	// go-i18n takes these words for parts of a message, and not of its ID.
	reserved := []string{"id", "description", "hash", "leftdelim", "rightdelim", "zero", "one", "two", "few", "many", "other", "translation"}
	known := englishArguments()
	for id := range known {
		if seen[string(id)+".one"] != seen[string(id)+".other"] {
			t.Errorf("%s lacks a plural form", id)
		}
		words := strings.Split(string(id), ".")
		for i, word := range words {
			_, nested := known[ID(strings.Join(words[:i], "."))]
			if nested || slices.Contains(reserved, word) {
				t.Errorf("%s starts with another ID, or holds a reserved word", id)
			}
		}
	}
}

func TestTheCodeAndTheCatalogueAgree(t *testing.T) {
	known := englishArguments()
	unused := maps.Clone(known)
	inspectProduct(t, func(at token.Position, id ID, names []string) {
		delete(unused, id)
		if want, ok := known[id]; !ok {
			t.Errorf("%s: %s is not in the catalogue", at, id)
		} else if !slices.Equal(names, want) {
			t.Errorf("%s: %s takes %v, not %v", at, id, want, names)
		}
	})
	for id := range unused {
		t.Errorf("%s is never said", id)
	}
}

// inspectProduct reports each call of New or Error outside the tests.
func inspectProduct(t *testing.T, report func(at token.Position, id ID, names []string)) {
	files := token.NewFileSet()
	err := filepath.WalkDir(cases.Root(), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || !makesText(file, call) {
				continue
			}
			var names []string
			for i := 1; i < len(call.Args); i += 2 {
				names = append(names, literal(call.Args[i]))
			}
			slices.Sort(names)
			report(files.Position(call.Pos()), ID(literal(call.Args[0])), names)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func makesText(file *ast.File, call *ast.CallExpr) bool {
	switch callee := call.Fun.(type) {
	case *ast.SelectorExpr:
		pkg, ok := callee.X.(*ast.Ident)
		return ok && pkg.Name == "say" && (callee.Sel.Name == "New" || callee.Sel.Name == "Error")
	case *ast.Ident:
		return file.Name.Name == "say" && callee.Name == "New" && !call.Ellipsis.IsValid()
	}
	return false
}

func literal(expr ast.Expr) string {
	if lit, ok := expr.(*ast.BasicLit); ok {
		text, _ := strconv.Unquote(lit.Value)
		return text
	}
	return "(not a literal)"
}
