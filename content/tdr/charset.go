package tdr

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

const defaultCharset = "utf-8"

// wireCharset converts the strings inside messages, and never loses a character.
type wireCharset struct {
	name     string
	encoding encoding.Encoding
}

func findCharset(label string) (wireCharset, error) {
	found, err := htmlindex.Get(cmp.Or(label, defaultCharset))
	if err != nil {
		return wireCharset{}, fmt.Errorf("charset %s is unknown; try utf-8, gbk, gb18030 or big5", excerpt(label))
	}
	name, err := htmlindex.Name(found)
	return wireCharset{name: name, encoding: found}, err
}

func (w wireCharset) toText(wire string) (string, error) {
	if w.name == defaultCharset && utf8.ValidString(wire) {
		return wire, nil
	}
	// Decoders replace bad bytes silently, so only the way back reveals them.
	text, err := w.encoding.NewDecoder().String(wire)
	if again, _ := w.toWire(text); err != nil || again != wire {
		return "", fmt.Errorf("the string is not valid %s; set the charset that the sender uses, such as gbk", w.name)
	}
	return text, nil
}

func (w wireCharset) toWire(text string) (wire string, err error) {
	wire = text
	if w.name != defaultCharset {
		wire, err = w.encoding.NewEncoder().String(text)
	}
	if err != nil {
		return "", fmt.Errorf("%s cannot be written in %s", excerpt(text), w.name)
	}
	if strings.Contains(wire, "\x00") {
		return "", fmt.Errorf("%s holds a NUL, which would end the string early", excerpt(text))
	}
	return wire, nil
}
