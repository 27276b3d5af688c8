package schema

import (
	"fmt"
	"strings"
)

// Groups is the set of sides that receive a column.
type Groups uint8

// The sides. Editor is Luban's third group, which goes to neither client nor server.
const (
	Client Groups = 1 << iota
	Server
	Editor
	Everyone = Client | Server | Editor
)

var groupWords = map[string]Groups{
	"c": Client, "client": Client, "s": Server, "server": Server, "e": Editor, "editor": Editor,
	"cs": Everyone, "sc": Everyone, "both": Everyone, "all": Everyone,
}

// refusals are how oops-framework keeps a column from one side. Its own templates spell one "serve_no".
var refusals = map[string]Groups{"client_no": Client, "server_no": Server, "serve_no": Server}

// ParseGroups combines a column's group cells, such as "c,s", or "server" and "client_no". No words mean everyone.
func ParseGroups(cells ...string) (Groups, error) {
	var named, refused Groups
	isSeparator := func(character rune) bool { return strings.ContainsRune(",，;|/+ ", character) }
	for _, word := range strings.FieldsFunc(strings.ToLower(strings.Join(cells, ",")), isSeparator) {
		if groupWords[word] == 0 && refusals[word] == 0 {
			return 0, fmt.Errorf("%q is not a group; write c for the client, s for the server, or c,s", word)
		}
		named |= groupWords[word]
		refused |= refusals[word]
	}
	if named == 0 {
		named = Everyone
	}
	return named &^ refused, nil
}
