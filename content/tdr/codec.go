package tdr

import (
	"cmp"
	"fmt"
	"strings"
)

// Options say how messages are written on the wire.
type Options struct {
	// Version is the protocol version; entries added later are not on the wire.
	// Zero means the version that a message states in its versionindicator, or
	// else the schema's newest. Decode always follows a versionindicator.
	Version int
	// Charset is the encoding of strings on the wire, such as "gbk". The default
	// is UTF-8. JSON is always UTF-8.
	Charset string
}

// Codec converts the messages of one struct. It is safe for concurrent use.
type Codec struct {
	root          *composite
	newestVersion int
	// chosenVersion is 0 when the user chose none.
	chosenVersion int
	charset       wireCharset
}

// Codec returns the converter for a struct, whose name may be in any case.
func (s *Schema) Codec(typeName string, options Options) (*Codec, error) {
	root := s.typesByName[strings.ToLower(typeName)]
	if root == nil {
		return nil, fmt.Errorf("the schema has no struct %s; it has %s", excerpt(typeName), s.listStructs())
	}
	if root.isUnion {
		return nil, root.source.errorf("a union has no selector of its own; name the struct that holds it")
	}
	charset, err := findCharset(options.Charset)
	if err != nil {
		return nil, err
	}
	codec := &Codec{root: root, newestVersion: s.version, chosenVersion: options.Version, charset: charset}
	if err := codec.checkVersion(root, int64(codec.startingVersion())); err != nil {
		return nil, err
	}
	return codec, nil
}

func (c *Codec) startingVersion() int {
	return cmp.Or(c.chosenVersion, c.newestVersion)
}

func (c *Codec) checkVersion(owner *composite, version int64) error {
	if version < int64(owner.oldestVersion()) || version > int64(c.newestVersion) {
		return fmt.Errorf("version %d is unknown: the schema has %s from version %d to %d", version, owner.name, owner.oldestVersion(), c.newestVersion)
	}
	return nil
}

func (s *Schema) listStructs() string {
	var names []string
	for _, candidate := range s.types {
		if !candidate.isUnion {
			names = append(names, candidate.name)
		}
	}
	return listNames(names)
}

// listNames shows enough names in an error to jog the memory.
func listNames(names []string) string {
	const shown = 12
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}
