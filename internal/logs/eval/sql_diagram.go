package eval

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/result"
)

// SQL can't share an expression, and a diagram written out as nested CASEs is exponentially long.
// So the query holds the nodes in arrays, and walks them for each row.

// diagramVerdict defines each row's tokens and tests, and returns the SQL for its verdict.
func (w *sqlWriter) diagramVerdict(d *diagram) string {
	if w.layout.state == "" {
		w.tokensFromColumns(d)
	} else {
		w.tokensFromState(d)
	}
	tests := []string{"TRUE"} // so that no array is empty
	for _, test := range d.tests {
		tests = append(tests, w.condition(test.Formula, false))
	}
	truths := w.define(tested, "truths", w.arrayOf(tests))
	if w.spark {
		return w.sparkWalk(d, truths)
	}
	return w.recursiveWalk(d, truths)
}

// defineTokens takes the SQL for each place's tokens, which is -1 where they are no count.
func (w *sqlWriter) defineTokens(d *diagram, counts []string) {
	tokens := w.define(marked, "tokens", w.arrayOf(counts))
	for place, v := range d.tokens {
		w.values[v] = fmt.Sprintf(w.item, tokens, place+1)
	}
	w.doubts = append(w.doubts, fmt.Sprintf(w.has, tokens, "-1"))
}

func (w *sqlWriter) tokensFromColumns(d *diagram) {
	var counts []string
	for _, column := range w.layout.places {
		counts = append(counts, fmt.Sprintf("CASE WHEN %s BETWEEN 0 AND 2e9 AND %[1]s = FLOOR(%[1]s) THEN CAST(%[1]s AS INTEGER) ELSE -1 END",
			"CAST("+w.cell(column)+" AS "+w.double+")"))
	}
	w.defineTokens(d, counts)
}

// tokensFromState looks for each place in the state's text. A label may hold another, so it then spells the state again.
func (w *sqlWriter) tokensFromState(d *diagram) {
	state := w.cell(w.layout.state)
	var texts, counts, items []string
	if !d.net.Net {
		for place := range d.tokens {
			counts = append(counts, fmt.Sprintf("CASE WHEN %s = %s THEN 1 ELSE 0 END", state, w.str(d.spelling(place))))
		}
		w.defineTokens(d, counts)
		return
	}
	list := w.define(spelt, w.alias("state"), fmt.Sprintf("', ' || SUBSTRING(%s, 2, GREATEST(LENGTH(%[1]s) - 2, 0)) || ', '", state))
	for place := range d.tokens {
		alone, times := w.str(", "+d.spelling(place)+", "), w.str("*"+d.spelling(place)+", ")
		texts = append(texts, fmt.Sprintf("CASE WHEN POSITION(%s IN %s) > 0 THEN '1' WHEN POSITION(%s IN %[2]s) = 0 THEN '0'\n"+
			"        ELSE REVERSE(SPLIT_PART(REVERSE(SPLIT_PART(%[2]s, %[3]s, 1)), ' ', 1)) END", alone, list, times))
	}
	written := w.define(named, "counts", w.arrayOf(texts))
	for place := range d.tokens {
		counts = append(counts, fmt.Sprintf("CASE WHEN LENGTH(%s) BETWEEN 1 AND 9 AND TRANSLATE(%[1]s, '0123456789', '') = '' THEN CAST(%[1]s AS INTEGER) ELSE -1 END",
			fmt.Sprintf(w.item, written, place+1)))
	}
	w.defineTokens(d, counts)
	for place, v := range d.tokens {
		items = append(items, fmt.Sprintf("CASE WHEN %s = 1 THEN %s WHEN %[1]s > 1 THEN %[3]s || '*' || %[2]s END",
			w.values[v], w.str(d.spelling(place)), w.asText(w.values[v])))
	}
	w.doubts = append(w.doubts, fmt.Sprintf("%s IS DISTINCT FROM '[' || COALESCE(%s, '') || ']'", state, fmt.Sprintf(w.join, w.arrayOf(items))))
}

// sqlBranch numbers the nodes from 3, after false and true, each of which is a node that leads to itself.
func sqlBranch(b result.Branch) int { return int(b-result.False) + 1 }

