// Command sizes times rooms, worlds and matches from small to ten times the usual size and more. It needs Linux.
// In bench/:
//
//	go run ./sizes
//	go run ./sizes -part worlds
//
// A real room and one real client run in this process on a virtual clock. The other seats only send inputs and
// acknowledge. Half of the links are reliable, like a WebSocket, and half are datagrams with 1% loss; their round trips
// are spread from 33 to 167 ms. Times are this thread's CPU, without sockets or encryption. The game is a herd of
// units that turn about every two seconds, bump into their neighbours, die and are born again.
//
// The aim is that time and memory grow no faster than the job: each table says what that means for it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
)

type part struct {
	name, aim string
	run       func(row printer)
}

// printer prints one row, with tabs between its cells.
type printer func(format string, cells ...any)

var parts = []part{
	{"operations", "The time for each unit stays level as the world grows.", timeOperations},
	{"rooms", "The server's time for each player grows no faster than that player's bytes.", timeRooms},
	{"worlds", "Time and memory grow at most 10x from row to row, and a state comes on every turn.", timeWorlds},
	{"events", "The time for each event stays level.", timeEvents},
	{"spectators", "A spectator costs far less than the first player of the same room.", timeSpectators},
	{"hour", "A tick, memory and a rejoin with rules stay level; the rest grows at most 10x.", timeHour},
}

func main() {
	log.SetFlags(0)
	var names []string
	for _, each := range parts {
		names = append(names, each.name)
	}
	only := flag.String("part", "", "run just one of "+strings.Join(names, ", "))
	flag.Parse()
	if *only != "" && !slices.Contains(names, *only) {
		log.Fatalf("-part is %q; it can be one of %s", *only, strings.Join(names, ", "))
	}
	runtime.LockOSThread()
	for _, each := range parts {
		if *only != "" && *only != each.name {
			continue
		}
		fmt.Printf("\n%s. Aim: %s\n", each.name, each.aim)
		out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		each.run(func(format string, cells ...any) { fmt.Fprintf(out, format+"\n", cells...) })
		check(out.Flush())
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
