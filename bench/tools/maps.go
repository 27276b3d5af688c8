package main

import (
	"fmt"
	"math"
	"os"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/bench/internal/xlsx"
)

var convertMap = step{"convert", "tickwell map arena.xlsx -o out", "objects"}

var mapJobs = []job{
	{"map of %d cells", 25_000, mapWriter(1), []step{convertMap, {"load in Go", "tools load-map out/arena.json", "tiles"}}},
	{"map of %d cells, merged in fours", 25_000, mapWriter(2), []step{convertMap}},
}

func sideOf(area int) int { return int(math.Sqrt(float64(area))) }

// mapWriter draws a square map in blocks of a side, with an object on one in thirty.
func mapWriter(block int) func(cells int) error {
	return func(cells int) error {
		return xlsx.Write("arena.xlsx", func(sheet *xlsx.Sheet) {
			for _, row := range [][]any{
				{"[legend]"}, {"symbol", "tile", "object", "team"},
				{".", "ground"}, {"#", "steel"}, {"~", "water"}, {"S", "ground", "spawn", 1}, {"[layer]"},
			} {
				sheet.Row(row...)
			}
			side := sideOf(cells) / block * block
			for y := range side {
				row := make([]any, side)
				for x := 0; x < side && y%block == 0; x += block {
					if row[x] = string("...#~"[random.IntN(5)]); random.IntN(30) == 0 {
						row[x] = "S"
					}
					if block > 1 {
						sheet.Merge(x+1, block, block)
					}
				}
				sheet.Row(row...)
			}
		})
	}
}

func loadMap(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	arena, err := asset.ParseMap(data)
	if err == nil {
		fmt.Println(len(arena.Tiles(arena.Rows)), "tiles")
	}
	return err
}
