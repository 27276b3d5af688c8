// Command loss compares frame delay on a lossy link: Tickwell's sealed UDP, kcp-go in fast mode, and kcp-go
// with FEC(2,2).
//
// Each runs the relay workload over real sockets, through the same proxy, which delays every datagram by half
// the round trip and drops it at random, each way. A frame's delay is how much later than its player's quickest
// frame it was delivered in order, plus that half round trip. Bytes are those sent to one player, with 28 for
// the IP and UDP headers of each datagram. The last row is Tickwell on a link that loses nothing.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tickwell/tickwell/bench/internal/workload"
)

const (
	players = 4 * workload.Seats
	warmup  = 5 * time.Second
)

// scheme plays through a link until a time, and returns when each player got each of its frames.
type scheme struct {
	name string
	loss float64
	play func(link *link, until time.Time) ([][]time.Time, error)
}

func main() {
	roundTrip := flag.Duration("rtt", 100*time.Millisecond, "the link's round trip")
	loss := flag.Float64("loss", 0.2, "the share of datagrams lost each way")
	duration := flag.Duration("duration", time.Minute, "how long to measure")
	flag.Parse()
	schemes := []scheme{
		{"tickwell", *loss, playTickwell},
		{"kcp-go, fast mode", *loss, playKCP(0)},
		{"kcp-go with FEC(2,2)", *loss, playKCP(2)},
		{"tickwell, no loss", 0, playTickwell},
	}
	opens := time.Now().Add(warmup)
	rows := make([]string, len(schemes))
	var running errgroup.Group
	for i, each := range schemes {
		running.Go(func() error {
			link := &link{delay: *roundTrip / 2, loss: each.loss, opens: opens, closes: opens.Add(*duration)}
			arrivals, err := each.play(link, link.closes)
			if err == nil {
				rows[i], err = describe(each.name, link, arrivals)
			}
			return err
		})
	}
	if err := running.Wait(); err != nil {
		log.Fatal(err)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "scheme\tframes\tmedian ms\tp99 ms\tbytes/s\twithout headers\tdatagrams/s")
	for _, row := range rows {
		fmt.Fprintln(table, row)
	}
	table.Flush()
}

func describe(name string, link *link, arrivals [][]time.Time) (string, error) {
	var delays []time.Duration
	for _, times := range arrivals {
		var lateness []time.Duration
		for frame, arrived := range times {
			if arrived.After(link.opens) {
				lateness = append(lateness, arrived.Sub(link.opens)-time.Duration(frame)*workload.Tick)
			}
		}
		if len(lateness) == 0 {
			return "", fmt.Errorf("%s: a player got no frames", name)
		}
		quickest := slices.Min(lateness)
		for _, late := range lateness {
			delays = append(delays, late-quickest+link.delay)
		}
	}
	slices.Sort(delays)
	playerSeconds := players * link.closes.Sub(link.opens).Seconds()
	bytes, datagrams := float64(link.bytesDown.Load())/playerSeconds, float64(link.datagramsDown.Load())/playerSeconds
	return fmt.Sprintf("%s\t%d\t%d\t%d\t%.0f\t%.0f\t%.1f", name, len(delays), delays[len(delays)/2].Milliseconds(),
		delays[len(delays)*99/100].Milliseconds(), bytes+ipAndUDPHeaders*datagrams, bytes, datagrams), nil
}
