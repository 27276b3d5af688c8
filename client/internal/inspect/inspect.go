// Package inspect shows a world as a tree, with its unexported fields. It reads
// only the branches that are open, so a large world costs little more than a small one.
package inspect

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tickwell/tickwell/sim"
)

const (
	// mostItems is how many items of an array or a pool make one branch. More are grouped.
	mostItems = 100
	// previewLength is about where the summary of a branch is cut, in bytes.
	previewLength = 60
)

// Row is one line of the tree.
type Row struct {
	// Path reads like Go: Tanks[2].Pos, where 2 is the slot in the pool.
	Path   string `json:"path"`
	Name   string `json:"name"`
	Value  string `json:"value"`
	Depth  int    `json:"depth"`
	Branch bool   `json:"branch"`
}

// Rows lists the fields of the world that a pointer leads to, and below each
// whose path is open, its parts.
func Rows(world any, open []string) []Row {
	listed := tree{open: open}
	listed.addParts(partsOf(reflect.ValueOf(world).Elem()), "", 0)
	return listed.rows
}

type tree struct {
	open []string
	rows []Row
}

// parts are the fields of a struct, or the items of an array or a pool.
type parts struct {
	count int
	at    func(index int) (name string, value reflect.Value)
	// items is false for fields.
	items bool
}

func (t *tree) addParts(of parts, parent string, depth int) {
	if of.items && of.count > mostItems {
		t.addGroups(of, parent, depth)
		return
	}
	for index := range of.count {
		name, value := of.at(index)
		path := parent + name
		if !of.items && parent != "" {
			path = parent + "." + name
		}
		inner := partsOf(value)
		if t.add(Row{Path: path, Name: name, Value: preview(value, previewLength), Depth: depth, Branch: inner.count > 0}) {
			t.addParts(inner, path, depth+1)
		}
	}
}

func (t *tree) addGroups(of parts, parent string, depth int) {
	size := mostItems
	for size*mostItems < of.count {
		size *= mostItems
	}
	for first := 0; first < of.count; first += size {
		group := parts{count: min(size, of.count-first), items: true, at: func(index int) (string, reflect.Value) { return of.at(first + index) }}
		from, _ := group.at(0)
		to, _ := group.at(group.count - 1)
		// The path counts items and not slots, so a group stays open as entities come and go.
		if t.add(Row{Path: fmt.Sprintf("%s[%d+%d]", parent, first, size), Name: from + "…" + to, Depth: depth, Branch: true}) {
			t.addParts(group, parent, depth+1)
		}
	}
}

func (t *tree) add(row Row) (open bool) {
	t.rows = append(t.rows, row)
	return row.Branch && slices.Contains(t.open, row.Path)
}

func partsOf(value reflect.Value) parts {
	indexed := func(index int) string { return "[" + strconv.Itoa(index) + "]" }
	switch {
	case isPool(value):
		slots, entities := liveSlots(value), readable(value.FieldByName("entities"))
		return parts{len(slots), func(index int) (string, reflect.Value) { return indexed(slots[index]), entities.Index(slots[index]) }, true}
	case value.Kind() == reflect.Array:
		return parts{value.Len(), func(index int) (string, reflect.Value) { return indexed(index), value.Index(index) }, true}
	case value.Kind() == reflect.Struct:
		return parts{count: value.NumField(), at: func(index int) (string, reflect.Value) {
			return value.Type().Field(index).Name, readable(value.Field(index))
		}}
	}
	return parts{}
}

// readable lifts reflect's ban on the values of unexported fields.
func readable(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

func isPool(value reflect.Value) bool {
	return value.Type().PkgPath() == reflect.TypeFor[sim.ID]().PkgPath() && strings.HasPrefix(value.Type().Name(), "Pool[")
}

// liveSlots reads a pool's fields, since calling its methods through reflect would
// keep every method of the game in the wasm. A live slot's generation is odd.
func liveSlots(pool reflect.Value) (slots []int) {
	for slot, generation := range readable(pool.FieldByName("table").FieldByName("Generations")).Interface().([]uint16) {
		if generation%2 == 1 {
			slots = append(slots, slot)
		}
	}
	return slots
}

// preview stops adding parts once it has no more room.
func preview(value reflect.Value, room int) string {
	if kind := value.Kind(); kind != reflect.Struct && kind != reflect.Array {
		return fmt.Sprint(value.Interface())
	}
	inner := partsOf(value)
	if isPool(value) {
		return fmt.Sprintf("%d of %d", inner.count, value.FieldByName("entities").Len())
	}
	var shown []string
	for index := range inner.count {
		if room <= 0 {
			shown = append(shown, "…")
			break
		}
		name, part := inner.at(index)
		text := preview(part, room)
		if !inner.items {
			text = name + ": " + text
		}
		shown, room = append(shown, text), room-len(text)-len(", ")
	}
	if inner.items {
		return "[" + strings.Join(shown, ", ") + "]"
	}
	return "{" + strings.Join(shown, ", ") + "}"
}
