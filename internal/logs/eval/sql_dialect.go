package eval

import (
	"fmt"
	"strings"
)

// Dialect is how an SQL engine spells names, strings, types and arrays.
type Dialect struct {
	spark        bool
	name, str    func(string) string
	text, double string

	// Formats for an array of listed items, its item with an index from 1, whether it has an item, and its items joined.
	array, item, has, join string
	// fence keeps a subquery from being worked out again wherever its columns are used.
	fence string
}

func quoter(mark string, replacements ...string) func(string) string {
	replacer := strings.NewReplacer(replacements...)
	return func(text string) string { return mark + replacer.Replace(text) + mark }
}

// Standard is the SQL of PostgreSQL and DuckDB.
func Standard() Dialect {
	return Dialect{
		name: quoter(`"`, `"`, `""`), str: quoter("'", "'", "''"), text: "VARCHAR", double: "DOUBLE PRECISION",
		array: "ARRAY[%s]", item: "(%s)[%v]", has: "%[2]s = ANY(%[1]s)", join: "ARRAY_TO_STRING(%s, ', ')", fence: " OFFSET 0",
	}
}

// Spark is Spark SQL, which escapes with a backslash, and expands ${...} even in a string.
func Spark() Dialect {
	return Dialect{
		spark: true, name: quoter("`", "`", "``"), str: quoter("'", "'", `\'`, `\`, `\\`, "$", `\u0024`), text: "STRING", double: "DOUBLE",
		array: "ARRAY(%s)", item: "ELEMENT_AT(%s, %v)", has: "ARRAY_CONTAINS(%s, %s)", join: "ARRAY_JOIN(%s, ', ')",
	}
}

func (d Dialect) asText(value string) string { return "CAST(" + value + " AS " + d.text + ")" }

// arrayOf puts each item on a line of its own.
func (d Dialect) arrayOf(items []string) string {
	return fmt.Sprintf(d.array, "\n      "+strings.Join(items, ",\n      "))
}
