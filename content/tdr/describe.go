package tdr

import (
	"bytes"
	"encoding/json"
	"math/big"
	"strconv"
)

// These types are the JSON form of a schema.
type (
	schemaJSON struct {
		Name    string      `json:"name"`
		Version int         `json:"version"`
		Macros  []macroJSON `json:"macros"`
		Groups  []groupJSON `json:"groups"`
		Types   []typeJSON  `json:"types"`
	}
	macroJSON struct {
		Name        string          `json:"name"`
		Value       json.RawMessage `json:"value"`
		Description string          `json:"desc,omitempty"`
	}
	groupJSON struct {
		Name        string   `json:"name"`
		Description string   `json:"desc,omitempty"`
		Macros      []string `json:"macros"`
	}
	typeJSON struct {
		Name             string      `json:"name"`
		Kind             string      `json:"kind"`
		Version          int         `json:"version,omitempty"`
		VersionIndicator string      `json:"versionindicator,omitempty"`
		SizeInfo         string      `json:"sizeinfo,omitempty"`
		Description      string      `json:"desc,omitempty"`
		Entries          []entryJSON `json:"entries"`
	}
	entryJSON struct {
		Name        string          `json:"name"`
		Type        string          `json:"type"`
		Count       int             `json:"count,omitempty"`
		Refer       string          `json:"refer,omitempty"`
		Size        int             `json:"size,omitempty"`
		Select      string          `json:"select,omitempty"`
		SizeInfo    string          `json:"sizeinfo,omitempty"`
		ID          json.RawMessage `json:"id,omitempty"`
		MinID       json.RawMessage `json:"minid,omitempty"`
		MaxID       json.RawMessage `json:"maxid,omitempty"`
		Version     int             `json:"version,omitempty"`
		Default     json.RawMessage `json:"defaultvalue,omitempty"`
		Group       string          `json:"bindmacrosgroup,omitempty"`
		Description string          `json:"desc,omitempty"`
	}
)

// JSON describes the protocol, with includes merged, macros replaced by their
// values, and one name for each built-in type.
func (s *Schema) JSON() ([]byte, error) {
	described := schemaJSON{
		Name:    s.name,
		Version: s.version,
		Macros:  mapped(s.macros, describeMacro),
		Groups:  mapped(s.groups, describeGroup),
		Types:   mapped(s.types, describeType),
	}
	var out bytes.Buffer
	writer := json.NewEncoder(&out)
	writer.SetEscapeHTML(false)
	writer.SetIndent("", "  ")
	err := writer.Encode(described)
	return out.Bytes(), err
}

func describeMacro(named *macro) macroJSON {
	return macroJSON{Name: named.name, Value: integerLiteral(named.value), Description: named.source.get("desc")}
}

func describeGroup(group *macroGroup) groupJSON {
	names := mapped(group.macros, func(named *macro) string { return named.name })
	return groupJSON{Name: group.name, Description: group.source.get("desc"), Macros: names}
}

func describeType(owner *composite) typeJSON {
	return typeJSON{
		Name:             owner.name,
		Kind:             owner.source.tag,
		Version:          owner.version,
		VersionIndicator: owner.source.get("versionindicator"),
		SizeInfo:         owner.source.get("sizeinfo"),
		Description:      owner.source.get("desc"),
		Entries:          mapped(owner.entries, describeEntry),
	}
}

func describeEntry(field *entry) entryJSON {
	return entryJSON{
		Name:        field.name,
		Type:        field.typeName(),
		Count:       field.count,
		Refer:       field.source.get("refer"),
		Size:        field.size,
		Select:      field.source.get("select"),
		SizeInfo:    field.source.get("sizeinfo"),
		ID:          describeID(field.id),
		MinID:       describeID(field.minID),
		MaxID:       describeID(field.maxID),
		Version:     field.version,
		Default:     describeDefault(field),
		Group:       field.source.get("bindmacrosgroup"),
		Description: field.source.get("desc"),
	}
}

func describeID(id *int64) json.RawMessage {
	if id == nil {
		return nil
	}
	return integerLiteral(big.NewInt(*id))
}

func describeDefault(field *entry) json.RawMessage {
	if field.defaultText != "" {
		return appendQuoted(nil, field.defaultText)
	}
	if field.scalar == nil || field.source.get("defaultvalue") == "" {
		return nil
	}
	// The default was checked when the schema was loaded.
	literal, _ := field.scalar.appendJSON(nil, field.defaultBits)
	return literal
}

// integerLiteral gives a number, or a string where JavaScript would round one.
func integerLiteral(value *big.Int) []byte {
	const exactBitsInDouble = 53
	if value.BitLen() > exactBitsInDouble {
		return strconv.AppendQuote(nil, value.String())
	}
	return value.Append(nil, 10)
}

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for index, item := range items {
		converted[index] = convert(item)
	}
	return converted
}
