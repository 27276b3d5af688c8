package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"github.com/xuri/excelize/v2"
)

const headerRows = 2

// gameTable is a sheet of 20 columns: a key, a unique name, a reference, and numbers, text and lists.
type gameTable struct {
	rows     int
	seed     uint64
	refersTo string // a table with as many rows, or ""
}

func (g gameTable) write(out io.Writer, texts *sharedStrings) {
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
	writeRow(out, texts, 1, names)
	writeRow(out, texts, headerRows, types)
	random := rand.New(rand.NewPCG(g.seed, 0))
	whole := func() int { return random.IntN(10_000) }
	fraction := func() float64 { return float64(whole()) / 100 }
	phrase := func() string { return fmt.Sprint("A line of text, number ", whole()) }
	for id := 1; id <= g.rows; id++ {
		writeRow(out, texts, headerRows+id, []any{
			id, fmt.Sprint("item_", id), 1 + random.IntN(g.rows), whole(), whole(), whole(), whole(), whole(), whole(),
			fraction(), fraction(), fraction(), fraction(), fraction(), random.IntN(2), phrase(), phrase(), phrase(),
			fmt.Sprintf("%d,%d,%d", random.IntN(20), random.IntN(20), random.IntN(20)), []string{"light", "heavy"}[random.IntN(2)],
		})
	}
}

func writeRow(out io.Writer, texts *sharedStrings, number int, values []any) {
	fmt.Fprintf(out, `<row r="%d">`, number)
	for column, value := range values {
		if text, isText := value.(string); isText {
			fmt.Fprintf(out, `<c r="%c%d" t="s"><v>%d</v></c>`, 'A'+column, number, texts.positionOf(text))
		} else {
			fmt.Fprintf(out, `<c r="%c%d"><v>%v</v></c>`, 'A'+column, number, value)
		}
	}
	fmt.Fprint(out, "</row>")
}

// formattedToLastRow is a small table above a million styled rows, each with some styled empty cells.
func formattedToLastRow(columns int) func(io.Writer, *sharedStrings) {
	return func(out io.Writer, texts *sharedStrings) {
		small := gameTable{rows: 10}
		small.write(out, texts)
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
func emptyRows(size int) func(io.Writer, *sharedStrings) {
	return func(out io.Writer, _ *sharedStrings) {
		block := strings.Repeat("<row/>", 1000)
		for range size / len(block) {
			fmt.Fprint(out, block)
		}
	}
}
