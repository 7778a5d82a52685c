package formats

import (
	"fmt"
	"slices"

	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/scan"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

// programReader makes a machine of a Boolean program. Slot 0 counts the statement that runs next,
// and each bit is a variable of its own, so that a formula keeps only the bits that it depends on.
type programReader struct {
	*scan.Scanner
	m       *machine.Machine
	slots   names
	vectors map[string]vector
	counter *term.Expr
	jumps   []*term.Expr   // for each statement, the counter's next value
	writes  [][]*term.Expr // for each bit, the arguments of the case that gives its next value
	work    int            // bits that expressions have made
}

// exits are constants in jumps that wait for the number of the statement that follows.
type exits []*term.Expr

func (e exits) leadTo(statement int) {
	for _, exit := range e {
		exit.Int = int64(statement)
	}
}

func readProgram(m *machine.Machine) error {
	return scan.Run(m.Source, scan.Language{Starts: "_", Comments: true}, func(s *scan.Scanner) {
		r := &programReader{Scanner: s, m: m, slots: names{}, vectors: map[string]vector{}, counter: &term.Expr{Op: term.Var}}
		m.Slots = []machine.Slot{{Var: system.Var{Name: "statement", Hidden: true}, Init: term.Int(0)}}
		for s.Kind == scan.Name && s.Peek(1).Text == ":" {
			r.declaration()
		}
		r.writes = make([][]*term.Expr, len(m.Slots))
		var open exits
		for more := true; more; more = s.Kind != scan.End {
			open = r.statement(open)
		}
		end := r.begin(open)
		r.jumps[end] = term.Int(int64(end))
		m.Slots[0].Domain.Max = int64(end)
		m.Slots[0].Next = term.New(term.Table, append([]*term.Expr{r.counter}, r.jumps...)...)
		for v := 1; v < len(m.Slots); v++ {
			m.Slots[v].Next = term.New(term.Case, append(r.writes[v], term.Bool(true), bit(v))...)
		}
	})
}

func bit(v int) *term.Expr { return &term.Expr{Op: term.Var, Type: expr.BoolType, Int: int64(v)} }

func (r *programReader) declaration() {
	name := r.Next()
	if slices.Contains([]string{"if", "elif", "else", "while", "true", "false", "SKIP"}, name.Text) {
		r.Fail(name.Span, "%s is a keyword, and can't be declared", name.Text)
	} else if _, taken := r.vectors[name.Text]; taken {
		r.Fail(name.Span, "%q is declared twice", name.Text)
	}
	r.Expect(":")
	var bits vector
	for i := range r.natural("a number of bits") {
		bits = append(bits, bit(len(r.m.Slots)))
		v := system.Var{Name: fmt.Sprintf("%s@%d", name.Text, i), Type: expr.BoolType}
		r.slots.declare(r.Scanner, r.m, name.Span, machine.Slot{Var: v, Domain: machine.Domain{Max: 1}, Init: term.Bool(false)})
	}
	r.vectors[name.Text] = bits
	r.Expect(";")
}

func (r *programReader) natural(what string) int64 {
	if r.Kind != scan.Number {
		r.Unexpected(what)
	}
	return r.Integer(what)
}

// begin numbers a statement, to which open leads.
func (r *programReader) begin(open exits) int {
	open.leadTo(len(r.jumps))
	r.jumps = append(r.jumps, nil)
	return len(r.jumps) - 1
}

// step numbers a statement that goes on to the next, and returns its exit too.
func (r *programReader) step(open exits) (int, exits) {
	at, exit := r.begin(open), term.Int(0)
	r.jumps[at] = exit
	return at, exits{exit}
}

// statement reads one statement, to which open leads, and returns its exits.
func (r *programReader) statement(open exits) exits {
	switch {
	case r.Text == "{":
		return r.block(open)
	case r.Take("SKIP"):
		r.Expect(";")
		_, open = r.step(open)
		return open
	case r.Take("while"):
		at, yes, no := r.test(open)
		r.block(yes).leadTo(at)
		return no
	case r.Take("if"):
		var done exits
		for more := true; more; more = r.Take("elif") {
			var yes exits
			_, yes, open = r.test(open)
			done = append(done, r.block(yes)...)
		}
		if r.Take("else") {
			return append(done, r.block(open)...)
		}
		_, open = r.step(open)
		return append(done, open...)
	}
	return r.assignment(open)
}

func (r *programReader) block(open exits) exits {
	r.Descend()
	defer r.Ascend()
	r.Expect("{")
	for more := true; more; more = !r.Take("}") {
		open = r.statement(open)
	}
	return open
}

func (r *programReader) test(open exits) (at int, yes, no exits) {
	at, yes, no = r.begin(open), exits{term.Int(0)}, exits{term.Int(0)}
	if r.Take("*") {
		r.jumps[at] = term.New(term.Set, yes[0], no[0])
		return at, yes, no
	}
	start, condition := r.Here(), r.value()
	if len(condition) != 1 {
		r.Fail(r.Since(start), "a condition needs one bit, and this has %d", len(condition))
	}
	r.jumps[at] = term.New(term.Case, condition[0], yes[0], term.Bool(true), no[0])
	return at, yes, no
}

func (r *programReader) assignment(open exits) exits {
	if r.Kind != scan.Name || r.Text == "else" || r.Text == "elif" {
		r.Unexpected("a statement")
	}
	name := r.Next()
	target := r.variable(name)
	r.Expect("=")
	var value vector
	start := r.Span
	if r.Take("*") {
		value = r.repeat(start, vector{term.New(term.Set, term.Bool(false), term.Bool(true))}, int64(len(target)))
	} else {
		value = r.value()
	}
	if len(value) != len(target) {
		r.Fail(r.Since(start), "the widths differ: %q has %d bits, and this has %d", name.Text, len(target), len(value))
	}
	r.Expect(";")
	at, open := r.step(open)
	here := term.New(term.Eq, r.counter, term.Int(int64(at)))
	for i, b := range target {
		r.writes[b.Int] = append(r.writes[b.Int], here, value[i])
	}
	return open
}

func (r *programReader) variable(name scan.Token) vector {
	bits, known := r.vectors[name.Text]
	if !known {
		var declared []string
		for other := range r.vectors {
			declared = append(declared, other)
		}
		slices.Sort(declared)
		r.Fail(name.Span, "unknown variable %.80q%s", name.Text, source.Hint(name.Text, declared))
	}
	return bits
}
