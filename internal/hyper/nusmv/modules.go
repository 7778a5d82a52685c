package nusmv

import (
	"slices"
	"strings"

	"github.com/ada/ada/internal/hyper/scan"
)

// module says where the parts of a MODULE start.
type module struct {
	name        scan.Token
	parameters  []scan.Token
	variables   []entry
	definitions []entry
	assignments []scan.Token
	constraints []entry
	size        int  // in bytes
	unfolding   bool // an instance of it is being made
}

// entry is a name with its type or its value, or a constraint.
type entry struct {
	section     string
	name, start scan.Token
}

// readModules goes through the whole text, and returns the module that is the system.
func (r *reader) readModules() *module {
	var first *module
	var skipped []string
	for more := true; more; more = r.Kind != scan.End {
		mod := r.heading()
		for r.Kind != scan.End && r.Text != "MODULE" {
			if word := r.section(mod); word != "" && !slices.Contains(skipped, word) {
				skipped = append(skipped, word)
			}
		}
		mod.size = r.Previous.To - mod.name.Span.From
		if first == nil {
			first = mod
		}
	}
	if skipped != nil {
		r.note("the model's own specifications are skipped: %s", strings.Join(skipped, ", "))
	}
	main := r.modules["main"]
	if len(r.modules) == 1 {
		main = first
	} else if main == nil {
		r.Fail(first.name.Span, "of several modules, the one that is the system must be called main")
	}
	if main.parameters != nil {
		r.Fail(main.name.Span, "the module %.80q is the system, so it can't have parameters", main.name.Text)
	}
	return main
}

func (r *reader) heading() *module {
	r.Expect("MODULE")
	mod := &module{name: r.Need(scan.Name, "the module's name")}
	if r.modules[mod.name.Text] != nil {
		r.Fail(mod.name.Span, "the module %.80q is declared twice", mod.name.Text)
	}
	r.modules[mod.name.Text] = mod
	if r.Take("(") && !r.Take(")") {
		for more := true; more; more = r.Take(",") {
			mod.parameters = append(mod.parameters, r.newName())
		}
		r.Expect(")")
	}
	return mod
}

func (r *reader) onSection() bool {
	switch r.Text {
	case "MODULE", "VAR", "ASSIGN", "DEFINE":
		return true
	case "IVAR", "FROZENVAR", "INIT", "TRANS", "INVAR", "FAIRNESS", "JUSTICE", "COMPASSION", "SPEC", "CTLSPEC", "LTLSPEC",
		"PSLSPEC", "INVARSPEC", "COMPUTE", "CONSTANTS", "ISA", "MDEFINE", "PRED", "PREDICATES", "MIRROR":
		ahead := r.Peek(1).Text // AutoHyper lets these be names
		return ahead != ":" && ahead != ":="
	}
	return false
}

func (r *reader) inSection() bool { return r.Kind != scan.End && !r.onSection() }

// section notes the parts of one section in mod. If it is a specification, it returns the keyword.
func (r *reader) section(mod *module) (skipped string) {
	if !r.onSection() {
		r.Unexpected("a section, such as VAR, ASSIGN or DEFINE")
	}
	heading := r.Next()
	switch heading.Text {
	case "VAR", "IVAR", "FROZENVAR":
		mod.variables = r.entries(mod.variables, heading.Text, ":")
	case "DEFINE":
		mod.definitions = r.entries(mod.definitions, heading.Text, ":=")
	case "ASSIGN":
		for r.inSection() {
			mod.assignments = append(mod.assignments, r.Token)
			r.skipEntry(true)
		}
	case "INIT", "INVAR", "TRANS", "FAIRNESS", "JUSTICE":
		mod.constraints = append(mod.constraints, entry{section: heading.Text, start: r.Token})
		for r.inSection() {
			r.NextWord()
		}
	case "CONSTANTS":
		for more := true; more; more = r.Take(",") {
			r.symbol(r.newName())
		}
		r.Take(";")
	case "SPEC", "CTLSPEC", "LTLSPEC", "INVARSPEC", "PSLSPEC", "COMPUTE":
		for r.inSection() {
			r.Next()
		}
		return heading.Text
	case "COMPASSION":
		r.Fail(heading.Span, "COMPASSION is not supported; assume G F p -> G F q of each trace in the formula")
	default:
		r.Fail(heading.Span, "%s is not supported", heading.Text)
	}
	return ""
}

// entries appends those of a section, each of which is a name, a sign and more.
func (r *reader) entries(list []entry, section, sign string) []entry {
	for r.inSection() {
		name := r.newName()
		r.Expect(sign)
		list = append(list, entry{section, name, r.Token})
		r.skipEntry(false)
	}
	return list
}

// skipEntry moves past the ";" that ends an entry, which may have one ":=".
// Where that is missing it stops at what follows, and leaves the complaint to the pass that reads the entry.
func (r *reader) skipEntry(assigns bool) {
	for cases := 0; r.Text != ";" || cases > 0; r.NextWord() {
		switch word := r.Text; {
		case r.Kind == scan.End, word == "MODULE", word == "VAR", word == "ASSIGN", word == "DEFINE":
			return
		case word == ":=" && !assigns && cases > 0:
			r.Fail(r.Previous, `expected "esac" before this`)
		case word == ":=" && !assigns:
			r.Fail(r.Previous, `expected ";" before this`)
		case word == ":=":
			assigns = false
		case r.Kind != scan.Name:
		case word == "case" || strings.HasSuffix(word, "[case"):
			cases++
		case word == "esac" || strings.HasPrefix(word, "esac]"):
			cases--
		}
	}
	r.Next()
}

func (r *reader) newName() scan.Token {
	switch r.Text {
	case "TRUE", "FALSE", "case", "esac", "init", "next", "mod", "union":
		r.Fail(r.Span, "%s is a keyword, and can't be declared", r.Text)
	}
	return r.Need(scan.Name, "a name")
}
