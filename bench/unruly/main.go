// Command unruly starts a server under a memory cap, plays honest matches on it, and
// misbehaves beside them in one way after another. It aims only at servers that it has
// started itself, on loopback.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"
	"time"
)

// An honest player keeps its rate if it gets this share of its frames.
const keptShare = 0.95

func main() {
	only := flag.String("only", "", "run the trials whose names hold one of these words, with commas between")
	length := flag.Duration("duration", 2*time.Second, "how long each misbehaviour lasts")
	serveIn := flag.String("serve", "", "be the server, with this data folder; the command sets it for its child")
	secure := flag.Bool("tls", false, "with -serve, use TLS")
	flag.Parse()
	log.SetFlags(0)
	if *serveIn != "" {
		if err := serve(*serveIn, *secure); err != nil {
			log.Fatal(err)
		}
		return
	}
	fmt.Printf("%d honest players at %d frames a second, beside %s of each misbehaviour. The server has one core and %d MiB.\n",
		honestPlayers, honestGame.TickRate, *length, memoryCap>>20)
	fmt.Printf("Target: they keep %.0f%% of that rate, or the server warns.\n\n", 100*keptShare)
	fmt.Printf("%-34s %8s %8s %9s %8s\n", "", "frames/s", "p99 gap", "newcomer", "peak RSS")
	missed := false
	for _, each := range trials {
		if !each.isAmong(strings.Split(*only, ",")) {
			continue
		}
		got, err := each.run(context.Background(), *length)
		if err != nil {
			log.Fatalf("%s: %v", each.name, err)
		}
		missed = !got.print(each.name) || missed
	}
	if missed {
		os.Exit(1)
	}
}

// print reports whether the target was met.
func (o *outcome) print(name string) bool {
	verdict, met := "kept", true
	switch {
	case o.crash != "":
		verdict, met = "MISSED: the server died: "+o.crash, false
	case o.honest.FramesPerSecond >= keptShare*float64(honestGame.TickRate):
	case o.warned:
		verdict = "slowed, and warned"
	default:
		verdict, met = "MISSED: slowed with no warning", false
	}
	newcomer := "none"
	if o.newcomer > 0 {
		newcomer = fmt.Sprint(o.newcomer.Milliseconds(), " ms")
	}
	fmt.Printf("%-34s %8.1f %5.0f ms %9s %4d MiB  %s\n", name, o.honest.FramesPerSecond, o.honest.GapP99Milliseconds, newcomer, o.peak>>20, verdict)
	for _, line := range o.said {
		fmt.Println("    " + line)
	}
	return met
}
