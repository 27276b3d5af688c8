package main

import (
	"errors"
	"fmt"

	"github.com/tickwell/tickwell/internal/files"
)

var tdrJobs = []job{
	{"tdr schema of %d structs", 500, writeSchema, []step{
		{"to JSON", "tickwell tdr schema big.xml >big.json", ""},
		{"to TypeScript", "tickwell tdr schema big.xml --typescript >big.ts", ""},
		{"encode one", `echo '{"body":{"member7":{}}}' | tickwell tdr encode big.xml --type Packet --hex`, "07"},
	}},
	{"tdr message of %d structs", 30_000, writeMessage, []step{
		{"encode", "tickwell tdr encode bag.xml --type Bag <bag.json >bag.bin", ""},
		{"decode", "tickwell tdr decode bag.xml --type Bag <bag.bin | tail -c 99", "}]}"},
	}},
}

// writeSchema gives each struct a macro, a place in one union, and 20 entries of which one is an earlier struct.
func writeSchema(structs int) error {
	text, members := []byte(`<metalib name="big" version="1">`), []byte{}
	for number := range structs {
		text = fmt.Appendf(text, "<macro name=\"ID_%d\" value=\"%[1]d\"/>\n<struct name=\"Type%[1]d\" version=\"1\">\n", number)
		for entry := range 19 {
			kind := []string{`"int"`, `"string" size="32"`, `"float" count="4"`, `"biguint"`}[random.IntN(4)]
			text = fmt.Appendf(text, "<entry name=\"field%d\" type=%s desc=%q/>\n", entry, kind, words(2))
		}
		if number > 0 {
			text = fmt.Appendf(text, `<entry name="inner" type="Type%d"/>`, random.IntN(number))
		}
		text = append(text, "</struct>\n"...)
		members = fmt.Appendf(members, "<entry name=\"member%d\" type=\"Type%[1]d\" id=\"ID_%[1]d\"/>\n", number)
	}
	return files.WriteWhole("big.xml", fmt.Appendf(text, `<union name="Body">%s</union><struct name="Packet" version="1">
<entry name="command" type="int"/><entry name="body" type="Body" select="command"/></struct></metalib>`, members))
}

func writeMessage(items int) error {
	const schema = `<metalib name="bag" version="1"><struct name="Item" version="1"><entry name="id" type="biguint"/>
<entry name="name" type="string" size="64"/><entry name="weight" type="float"/><entry name="count" type="smallint"/></struct>
<struct name="Bag" version="1"><entry name="size" type="int"/><entry name="items" type="Item" count="1000000" refer="size"/></struct></metalib>`
	text := []byte(`{"items":[`)
	for range items {
		text = fmt.Appendf(text, `{"id":"%d","name":%q,"weight":%g,"count":%d},`, random.Uint64(), words(1), random.Float32(), random.IntN(999))
	}
	return errors.Join(files.WriteWhole("bag.xml", []byte(schema)), files.WriteWhole("bag.json", append(text[:len(text)-1], "]}"...)))
}
