package dmn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/read/feel"
	"github.com/ada/ada/internal/read/xmltree"
	"github.com/ada/ada/internal/source"
)

// Read returns the tables of a file, in its order. Messages call the file name.
func Read(name string, data []byte) (tables []*Table, err error) {
	defer source.Catch(&err)
	root := xmltree.Parse(name, data, xmltree.Format{Name: "DMN", Root: "definitions", Holds: "set of definitions"})
	r := reader{file: name, items: map[string]*xmltree.Element{}}
	for _, item := range children(root, "itemDefinition") {
		r.items[item.Attr("name")] = item
	}
	for _, holder := range root.Children {
		if holder.Name == "decision" || holder.Name == "businessKnowledgeModel" {
			r.findTables(holder, holder)
		}
	}
	if r.tables == nil {
		r.fail(root.Line, "the file has no decision table, which is all of DMN that ada checks")
	}
	r.nameParts()
	return r.tables, nil
}

type reader struct {
	file   string
	items  map[string]*xmltree.Element // the item definitions, by name
	tables []*Table
}

func (r *reader) fail(line int, format string, args ...any) {
	source.Refuse(source.Errorf(r.file, line, format, args...))
}

func children(e *xmltree.Element, name string) []*xmltree.Element {
	return slices.DeleteFunc(slices.Clone(e.Children), func(child *xmltree.Element) bool { return child.Name != name })
}

// child returns the first child with a name, or an empty element.
func child(e *xmltree.Element, name string) *xmltree.Element {
	return append(children(e, name), &xmltree.Element{Line: e.Line})[0]
}

func (r *reader) findTables(holder, parent *xmltree.Element) {
	for _, e := range parent.Children {
		if e.Name != "decisionTable" {
			r.findTables(holder, e)
			continue
		}
		id := cmp.Or(holder.Attr("id"), holder.Attr("name"), fmt.Sprint("line ", holder.Line))
		t := &Table{File: r.file, Line: e.Line, ID: id, Name: cmp.Or(feel.OneLine(holder.Attr("name")), id), Whole: parent.Name == "decision"}
		r.read(t, e, child(holder, "variable").Attr("typeRef"))
		r.tables = append(r.tables, t)
	}
}

func (r *reader) nameParts() {
	uses := map[string]int{}
	for _, t := range r.tables {
		uses[t.Name]++
	}
	for _, t := range r.tables {
		if len(r.tables) > 1 {
			t.Part = "table " + expr.Quote(t.Name, `"`)
		}
		if uses[t.Name] > 1 {
			t.Part += fmt.Sprintf(" (line %d)", t.Line)
		}
	}
}

func (r *reader) read(t *Table, e *xmltree.Element, resultType string) {
	t.HitPolicy = cmp.Or(strings.ToUpper(feel.OneLine(strings.ReplaceAll(e.Attr("hitPolicy"), "_", " "))), Unique)
	if !t.Collects() && !slices.Contains([]string{Unique, Any, First, Priority}, t.HitPolicy) {
		r.fail(e.Line, "table %.80q: unknown hit policy %.80q", t.Name, e.Attr("hitPolicy"))
	}
	for i, column := range children(e, "input") {
		t.Inputs = append(t.Inputs, r.input(column, i))
	}
	outputs := children(e, "output")
	if len(outputs) > 1 {
		resultType = ""
	}
	for _, column := range outputs {
		t.Outputs = append(t.Outputs, r.output(column, cmp.Or(column.Attr("typeRef"), resultType)))
	}
	for i, row := range children(e, "rule") {
		rule := Rule{ID: cmp.Or(row.Attr("id"), strconv.Itoa(i+1)), Line: row.Line}
		rule.Inputs = r.entries(t, rule, children(row, "inputEntry"), "input", len(t.Inputs))
		rule.Outputs = r.entries(t, rule, children(row, "outputEntry"), "output", len(t.Outputs))
		t.Rules = append(t.Rules, rule)
	}
}

func (r *reader) entries(t *Table, rule Rule, cells []*xmltree.Element, side string, columns int) []Entry {
	if len(cells) != columns {
		r.fail(rule.Line, "table %.80q has %s, and its rule %.80q has entries for %d", t.Name, source.Count(columns, side), rule.ID, len(cells))
	}
	entries := make([]Entry, columns)
	for i, cell := range cells {
		entries[i] = r.entry(cell)
	}
	return entries
}

func (r *reader) entry(cell *xmltree.Element) Entry {
	language := strings.ToLower(cell.Attr("expressionLanguage"))
	entry := Entry{Text: child(cell, "text").Text, foreign: language != "" && !strings.Contains(language, "feel")}
	if _, err := feel.ParseEntry(entry.Text, feel.Variable("?")); err != nil && !errors.Is(err, feel.ErrSyntax) {
		r.fail(cell.Line, "<%s>: %v", cell.Name, err)
	}
	return entry
}

func (r *reader) input(column *xmltree.Element, position int) Input {
	expression := child(column, "inputExpression")
	in := Input{Expression: feel.OneLine(child(expression, "text").Text), Line: column.Line, TypeRef: expression.Attr("typeRef")}
	if n, err := feel.Parse(in.Expression); err == nil && n.Op == feel.Name {
		in.Expression = n.Name
	}
	if in.Expression == "" {
		in.Expression, in.Unnamed = fmt.Sprint("input ", position+1), true
	}
	in.Type, in.Allowed = r.resolve(in.TypeRef)
	if values := r.entry(child(column, "inputValues")); !values.IsBlank() {
		in.Allowed = append(in.Allowed, values)
	}
	return in
}

func (r *reader) output(column *xmltree.Element, typeRef string) Output {
	out := Output{Name: column.Attr("name"), Default: r.entry(child(column, "defaultOutputEntry"))}
	listed := r.entry(child(column, "outputValues"))
	if _, allowed := r.resolve(typeRef); listed.IsBlank() && allowed != nil {
		listed = allowed[0]
	}
	if values := listed.Test(feel.Variable("?")); values != nil {
		values.Walk(func(n *feel.Node) {
			if n.Op == feel.Compare && n.Rel == expr.Eq && n.Args[1].IsConstant() {
				out.Values = append(out.Values, constantKey(n.Args[1]))
			}
		})
	}
	return out
}

var builtIn = map[string]expr.Type{
	"number": expr.RatType, "double": expr.RatType, "decimal": expr.RatType, "float": expr.RatType,
	"integer": expr.IntType, "int": expr.IntType, "long": expr.IntType,
	"string": expr.StringType, "boolean": expr.BoolType,
}

// resolve follows a typeRef through item definitions, and gathers their allowed values.
func (r *reader) resolve(typeRef string) (t *expr.Type, allowed []Entry) {
	for seen := map[*xmltree.Element]bool{}; ; {
		local := typeRef[strings.LastIndexAny(typeRef, ":}")+1:]
		item := cmp.Or(r.items[typeRef], r.items[local])
		if item == nil || seen[item] {
			if known, ok := builtIn[strings.ToLower(local)]; ok {
				t = &known
			}
			return t, allowed
		}
		if item.Attr("isCollection") == "true" {
			return nil, nil
		}
		for _, name := range []string{"allowedValues", "typeConstraint"} {
			if values := r.entry(child(item, name)); !values.IsBlank() {
				allowed = append(allowed, values)
			}
		}
		seen[item], typeRef = true, child(item, "typeRef").Text
	}
}