// nodeArrays returns the test of each node, and where it leads if that is true and if it is false.
func (w *sqlWriter) nodeArrays(d *diagram) (tests, thens, elses string) {
	columns := [3][]byte{[]byte("1,1"), []byte("1,2"), []byte("1,2")}
	for i, n := range d.nodes {
		for c, number := range [3]int{n.If + 2, sqlBranch(n.Then), sqlBranch(n.Else)} {
			columns[c] = append(columns[c], ',')
			if i%24 == 23 {
				columns[c] = append(columns[c], "\n        "...)
			}
			columns[c] = strconv.AppendInt(columns[c], int64(number), 10)
		}
	}
	return fmt.Sprintf(w.array, columns[0]), fmt.Sprintf(w.array, columns[1]), fmt.Sprintf(w.array, columns[2])
}

// verdictFrom takes the SQL for whether some way from a root ends in false or true.
func verdictFrom(d *diagram, reaches func(root, end result.Branch) string) string {
	return fmt.Sprintf("CASE WHEN %s THEN 'unknown'\n        WHEN NOT (%s) THEN 'holds'\n        WHEN NOT (%s) THEN 'violated' ELSE 'unknown' END",
		reaches(d.states, result.False), reaches(d.least, result.False), reaches(d.most, result.True))
}

// recursiveWalk goes both ways at a test that is NULL. UNION visits each node once.
func (w *sqlWriter) recursiveWalk(d *diagram, truths string) string {
	tests, thens, elses := w.nodeArrays(d)
	var b strings.Builder
	fmt.Fprintf(&b, "(\n      WITH RECURSIVE walk(root, node) AS (\n        SELECT root, root FROM (VALUES (%d), (%d), (%d)) AS roots(root)\n",
		sqlBranch(d.states), sqlBranch(d.least), sqlBranch(d.most))
	fmt.Fprintf(&b, "        UNION\n        SELECT walk.root, CASE WHEN ways.truth THEN (%s)[walk.node]\n        ELSE (%s)[walk.node] END\n", thens, elses)
	fmt.Fprintf(&b, "        FROM walk, (VALUES (TRUE), (FALSE)) AS ways(truth)\n        WHERE COALESCE(%s[(%s)[walk.node]] = ways.truth, TRUE))\n", truths, tests)
	verdict := verdictFrom(d, func(root, end result.Branch) string {
		return fmt.Sprintf("BOOL_OR(walk.root = %d AND walk.node = %d)", sqlBranch(root), sqlBranch(end))
	})
	return b.String() + "      SELECT " + verdict + "\n      FROM walk)"
}

// sparkWalk has no recursion, and moves the set of nodes on as often as the diagram is deep.
func (w *sqlWriter) sparkWalk(d *diagram, truths string) string {
	tests, thens, elses := w.nodeArrays(d)
	ends := fmt.Sprintf("TRANSFORM(ARRAY(%d, %d, %d), root -> AGGREGATE(SEQUENCE(0, %d), ARRAY(root), (nodes, step) ->\n"+
		"        ARRAY_DISTINCT(FLATTEN(TRANSFORM(nodes, node -> SLICE(\n"+
		"        ARRAY(ELEMENT_AT(%s, node),\n        ELEMENT_AT(%s, node)),\n"+
		"        IF(ELEMENT_AT(truths, ELEMENT_AT(tests, node)) = FALSE, 2, 1), IF(ELEMENT_AT(truths, ELEMENT_AT(tests, node)), 1, 2)))))))",
		sqlBranch(d.states), sqlBranch(d.least), sqlBranch(d.most), d.depth(), thens, elses)
	position := map[result.Branch]int{d.states: 0, d.least: 1, d.most: 2}
	verdict := verdictFrom(d, func(root, end result.Branch) string {
		return fmt.Sprintf("ARRAY_CONTAINS(ends[%d], %d)", position[root], sqlBranch(end))
	})
	let := func(name, value, body string) string {
		return fmt.Sprintf("TRANSFORM(ARRAY(%s), %s ->\n      %s)[0]", value, name, body)
	}
	return let("truths", truths, let("tests", tests, let("ends", ends, verdict)))
}
