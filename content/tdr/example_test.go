package tdr_test

import (
	"fmt"
	"log"

	"github.com/tickwell/tickwell/content/tdr"
)

func Example() {
	schema, err := tdr.Load("testdata/lobby.xml")
	if err != nil {
		log.Fatal(err)
	}
	packets, err := schema.Codec("Packet", tdr.Options{})
	if err != nil {
		log.Fatal(err)
	}

	// The head is left out: its version, length and command are computed.
	message, err := packets.Encode([]byte(`{"body": {"login": {"player": "9007199254740993", "name": "Ann"}}}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%x\n", message)

	document, err := packets.Decode(message)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", document)
	// Output:
	// 02001601002000000000000100000004416e6e000001
	// {"head":{"version":2,"length":22,"command":1},"body":{"login":{"player":"9007199254740993","name":"Ann","level":1}}}
}
