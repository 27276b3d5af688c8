package tdr

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
)

type scalarKind int

const (
	integerKind scalarKind = iota
	floatKind
	dateKind
	timeKind
	dateTimeKind
	addressKind
)

// scalar is a built-in type of fixed size. A value of one is held as "bits": its
// bytes on the wire, read as a big-endian number.
type scalar struct {
	name   string
	kind   scalarKind
	bytes  int
	signed bool
}

// scalars finds a built-in type by any of its lower-case names.
var scalars = func() map[string]*scalar {
	byName := map[string]*scalar{}
	add := func(builtIn scalar, aliases ...string) {
		for _, name := range append(aliases, builtIn.name) {
			byName[name] = &builtIn
		}
	}
	add(scalar{name: "int8", bytes: 1, signed: true}, "char", "tinyint")
	add(scalar{name: "uint8", bytes: 1}, "uchar", "byte", "tinyuint")
	add(scalar{name: "int16", bytes: 2, signed: true}, "short", "smallint")
	add(scalar{name: "uint16", bytes: 2}, "ushort", "smalluint")
	add(scalar{name: "int32", bytes: 4, signed: true}, "int")
	add(scalar{name: "uint32", bytes: 4}, "uint")
	add(scalar{name: "int64", bytes: 8, signed: true}, "bigint")
	add(scalar{name: "uint64", bytes: 8}, "biguint")
	add(scalar{name: "float", bytes: 4, kind: floatKind})
	add(scalar{name: "double", bytes: 8, kind: floatKind})
	add(scalar{name: "date", bytes: 4, kind: dateKind})
	add(scalar{name: "time", bytes: 4, kind: timeKind})
	add(scalar{name: "datetime", bytes: 8, kind: dateTimeKind})
	add(scalar{name: "ip", bytes: 4, kind: addressKind})
	return byName
}()

// stringLength is the type of the length before a string.
var stringLength = scalars["uint32"]

func (s *scalar) width() int {
	return 8 * s.bytes
}

// isJSONNumber is false for 64-bit integers, which JavaScript would round.
func (s *scalar) isJSONNumber() bool {
	return s.kind == floatKind || s.kind == integerKind && s.width() < 64
}

// parse reads the text of a default or of a JSON value.
func (s *scalar) parse(text string) (uint64, error) {
	text = strings.TrimSpace(text)
	switch s.kind {
	case integerKind:
		return s.parseInteger(text)
	case floatKind:
		return s.parseFloat(text)
	case addressKind:
		return parseAddress(text)
	}
	return parseMoment(s.kind, text)
}

// appendJSON fails only for a date or a time that does not exist.
func (s *scalar) appendJSON(out []byte, bits uint64) ([]byte, error) {
	switch s.kind {
	case integerKind:
		return s.appendInteger(out, bits), nil
	case floatKind:
		return s.appendFloat(out, bits), nil
	case addressKind:
		return strconv.AppendQuote(out, formatAddress(bits)), nil
	}
	text, err := formatMoment(s.kind, bits)
	return strconv.AppendQuote(out, text), err
}

func (s *scalar) load(wire []byte) (bits uint64) {
	for _, next := range wire[:s.bytes] {
		bits = bits<<8 | uint64(next)
	}
	return bits
}

func (s *scalar) store(wire []byte, bits uint64) {
	for index := s.bytes - 1; index >= 0; index-- {
		wire[index] = byte(bits)
		bits >>= 8
	}
}

// parseAddress reverses the bytes, as Tencent's generator does.
func parseAddress(text string) (uint64, error) {
	address, err := netip.ParseAddr(text)
	if err != nil || !address.Is4() {
		return 0, fmt.Errorf("%s is not an IPv4 address such as 10.0.0.1", excerpt(text))
	}
	return uint64(binary.LittleEndian.Uint32(address.AsSlice())), nil
}

func formatAddress(bits uint64) string {
	var octets [4]byte
	binary.LittleEndian.PutUint32(octets[:], uint32(bits))
	return netip.AddrFrom4(octets).String()
}

// excerpt quotes the user's text for an error, short enough for one line.
func excerpt(text string) string {
	const longest = 60
	if len(text) <= longest {
		return strconv.Quote(text)
	}
	return strconv.Quote(strings.ToValidUTF8(text[:longest], "")) + "..."
}
