package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/tickwell/tickwell/bench/internal/xlsx"
	"github.com/tickwell/tickwell/internal/files"
)

const convertTables = "tickwell table in -o out --cache cache"

var (
	convertOnce = []step{{"convert", convertTables, "unchanged: 0."}}
	random      = rand.New(rand.NewPCG(1, 2))
)

var tableJobs = []job{
	{"table of %d rows", 5000, writeRows, []step{
		{"convert", convertTables + " --go tables/tables.go", "converted: 1,"},
		{command: "go mod init loading && go build -o load"},
		{"load in Go", "./load", "true"},
	}},
	{"table of %d columns, 300 rows", 100, writeColumns, convertOnce},
	{"table in %d sheets of 50 rows", 100, writeSheets, convertOnce},
	{"tables in %d workbooks that refer to others", 50, writeReferences, append(convertOnce, step{"again", convertTables, "converted: 0,"})},
	{"table of lists of %d items, 500 rows", 200, writeLists, convertOnce},
	{"table of %d distinct texts", 20_000, writeTexts, convertOnce},
	{"table with %d merged ranges", 2000, writeMergedRows, convertOnce},
}

func words(count int) string {
	var text strings.Builder
	for range count {
		text.WriteString([]string{"iron ", "龙", "of the ", "élite ", "shield ", "之剑", "frost ", "+3 "}[random.IntN(8)])
	}
	return fmt.Sprint(text.String(), random.Uint32())
}

// table fills a sheet with a key, and with a column of each of the types.
func table(rows int, types []any, cell func(row, column int) any) func(*xlsx.Sheet) {
	return func(sheet *xlsx.Sheet) {
		values := []any{"id"}
		for column := range types {
			values = append(values, fmt.Sprint("field", column))
		}
		sheet.Row(values...)
		sheet.Row(append([]any{"int#key"}, types...)...)
		for row := range rows {
			values[0] = row + 1
			for column := range types {
				values[column+1] = cell(row, column)
			}
			sheet.Row(values...)
		}
	}
}

var itemTypes = []any{"string", "float", "date", "{id:int,count:int}[]", "map<string,int>", "int?", "bool"}

func itemCell(_, column int) any {
	number := random.IntN(1000)
	return []any{words(3), float64(number) / 8, 45000 + number, fmt.Sprintf("%d,1;7,%[1]d", number), fmt.Sprint("hp:1,mp:", number), number, "yes"}[column%len(itemTypes)]
}

func writeRows(rows int) error {
	const program = `package main
import ("fmt"; "os"; "loading/tables")
func main() { loaded, err := tables.Load(os.DirFS("out")); fmt.Println(err, loaded.Items.Get(7) != nil) }`
	return errors.Join(xlsx.Write("in/items.xlsx", table(rows, itemTypes, itemCell)), files.WriteWhole("main.go", []byte(program)))
}

func writeColumns(columns int) error {
	types := make([]any, columns)
	for column := range types {
		types[column] = itemTypes[column%len(itemTypes)]
	}
	return xlsx.Write("in/wide.xlsx", table(300, types, itemCell))
}

func writeSheets(count int) error {
	var sheets []func(*xlsx.Sheet)
	for number := range count {
		// Sheets with the same columns would be joined, and a number in a text column has its format looked up.
		types := []any{fmt.Sprint("int#range=0..", 1000+number), "string", "string"}
		sheets = append(sheets, func(sheet *xlsx.Sheet) {
			sheet.Row("id", fmt.Sprint("level", number), "name", "code")
			sheet.Row(append([]any{"int#key"}, types...)...)
			for row := range 50 {
				sheet.Row(row, random.IntN(1000), words(2), random.IntN(1000))
			}
		})
	}
	return xlsx.Write("in/book.xlsx", sheets...)
}

func writeReferences(count int) (err error) {
	const rows = 100
	for number := range count {
		types := []any{"int#ref=table0", fmt.Sprint("int#ref=table", random.IntN(count)), fmt.Sprint("int[]#ref=table", random.IntN(count))}
		err = errors.Join(err, xlsx.Write(fmt.Sprint("in/table", number, ".xlsx"), table(rows, types, func(_, column int) any {
			if column == 2 {
				return fmt.Sprint(1+random.IntN(rows), ";", 1+random.IntN(rows))
			}
			return 1 + random.IntN(rows)
		})))
	}
	return err
}

func writeLists(items int) error {
	return xlsx.Write("in/lists.xlsx", table(500, []any{"int[]", "set,int", "map<int,float>"}, func(_, column int) any {
		parts := make([]string, items)
		for at, number := range random.Perm(items) {
			parts[at] = fmt.Sprint(number, []string{"", "", ":0.5"}[column])
		}
		return strings.Join(parts, ";")
	}))
}

func writeTexts(count int) error {
	types := []any{"string", "string", "string", "string"}
	return xlsx.Write("in/text.xlsx", table(count/len(types), types, func(int, int) any { return words(16) }))
}

func writeMergedRows(ranges int) error {
	const height = 3
	return xlsx.Write("in/waves.xlsx", func(sheet *xlsx.Sheet) {
		table(ranges*height, []any{"int"}, func(row, _ int) any {
			if row%height != 0 {
				return nil
			}
			sheet.Merge(2, 1, height)
			return row
		})(sheet)
	})
}
