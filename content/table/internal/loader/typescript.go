package loader

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tickwell/tickwell/content/table/internal/schema"
)

const typeScriptRuntime = `
export interface Table<Row> {
  readonly rows: readonly Row[];
}

export interface KeyedTable<Row, Key extends unknown[]> extends Table<Row> {
  get(...key: Key): Row | undefined;
}

export function keyed<Row, Key extends unknown[]>(rows: Row[], keyOf: (row: Row) => Key): KeyedTable<Row, Key> {
  const byKey = new Map<string, Row>();
  for (const row of rows) {
    byKey.set(JSON.stringify(keyOf(row)), row);
  }
  return { rows, get: (...key) => byKey.get(JSON.stringify(key)) };
}
`

// TypeScript returns a module with an interface for each table's rows, and a loadTables function.
func TypeScript(_ string, tables []Table) ([]byte, error) {
	var declarations, fields, files, loads strings.Builder
	types := scope{}
	for position, table := range tables {
		row := types.claim(table.Name + " Row")
		fmt.Fprintf(&declarations, "\nexport interface %s %s\n", row, scriptObject(table.Row, ""))
		fmt.Fprintf(&files, "    read(%q),\n", table.Name+".json")
		rows := fmt.Sprintf("files[%d] as %s[]", position, row)
		if len(table.Key) == 0 {
			fmt.Fprintf(&fields, "  readonly %q: Table<%s>;\n", table.Name, row)
			fmt.Fprintf(&loads, "    %q: { rows: %s },\n", table.Name, rows)
			continue
		}
		keyType, keyValue := scriptKey(table.Key)
		fmt.Fprintf(&fields, "  readonly %q: KeyedTable<%s, %s>;\n", table.Name, row, keyType)
		fmt.Fprintf(&loads, "    %q: keyed(%s, (row): %s => %s),\n", table.Name, rows, keyType, keyValue)
	}
	return fmt.Appendf(nil, `%s%s%s
export interface Tables {
%s}

/** Loads every table. The read function returns a file's parsed JSON, or a promise of it. */
export async function loadTables(read: (file: string) => unknown): Promise<Tables> {
  const files: unknown[] = await Promise.all([
%s  ]);
  return {
%s  };
}
`, generatedNotice, typeScriptRuntime, &declarations, &fields, &files, &loads), nil
}

// scriptKey returns a key's tuple type, and the expression that takes it from a row.
func scriptKey(key []schema.Column) (keyType, keyValue string) {
	var types, values []string
	for _, column := range key {
		value := "row[" + strings.ReplaceAll(strconv.Quote(column.Name), ".", `"]["`) + "]"
		types, values = append(types, scriptType(column.Type, "")), append(values, value)
	}
	return "[" + strings.Join(types, ", ") + "]", "[" + strings.Join(values, ", ") + "]"
}

func scriptObject(object *schema.Type, margin string) string {
	var body strings.Builder
	inner := margin + "  "
	for _, field := range object.Fields {
		if field.Comment != "" {
			fmt.Fprintf(&body, "%s/** %s */\n", inner, strings.ReplaceAll(field.Comment, "*/", "* /"))
		}
		fmt.Fprintf(&body, "%sreadonly %q: %s;\n", inner, field.Name, scriptType(field.Type, inner))
	}
	return "{\n" + body.String() + margin + "}"
}

func scriptType(valueType *schema.Type, margin string) (name string) {
	switch valueType.Kind {
	case schema.Integer, schema.Float, schema.Fixed:
		name = "number"
	case schema.Bool:
		name = "boolean"
	case schema.String, schema.Date:
		name = "string"
	case schema.Any:
		name = "unknown"
	case schema.Enum:
		var choices []string
		for _, member := range valueType.Members {
			choices = append(choices, literal(valueType, member))
		}
		name = strings.Join(choices, " | ")
	case schema.List:
		name = "ReadonlyArray<" + scriptType(valueType.Element, margin) + ">"
	case schema.Map:
		name = fmt.Sprintf("Partial<Record<%s, %s>>", scriptType(valueType.Key, margin), scriptType(valueType.Element, margin))
	case schema.Object:
		name = scriptObject(valueType, margin)
	}
	if valueType.Optional {
		name += " | null"
	}
	return name
}
