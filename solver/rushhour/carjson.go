package rushhour

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/solver/internal/text"
)

// withoutJSON rewrites a list of cars in JSON as the lines of a [carTable]. Keys
// that it does not know get lines of their own, to be weighed as any remark is.
func withoutJSON(s string) string {
	start := strings.IndexAny(s, "[{")
	if start < 0 || len(s) > text.MaxPuzzle {
		return s
	}
	var root any
	dec := json.NewDecoder(strings.NewReader(s[start:]))
	if dec.Decode(&root) != nil || nestsDeeper(root, deepest) {
		return s
	}
	var f carFile
	if f.walk("", root); len(f.cars) < 2 {
		return s
	}
	slices.Sort(f.remarks)
	return strings.Join(slices.Concat([]string{s[:start]}, f.size, f.cars, slices.Compact(f.remarks), []string{s[start+int(dec.InputOffset()):]}), "\n")
}

const (
	// deepest is how far a file may nest: levels, a level, cars, a car, its place.
	deepest = 5
	// mostCarWords are those of ["X", "H", 2, 0, 2].
	mostCarWords = 5
)

func nestsDeeper(value any, levels int) bool {
	var items []any
	switch value := value.(type) {
	case []any:
		items = value
	case map[string]any:
		items = slices.Collect(maps.Values(value))
	default:
		return false
	}
	return levels == 0 || slices.ContainsFunc(items, func(item any) bool { return nestsDeeper(item, levels-1) })
}

// A carFile is a JSON tree as lines.
type carFile struct{ size, cars, remarks []string }

func (f *carFile) walk(key string, value any) {
	switch value := value.(type) {
	case []any:
		if words := strings.Fields(strings.Trim(fmt.Sprint(value), "[]")); len(words) <= mostCarWords {
			if _, _, isCar := tableCarOf(words); isCar {
				f.cars = append(f.cars, strings.Join(words, " "))
				return
			}
		}
		for _, item := range value {
			f.walk(key, item)
		}
	case map[string]any:
		if f.takeCar(value) {
			return
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			f.walk(key, value[key])
		}
	default:
		switch plainKey(key) {
		case "size", "gridsize", "boardsize", "width", "height":
			f.size = append(f.size, fmt.Sprint(value))
		case "id", "name", "title", "author", "level", "difficulty":
		default:
			f.remarks = append(f.remarks, fmt.Sprint(key, ": ", value))
		}
	}
}

// plainKey returns "target" for "isTarget" and "is_target".
func plainKey(key string) string {
	return strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(key, "_", "")), "is")
}

// takeCar reports whether an object has an axis, a place and a length.
func (f *carFile) takeCar(object map[string]any) bool {
	fields := maps.Clone(object)
	for key, value := range object {
		if place, nested := value.(map[string]any); nested { // "position": {"x": 1, "y": 2}
			delete(fields, key)
			maps.Copy(fields, place)
		}
	}
	var name, axis string
	var remarks []string
	numbers, target := map[string]string{}, false
	for _, written := range slices.Sorted(maps.Keys(fields)) {
		key, value := plainKey(written), fmt.Sprint(fields[written])
		switch column, known := columnWords[key]; {
		case column != "":
			numbers[column] = value
		case key == "horizontal" || key == "vertical":
			axis = pick((key == "horizontal") == (value == "true"), "H", "V")
		case slices.Contains([]string{"orientation", "direction", "dir", "axis"}, key):
			axis = value
		case slices.Contains([]string{"target", "main", "primary", "player", "red"}, key):
			target = target || value == "true"
		case known && (key == "color" || key == "colour"):
			name, target = cmp.Or(name, value), target || strings.EqualFold(value, "red")
		case known:
			name = value
		case value != "false":
			remarks = append(remarks, written+": "+value)
		}
	}
	if len(numbers) < 3 || axis == "" {
		return false
	}
	f.cars = append(f.cars, fmt.Sprintf("%s %s row %s col %s length %s", pick(target, "X", name), axis, numbers["r"], numbers["c"], numbers["l"]))
	f.remarks = append(f.remarks, remarks...)
	return true
}
