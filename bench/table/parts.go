package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/tickwell/tickwell/bench/internal/usage"
	"github.com/tickwell/tickwell/bench/internal/xlsx"
)

const (
	largeRows    = 100_000
	workbooks    = 200
	capKibibytes = 512 << 10
)

func (b *bench) large() error {
	path := b.path("large.xlsx")
	if err := xlsx.Write(path, gameTable{rows: largeRows}.write); err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	type contestant struct {
		name      string
		arguments []string
		want      string
		costs     usage.Costs
	}
	allRows := fmt.Sprint(largeRows+headerRows, " rows")
	ours := &contestant{name: "tickwell table", arguments: b.convert(path, ""), want: "converted: 1,"}
	scan := &contestant{name: "excelize scan", arguments: []string{self, "scan", path}, want: allRows}
	raw := &contestant{name: "excelize scan, without number formats", arguments: []string{self, "scan", "--raw", path}, want: allRows}
	contestants := []*contestant{ours, scan, raw}
	if _, err := os.Stat("table/node_modules/xlsx"); err == nil {
		contestants = append(contestants, &contestant{name: "SheetJS", arguments: []string{"node", "table/sheetjs.cjs", path}, want: allRows})
	} else {
		fmt.Println("SheetJS is left out; run `npm ci --prefix table`")
	}
	// They take turns, so that they share the machine's noise.
	for range b.repeats {
		for _, each := range contestants {
			if err := each.costs.Add(each.arguments, each.want); err != nil {
				return err
			}
		}
	}
	for _, each := range contestants {
		each.costs.Median().Print(each.name)
	}
	floor := min(scan.costs.Median().CPUSeconds, raw.costs.Median().CPUSeconds)
	fmt.Printf("%.2f times the CPU time of the faster scan\n", ours.costs.Median().CPUSeconds/floor)
	return nil
}

func (b *bench) rebuild() error {
	folder, cache := b.path("workbooks"), b.path("cache")
	save := func(number, edition int) error {
		content := gameTable{rows: b.workbookRows, seed: uint64(edition*workbooks + number), refersTo: fmt.Sprint("table", (number+1)%workbooks)}
		return xlsx.Write(b.path("workbooks", fmt.Sprint("table", number, ".xlsx")), content.write)
	}
	for number := range workbooks {
		if err := save(number, 0); err != nil {
			return err
		}
	}
	var full, edited usage.Costs
	for repeat := range b.repeats {
		if err := os.RemoveAll(cache); err != nil {
			return err
		}
		if err := full.Add(b.convert(folder, cache), "unchanged: 0."); err != nil {
			return err
		}
		if err := save(workbooks/2, repeat+1); err != nil {
			return err
		}
		if err := edited.Add(b.convert(folder, cache), "converted: 1,"); err != nil {
			return err
		}
	}
	whole, part := full.Median(), edited.Median()
	whole.Print(fmt.Sprintf("%d workbooks of %d rows, in full", workbooks, b.workbookRows))
	part.Print("after one edit")
	fmt.Printf("%.1f%% of the CPU time, %.1f%% of the wall time\n", 100*part.CPUSeconds/whole.CPUSeconds, 100*part.WallSeconds/whole.WallSeconds)
	return nil
}

func (b *bench) hostile() error {
	for _, input := range []struct {
		name  string
		write func(*xlsx.Sheet)
	}{
		{"zip bomb of 1 GiB", emptyRows(1 << 30)},
		{"zip bomb of 200 MiB", emptyRows(200 << 20)},
		{"rows formatted to the last", formattedToLastRow(0)},
		{"8 columns formatted to the last row", formattedToLastRow(8)},
		{"20 columns formatted to the last row", formattedToLastRow(20)},
	} {
		path := b.path("hostile.xlsx")
		if err := xlsx.Write(path, input.write); err != nil {
			return err
		}
		capped := []string{"sh", "-c", fmt.Sprintf(`ulimit -d %d && exec "$@"`, capKibibytes), "sh"}
		used, answer, err := usage.Measure(append(capped, b.convert(path, "")...))
		if err != nil && !strings.HasPrefix(answer, "tickwell: ") {
			return fmt.Errorf("%s got no answer: %w\n%s", input.name, err, answer)
		}
		used.Print(input.name)
		fmt.Println("   ", strings.ReplaceAll(answer, path, "FILE"))
	}
	return nil
}
