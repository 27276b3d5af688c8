package tdr_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tickwell/tickwell/content/tdr"
)

// inventor makes up schemas, and messages for them.
type inventor struct {
	*rand.Rand
	declarations strings.Builder
	names        int
}

// invented is a type with a source of its values. The reader's version decides
// which fields they have.
type invented struct {
	name  string
	value func(version int) any
}

const inventedVersions = 3

func (i *inventor) name() string {
	i.names++
	return "n" + strconv.Itoa(i.names)
}

func (i *inventor) builtIn() invented {
	choices := []invented{
		{"int8", func(int) any { return float64(int8(i.Uint32())) }},
		{"uint32", func(int) any { return float64(i.Uint32()) }},
		{"int64", func(int) any { return strconv.FormatInt(int64(i.Uint64()), 10) }},
		{"uint64", func(int) any { return strconv.FormatUint(i.Uint64(), 10) }},
		{"float", func(int) any { return float64(float32(i.NormFloat64())) }},
		{"double", func(int) any { return i.NormFloat64() * 1e200 }},
		{"string", func(int) any { return strings.Repeat("坦\"\\", i.IntN(3)) }},
		{"datetime", func(int) any { return time.Unix(int64(i.Uint32()), 0).UTC().Format(time.DateTime) }},
		{"ip", func(int) any { return fmt.Sprintf("10.%d.0.%d", i.IntN(256), i.IntN(256)) }},
	}
	return choices[i.IntN(len(choices))]
}

func (i *inventor) anyType(depth int) invented {
	if depth == 0 || i.IntN(2) == 0 {
		return i.builtIn()
	}
	return i.structure(i.name(), depth-1)
}

// field returns entries, and a function that adds their values to an object.
func (i *inventor) field(depth int) (string, func(object map[string]any, version int)) {
	name, link, item := i.name(), i.name(), i.anyType(depth)
	linkEntry := fmt.Sprintf(`<entry name=%q type="int16"/>`, link)
	switch i.IntN(3) {
	case 0:
		array := fmt.Sprintf(`<entry name=%q type=%q count="3" refer=%q/>`, name, item.name, link)
		return linkEntry + array, func(object map[string]any, version int) {
			items := make([]any, i.IntN(4))
			for index := range items {
				items[index] = item.value(version)
			}
			object[name], object[link] = items, float64(len(items))
		}
	case 1:
		union, members := i.name(), []invented{item, i.anyType(depth)}
		fmt.Fprintf(&i.declarations, `<union name=%q><entry name="m0" type=%q id="0"/><entry name="m1" type=%q id="1"/></union>`,
			union, members[0].name, members[1].name)
		return linkEntry + fmt.Sprintf(`<entry name=%q type=%q select=%q/>`, name, union, link), func(object map[string]any, version int) {
			id := i.IntN(len(members) + 1)
			object[name], object[link] = nil, float64(id)
			if id < len(members) {
				object[name] = map[string]any{"m" + strconv.Itoa(id): members[id].value(version)}
			}
		}
	}
	added := 1 + i.IntN(inventedVersions)
	newer := fmt.Sprintf(`<entry name=%q type="int16" version="%d" defaultvalue="-7"/>`, link, added)
	return newer + fmt.Sprintf(`<entry name=%q type=%q/>`, name, item.name), func(object map[string]any, version int) {
		object[name], object[link] = item.value(version), -7.0
		if added <= version {
			object[link] = float64(i.IntN(100))
		}
	}
}

func (i *inventor) structure(name string, depth int) invented {
	var entries strings.Builder
	var fillers []func(map[string]any, int)
	for range 1 + i.IntN(4) {
		text, fill := i.field(depth)
		entries.WriteString(text)
		fillers = append(fillers, fill)
	}
	fmt.Fprintf(&i.declarations, `<struct name=%q>%s</struct>`, name, entries.String())
	return invented{name, func(version int) any {
		object := map[string]any{}
		for _, fill := range fillers {
			fill(object, version)
		}
		return object
	}}
}

func TestRandomMessagesSurviveARoundTrip(t *testing.T) {
	for seed := range uint64(200) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := inventor{Rand: rand.New(rand.NewPCG(seed, 0))}
			root := random.structure("M", 3)
			declarations := random.declarations.String() + fmt.Sprintf(`<struct name="Newest" version="%d"/>`, inventedVersions)
			for version := 1; version <= inventedVersions; version++ {
				checkRoundTrip(t, codecForM(t, declarations, tdr.Options{Version: version}), root.value(version))
			}
		})
	}
}

func checkRoundTrip(t *testing.T, codec *tdr.Codec, value any) {
	t.Helper()
	document, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	wire, err := codec.Encode(document)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := codec.Decode(wire)
	if err != nil {
		t.Fatal(err)
	}
	var got any
	if err := json.Unmarshal(decoded, &got); err != nil || !reflect.DeepEqual(got, value) {
		t.Fatalf("%s came back as %s (%v)", document, decoded, err)
	}
	_, err = codec.Decode(wire[:len(wire)-1])
	expectError(t, err, "cut short")
}
