package cell

import (
	"bytes"
	"encoding/json"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwell/tickwell/content/table/internal/schema"
	"github.com/tickwell/tickwell/internal/fuzztest"
	"github.com/tickwell/tickwell/sim/fixed"
)

// FuzzTypesAndCells reads a type, a newline and a cell. What passes must be JSON that a
// loader of that type can take.
func FuzzTypesAndCells(f *testing.F) {
	var seeds [][]byte
	for _, test := range slices.Concat(values, faults) {
		seeds = append(seeds, []byte(test.typeText+"\n"+test.text))
	}
	fuzztest.Target{Seeds: seeds, Mutations: 3000, MemoryPerByte: 16 << 10, Check: func(t *testing.T, data []byte) {
		typeText, text, _ := strings.Cut(strings.ToValidUTF8(string(data), ""), "\n")
		got, err := encode(typeText, strings.TrimSpace(text))
		if err != nil {
			return
		}
		var value any
		decoder := json.NewDecoder(bytes.NewReader(got))
		decoder.UseNumber()
		if column, _ := schema.ParseColumn(typeText); !json.Valid(got) || decoder.Decode(&value) != nil || !fits(value, column.Type) {
			t.Errorf("%s %q gave %s", typeText, text, got)
		}
	}}.Run(f)
}

func fits(value any, wanted *schema.Type) bool {
	if wanted.Kind == schema.Any {
		return true
	}
	switch value := value.(type) {
	case bool:
		return wanted.Kind == schema.Bool
	case json.Number:
		return numberFits(value, wanted)
	case string:
		isMember := slices.ContainsFunc(wanted.Members, func(member schema.Member) bool { return member.Name == value })
		return wanted.Kind == schema.String || isMember || (wanted.Kind == schema.Date && new(time.Time).UnmarshalText([]byte(value)) == nil)
	case []any:
		return wanted.Kind == schema.List && !slices.ContainsFunc(value, func(item any) bool { return !fits(item, wanted.Element) })
	case map[string]any:
		for name, item := range value {
			at := slices.IndexFunc(wanted.Fields, func(field schema.Field) bool { return field.Name == name })
			inMap := wanted.Kind == schema.Map && fits(item, wanted.Element) && (fits(name, wanted.Key) || fits(json.Number(name), wanted.Key))
			if !inMap && (at < 0 || !fits(item, wanted.Fields[at].Type)) {
				return false
			}
		}
		return wanted.Kind == schema.Map || (wanted.Kind == schema.Object && len(value) == len(wanted.Fields))
	}
	return wanted.Optional
}

func numberFits(value json.Number, wanted *schema.Type) bool {
	approximate, err := value.Float64()
	whole, isWhole := new(big.Int).SetString(value.String(), 10)
	switch {
	case err != nil || !wanted.Range.Contains(approximate):
		return false
	case wanted.Kind == schema.Fixed:
		_, err := fixed.Parse(value.String())
		return err == nil
	case !isWhole || wanted.Kind == schema.Float:
		return wanted.Kind == schema.Float
	case wanted.Unsigned:
		return whole.Sign() >= 0 && whole.BitLen() <= wanted.Bits
	case whole.Sign() < 0:
		whole.Not(whole)
	}
	return whole.BitLen() < wanted.Bits || (wanted.Numbered && whole.BitLen() < 32)
}
