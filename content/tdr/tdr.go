// Package tdr reads TDR, Tencent's XML protocol description, and turns its binary
// messages into JSON and back, so that a JSON client can talk to a TDR back end.
//
// [Load] reads a schema with its includes. A [Schema] describes itself as JSON or
// TypeScript, and gives a [Codec] for each of its structs.
//
// In JSON, a struct is an object, a union is {"member": value} or null, and a
// 64-bit integer is a decimal string, which JavaScript cannot round.
package tdr

import "fmt"

const (
	// MaxMessageBytes bounds a binary message. It is far above any game packet.
	MaxMessageBytes = 16 << 20
	// MaxJSONBytes bounds a message's JSON, which also spells out field names.
	MaxJSONBytes = 64 << 20

	// maxValues bounds the work for one message. Byte limits alone would not:
	// arrays of empty structs take no bytes, and defaults take no JSON.
	maxValues = 1 << 21
	// maxNesting is several times the depth of real protocols.
	maxNesting = 64
	// maxSchemaBytes covers a schema and its includes: over 100,000 entries.
	maxSchemaBytes = 16 << 20
	// maxElements bounds the memory for a file of elements that are far shorter than real ones.
	maxElements = 500_000
	// maxSchemaFiles also bounds the depth of includes.
	maxSchemaFiles = 1024
)

var (
	errMessageTooLarge = fmt.Errorf("the message is past the limit of %d bytes", MaxMessageBytes)
	errJSONTooLarge    = fmt.Errorf("the JSON is past the limit of %d bytes", MaxJSONBytes)
	errTooManyValues   = fmt.Errorf("the message is past the limit of %d values", maxValues)
)

// Schema is a loaded protocol. It is safe for concurrent use.
type Schema struct {
	name    string
	version int
	macros  []*macro
	groups  []*macroGroup
	types   []*composite
	// typesByName has lower-case keys, as TDR ignores the case of type names.
	typesByName map[string]*composite
}
