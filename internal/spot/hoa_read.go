package spot

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ada/ada/internal/source"
)

// hoaReader reads the part of HOA that Spot prints for --ba: one item a line, one initial state, labels on edges
// and acceptance on states. It refuses the rest of the format, and anything that is cut short or left over.
type hoaReader struct {
	*Automaton
	all          *big.Int
	propositions []*big.Int // in the order of the AP line
	accepts      string     // the acceptance condition
	known        map[string]*big.Int
}

// readHOA returns the automaton over so many letters, given those in which each Proposition holds.
func readHOA(text string, letters int, holds []*big.Int) (*Automaton, error) {
	head, body, _ := strings.Cut(text, "\n--BODY--\n")
	body, ended := strings.CutSuffix(body, "--END--\n")
	if !ended || !strings.HasPrefix(head, "HOA: v1\n") {
		return nil, errors.New("it is not one whole automaton")
	}
	r := &hoaReader{Automaton: &Automaton{Letters: letters}, all: Where(letters, func(int) bool { return true }), known: map[string]*big.Int{}}
	states, err := r.header(strings.Split(head, "\n")[1:], holds)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(body) {
		if !r.bodyLine(strings.TrimSpace(line), states) {
			return nil, fmt.Errorf("the line %q is not understood", excerpt(line))
		}
	}
	if len(r.Edges) != states {
		return nil, fmt.Errorf("it has %d of its %d states", len(r.Edges), states)
	}
	return r.Automaton, nil
}

func (r *hoaReader) header(lines []string, holds []*big.Int) (states int, err error) {
	items := map[string]string{}
	for _, line := range lines {
		name, value, found := strings.Cut(line, ": ")
		// The format lets a reader skip the items whose names start in lower case, and only those.
		if strings.IndexFunc(name, unicode.IsLower) == 0 {
			continue
		}
		if !found || items[name] != "" || !slices.Contains([]string{"States", "Start", "AP", "Acceptance"}, name) {
			return 0, fmt.Errorf("the line %q is not understood", excerpt(line))
		}
		items[name] = value
	}
	states, err = strconv.Atoi(items["States"])
	var ok bool
	r.Start, ok = index(items["Start"], states)
	if err != nil || !ok {
		return 0, errors.New("it has no initial state")
	}
	r.accepts = items["Acceptance"]
	if !slices.Contains([]string{"1 Inf(0)", "0 t", "0 f"}, r.accepts) {
		return 0, errors.New("it is no Büchi automaton")
	}
	count, names, _ := strings.Cut(items["AP"], " ")
	for name := range strings.FieldsSeq(names) {
		i, ok := index(strings.Trim(name, `"p`), len(holds))
		if !ok || name != strconv.Quote(Proposition(i)) {
			return 0, fmt.Errorf("the proposition %s is not one that it was given", excerpt(name))
		}
		r.propositions = append(r.propositions, holds[i])
	}
	if count != strconv.Itoa(len(r.propositions)) {
		return 0, errors.New("its propositions are miscounted")
	}
	return states, nil
}

// index reads a number from 0 to n-1.
func index(text string, n int) (int, bool) {
	i, err := strconv.ParseUint(text, 10, 31)
	return int(i), err == nil && int(i) < n
}

func (r *hoaReader) bodyLine(line string, states int) (ok bool) {
	if state, found := strings.CutPrefix(line, "State: "); found {
		number, marked := strings.CutSuffix(state, " {0}")
		return number == strconv.Itoa(r.AddState(marked || r.accepts == "0 t")) && (!marked || r.accepts == "1 Inf(0)")
	}
	text, target, _ := strings.Cut(line, "] ")
	to, ok := index(target, states)
	if !ok || len(r.Edges) == 0 || !strings.HasPrefix(text, "[") {
		return false
	}
	label := r.known[text]
	if label == nil {
		p := labelParser{hoaReader: r, rest: text[1:]}
		label = p.union(0)
		if p.failed || p.rest != "" {
			return false
		}
		label = r.Share(label)
		r.known[text] = label
	}
	if from := len(r.Edges) - 1; label.Sign() != 0 {
		r.Edges[from] = append(r.Edges[from], Edge{to, label})
	}
	return true
}

// labelParser evaluates a Boolean formula over the propositions to a set of letters.
type labelParser struct {
	*hoaReader
	rest   string
	failed bool
}

func (p *labelParser) take(sign string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, " "), sign)
	return found
}

func (p *labelParser) union(depth int) *big.Int {
	union, cube := new(big.Int), new(big.Int)
	for more := true; more; more = p.take("|") {
		for cube.Set(p.literal(depth)); p.take("&"); {
			cube.And(cube, p.literal(depth))
		}
		union.Or(union, cube)
	}
	return union
}

func (p *labelParser) literal(depth int) *big.Int {
	switch {
	case depth > source.MaxDepth:
	case p.take("t"):
		return p.all
	case p.take("f"):
		return new(big.Int)
	case p.take("!"):
		return new(big.Int).AndNot(p.all, p.literal(depth+1))
	case p.take("("):
		if inner := p.union(depth + 1); p.take(")") {
			return inner
		}
	default:
		rest := strings.TrimLeft(p.rest, "0123456789")
		if i, ok := index(p.rest[:len(p.rest)-len(rest)], len(p.propositions)); ok {
			p.rest = rest
			return p.propositions[i]
		}
	}
	p.failed, p.rest = true, ""
	return p.all
}
