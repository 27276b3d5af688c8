package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/tickwell/tickwell/bench/internal/xlsx"
)

const headerRows = 2

// gameTable is a sheet of 20 columns: a key, a unique name, a reference, and numbers, text and lists.
type gameTable struct {
	rows     int
	seed     uint64
	refersTo string // a table with as many rows, or ""
}

func (g gameTable) write(out *xlsx.Sheet) {
	reference := "int"
	if g.refersTo != "" {
		reference += "#ref=" + g.refersTo
	}
	types := []any{"int#key", "string#unique", reference, "int", "int", "int", "int", "int", "int#range=0..9999",
		"float", "float", "float", "fixed", "fixed", "bool", "string", "string", "string", "int[]", "enum(light,heavy)"}
	var names []any
	for column := range types {
		names = append(names, fmt.Sprint("field", column))
	}
	out.Row(names...)
	out.Row(types...)
	random := rand.New(rand.NewPCG(g.seed, 0))
	whole := func() int { return random.IntN(10_000) }
	fraction := func() float64 { return float64(whole()) / 100 }
	phrase := func() string { return fmt.Sprint("A line of text, number ", whole()) }
	for id := 1; id <= g.rows; id++ {
		out.Row(
			id, fmt.Sprint("item_", id), 1+random.IntN(g.rows), whole(), whole(), whole(), whole(), whole(), whole(),
			fraction(), fraction(), fraction(), fraction(), fraction(), random.IntN(2), phrase(), phrase(), phrase(),
			fmt.Sprintf("%d,%d,%d", random.IntN(20), random.IntN(20), random.IntN(20)), []string{"light", "heavy"}[random.IntN(2)],
		)
	}
}

// formattedToLastRow is a small table above a million styled rows, each with some styled empty cells.
func formattedToLastRow(columns int) func(*xlsx.Sheet) {
	return func(out *xlsx.Sheet) {
		small := gameTable{rows: 10}
		small.write(out)
		for number := headerRows + small.rows + 1; number <= excelize.TotalRows; number++ {
			fmt.Fprintf(out, `<row r="%d" s="1" customFormat="1">`, number)
			for column := range columns {
				fmt.Fprintf(out, `<c r="%c%d" s="1"/>`, 'A'+column, number)
			}
			fmt.Fprint(out, "</row>")
		}
	}
}

// emptyRows is a sheet of about so many bytes that compresses to almost nothing.
func emptyRows(size int) func(*xlsx.Sheet) {
	return func(out *xlsx.Sheet) {
		block := strings.Repeat("<row/>", 1000)
		for range size / len(block) {
			fmt.Fprint(out, block)
		}
	}
}
