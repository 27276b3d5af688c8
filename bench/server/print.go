package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

const columnGap = 3

// table is a title, a line of headings and rows, with tabs between cells.
type table struct {
	title, headings string
	rows            []string
}

func (t *table) addRow(format string, cells ...any) {
	t.rows = append(t.rows, fmt.Sprintf(format, cells...))
}

func printResults(out io.Writer, measured results) error {
	return printTables(out, measured.Machine.String(),
		cpuTable(measured.CPU),
		heldTable(measured.Held),
		memoryTable(append(measured.Memory, measured.Soak...)),
		targetTable(measured.Targets),
	)
}

func printTables(out io.Writer, preface string, tables ...table) error {
	var text strings.Builder
	text.WriteString(preface)
	for _, table := range tables {
		if len(table.rows) > 0 {
			fmt.Fprintf(&text, "\n%s\n%s\n%s\n", table.title, table.headings, strings.Join(table.rows, "\n"))
		}
	}
	aligned := tabwriter.NewWriter(out, 0, 0, columnGap, ' ', 0)
	if _, err := io.WriteString(aligned, text.String()); err != nil {
		return err
	}
	return aligned.Flush()
}

func cpuTable(costs []cpuResult) table {
	made := table{title: "CPU per delivered frame", headings: "server\tplayers\tmedian µs\trange\ttrials\t"}
	for _, cpu := range costs {
		figures := cpu.figures("%.1f\t%.1f-%.1f", cpu.MicrosPerFrame, cpu.Lowest, cpu.Highest)
		made.addRow("%s\t%d\t%s\t%d\t%s", cpu.Server, cpu.Players, figures, cpu.Measured, cpu.remark())
	}
	return made
}

func heldTable(found []heldResult) table {
	made := table{title: "Players held on one core", headings: "server\tplayers\tlimited by"}
	for _, held := range found {
		qualifier := ""
		if held.lowerBound() {
			qualifier = "at least "
		}
		made.addRow("%s\t%s%d\t%s", held.Server, qualifier, held.Players, held.Limit)
	}
	return made
}

func memoryTable(sizes []memoryResult) table {
	made := table{title: "Memory per player", headings: "server\tplayers\tafter\tgrowth of own memory, kB\ttotal RSS, kB\t"}
	for _, size := range sizes {
		figures := size.figures("%.1f\t%.1f", size.GrowthKBPerPlayer, size.TotalKBPerPlayer)
		made.addRow("%s\t%d\t%g s\t%s\t%s", size.Server, size.Players, size.AfterSeconds, figures, size.remark())
	}
	return made
}

func targetTable(targets []target) table {
	made := table{title: "Targets", headings: "transport\tsubject\ttarget\tmeasured\tverdict\t"}
	for _, checked := range targets {
		verdict := "not met"
		if checked.Met {
			verdict = "met"
		}
		made.addRow("%s\t%s\t%s\t%.2f%s\t%s\t%s", checked.Transport, checked.Subject, checked.Goal,
			checked.Measured, checked.Unit, verdict, strings.Join(checked.Notes, "; "))
	}
	return made
}

// figures fills two cells.
func (o outcome) figures(format string, values ...any) string {
	if o.Measured == 0 {
		return "-\t-"
	}
	return fmt.Sprintf(format, values...)
}

func (o outcome) remark() string {
	switch {
	case o.Measured == 0:
		return "failed"
	case o.Held:
		return ""
	case o.GeneratorSaturated:
		return "not held; generator saturated"
	default:
		return "not held"
	}
}
