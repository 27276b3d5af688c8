package tdr

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html/charset"
)

// element is an XML element that knows where it was written. Its tag and the
// names of its attributes are in lower case.
type element struct {
	file       string
	line       int
	tag        string
	attributes []xml.Attr
	children   []*element
}

// verbatim returns an attribute as written, or "" when it is missing.
func (e *element) verbatim(name string) string {
	for _, attribute := range e.attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// get returns an attribute without stray spaces.
func (e *element) get(name string) string {
	return strings.TrimSpace(e.verbatim(name))
}

func (e *element) position() string {
	return fmt.Sprintf("%s:%d", e.file, e.line)
}

func (e *element) errorf(format string, arguments ...any) error {
	subject := e.get("name")
	if subject == "" {
		subject = "<" + e.tag + ">"
	}
	return fmt.Errorf("%s: %s: %w", e.position(), subject, fmt.Errorf(format, arguments...))
}

func (e *element) requireName() (string, error) {
	name := e.get("name")
	if name == "" {
		return "", e.errorf("the name attribute is missing")
	}
	return name, nil
}

// parseXML returns a file's metalib element.
func parseXML(file string, content []byte) (*element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.CharsetReader = charset.NewReaderLabel
	document := &element{}
	open := []*element{document}
	for elements := 0; ; {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return onlyMetalib(file, document.children)
		}
		if err != nil {
			return nil, xmlError(file, line, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			child, err := newElement(file, line, token)
			if err != nil {
				return nil, err
			}
			if len(open) > maxNesting {
				return nil, child.errorf("elements nest more than %d deep", maxNesting)
			}
			if elements++; elements > maxElements {
				return nil, child.errorf("the file is past the limit of %d elements", maxElements)
			}
			parent := open[len(open)-1]
			parent.children = append(parent.children, child)
			open = append(open, child)
		case xml.EndElement:
			open = open[:len(open)-1]
		}
	}
}

func newElement(file string, line int, start xml.StartElement) (*element, error) {
	created := &element{file: file, line: line, tag: strings.ToLower(start.Name.Local)}
	created.attributes = start.Attr[:0]
	seen := map[string]bool{}
	for _, attribute := range start.Attr {
		if attribute.Name.Space != "" {
			continue
		}
		attribute.Name.Local = strings.ToLower(attribute.Name.Local)
		if seen[attribute.Name.Local] {
			return nil, created.errorf("the %s attribute is given twice", attribute.Name.Local)
		}
		seen[attribute.Name.Local] = true
		created.attributes = append(created.attributes, attribute)
	}
	return created, nil
}

func onlyMetalib(file string, roots []*element) (*element, error) {
	switch {
	case len(roots) == 0:
		return nil, fmt.Errorf("%s:1: there is no <metalib> element, so this is not a TDR schema", file)
	case roots[0].tag != "metalib":
		return nil, roots[0].errorf("the root is not <metalib>, so this is not a TDR schema")
	case len(roots) > 1:
		return nil, roots[1].errorf("this comes after </metalib>; move it inside")
	}
	return roots[0], nil
}

func xmlError(file string, line int, err error) error {
	syntax, ok := errors.AsType[*xml.SyntaxError](err)
	if !ok {
		return fmt.Errorf("%s:%d: %w", file, line, err)
	}
	advice := ""
	if strings.Contains(syntax.Msg, "UTF-8") {
		advice = `; save the file as UTF-8, or declare its encoding, as in <?xml version="1.0" encoding="GBK"?>`
	}
	return fmt.Errorf("%s:%d: bad XML: %s%s", file, syntax.Line, syntax.Msg, advice)
}
