// Command atlas compares how full Tickwell and maxrects-packer make their pages. In bench/, after `npm ci`:
//
//	go run ./atlas FOLDER...
//
// All the PNG files in and below one FOLDER make one atlas. The peer neither trims nor merges, so it is given
// the sizes of the sprites that Tickwell has trimmed and merged. Both keep the same padding, may choose any page
// size up to the same limit, and do not rotate. Fill is the sprites' area over the pages', so padding counts as
// waste; "ceiling" is the fill of a square page that wastes nothing else. "peer" is one call with a free page
// size, and "peer swept" is its best over 65 page widths and each of its packing logics.
package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"log"
	"math"
	"os"
	"os/exec"
	"text/tabwriter"
	"time"

	"github.com/tickwell/tickwell/content/atlas"
)

//go:embed maxrects.js
var peerScript string

func main() {
	log.SetFlags(0)
	options := atlas.DefaultOptions()
	flag.IntVar(&options.Padding, "padding", options.Padding, "clear pixels between sprites")
	flag.IntVar(&options.MaxSide, "max-size", options.MaxSide, "the largest width and height of a page")
	flag.BoolVar(&options.Trim, "trim", options.Trim, "cut transparent margins")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("name one or more folders of PNG files")
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "folder\tdistinct sprites\tpages\ttickwell\tpeer\tpeer swept\tceiling\ttickwell's time")
	for _, folder := range flag.Args() {
		row, err := compare(folder, options)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Fprintln(table, row)
	}
	if err := table.Flush(); err != nil {
		log.Fatal(err)
	}
}

func compare(input string, options atlas.Options) (string, error) {
	folders, err := atlas.Find([]string{input}, "")
	if err != nil {
		return "", err
	}
	start := time.Now()
	pages, err := atlas.Merge("bench", folders).Pack(options)
	if err != nil {
		return "", err
	}
	elapsed := time.Since(start).Round(time.Millisecond)
	sizes := distinctSizes(pages)
	peer, err := runPeer(sizes, options)
	if err != nil {
		return "", err
	}
	var covered, padded, pagesArea float64
	for _, size := range sizes {
		covered += float64(size.X * size.Y)
		padded += float64((size.X + options.Padding) * (size.Y + options.Padding))
	}
	for _, page := range pages {
		pagesArea += float64(page.Image.Rect.Dx() * page.Image.Rect.Dy())
	}
	idealSide := math.Sqrt(padded) - float64(options.Padding)
	fill := func(area float64) string { return fmt.Sprintf("%.1f%%", 100*covered/area) }
	return fmt.Sprintf("%s\t%d\t%d\t%s\t%s\t%s\t%s\t%s", input, len(sizes), len(pages),
		fill(pagesArea), fill(peer.Plain), fill(peer.Swept), fill(idealSide*idealSide), elapsed), nil
}

func distinctSizes(pages []atlas.Page) []image.Point {
	var sizes []image.Point
	for _, page := range pages {
		seen := map[image.Rectangle]bool{}
		for _, frame := range page.Frames {
			if !seen[frame.Bounds] {
				seen[frame.Bounds] = true
				sizes = append(sizes, frame.Bounds.Size())
			}
		}
	}
	return sizes
}

// peerAreas holds the total area of the peer's pages.
type peerAreas struct {
	Plain, Swept float64
}

func runPeer(sizes []image.Point, options atlas.Options) (areas peerAreas, err error) {
	request, err := json.Marshal(map[string]any{"sizes": sizes, "maxSide": options.MaxSide, "padding": options.Padding})
	if err != nil {
		return areas, err
	}
	node := exec.Command("node", "--input-type=module", "--eval", peerScript)
	node.Stdin, node.Stderr = bytes.NewReader(request), os.Stderr
	printed, err := node.Output()
	if err != nil {
		return areas, fmt.Errorf("maxrects-packer did not run; install Node, and run this in bench/ after `npm ci`: %w", err)
	}
	err = json.Unmarshal(printed, &areas)
	return areas, err
}
