package main

import (
	"fmt"
	"os"
	"slices"
	"text/tabwriter"
)

// psnrTolerance is how many decibels under the first row a file may be and still count as its equal.
const psnrTolerance = 0.5

func printTable(folder string, images []original, entries []entry) error {
	var inputBytes int
	for _, image := range images {
		inputBytes += len(image.data)
	}
	fmt.Printf("\n%s: %d files, %d bytes\n", folder, len(images), inputBytes)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\tbytes\tPSNR dB\tCPU s\tfiles larger\tfiles over %.1f dB worse\tworst file dB\n", psnrTolerance)
	for _, each := range entries {
		var total score
		var larger, worse int
		var worst float64
		for index, file := range each.files {
			total.add(file)
			reference := entries[0].files[index]
			if file.bytes > reference.bytes {
				larger++
			}
			if file.psnr() < reference.psnr()-psnrTolerance {
				worse++
			}
			if file.psnr() < reference.psnr() {
				worst = max(worst, reference.psnr()-file.psnr())
			}
		}
		medianCPU := slices.Sorted(slices.Values(each.cpu))[len(each.cpu)/2]
		fmt.Fprintf(table, "%s\t%d\t%.2f\t%.2f\t%d\t%d\t%.2f\n", each.name, total.bytes, total.psnr(), medianCPU.Seconds(), larger, worse, worst)
	}
	return table.Flush()
}

// printFiles gives the input's bytes, then each contestant's bytes and PSNR in the order of the table.
func printFiles(images []original, entries []entry) {
	for index, image := range images {
		fmt.Printf("%8d", len(image.data))
		for _, each := range entries {
			fmt.Printf(" | %8d %6.2f", each.files[index].bytes, each.files[index].psnr())
		}
		fmt.Printf(" | %s\n", image.name)
	}
}
