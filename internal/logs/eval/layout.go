package eval

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

// place is a place of a net, and the names that its column may have.
type place struct {
	id     string
	label  string // its name, or its id if the name is not its alone
	marked bool   // in some state of a listed map; in a diagram every place counts
	loneID bool   // the id is no other column's name
}

func placesOf(r *result.Result) []place {
	marked := map[string]bool{}
	if r.Diagram != nil {
		for _, p := range r.Places {
			marked[p.ID] = true
		}
	}
	for _, e := range r.Map {
		for id := range e.Marking {
			marked[id] = true
		}
	}
	listed, unlisted, uses := slices.Clone(r.Places), maps.Clone(marked), map[string]int{}
	for _, p := range listed {
		delete(unlisted, p.ID)
	}
	for _, id := range slices.Sorted(maps.Keys(unlisted)) {
		listed = append(listed, result.Place{ID: id, Name: id})
	}
	for _, p := range listed {
		uses[p.Name]++
	}
	for _, v := range r.Variables {
		uses[v.Name]++
	}
	for grew := true; grew; { // a place that goes by its id takes that name from another
		grew = false
		for _, p := range listed {
			if uses[p.Name] > 1 && uses[p.ID] == 1 {
				uses[p.ID], grew = 2, true
			}
		}
	}
	places := make([]place, len(listed))
	for i, p := range listed {
		places[i] = place{id: p.ID, label: p.Name, marked: marked[p.ID], loneID: uses[p.ID] == 0}
		if uses[p.Name] > 1 {
			places[i].label = p.ID
		}
	}
	return places
}

// Layout says which columns hold a configuration.
type Layout struct {
	state  string   // empty if the places do
	places []string // by place; empty for one that has no column
	vars   []string // likewise
}

// NewLayout returns the layout with a column for the state ("state" if it is empty), and one for each variable.
func (m *Map) NewLayout(state string, renamed map[string]string) (*Layout, error) {
	l := &Layout{state: cmp.Or(state, "state")}
	var names []string
	for _, v := range m.Vars {
		names, l.vars = append(names, v.Name), append(l.vars, cmp.Or(renamed[v.Name], v.Name))
	}
	for _, name := range slices.Sorted(maps.Keys(renamed)) {
		if !slices.Contains(names, name) {
			return nil, source.Errorf("", 0, "%s the map has no variable %q%s", setting.InColumns, name, source.Hint(name, names))
		}
	}
	if slices.Contains(l.vars, l.state) {
		return nil, source.Errorf("", 0, "the column %q can't hold both the control state and a variable; %s", l.state, setting.OtherState)
	}
	return l, nil
}

// placeColumns chooses a column for each place: by name, else by id. lacking is a marked place that has none, or -1.
func (m *Map) placeColumns(has func(name string) bool) (columns []string, lacking int) {
	everyLabel, everyID := true, true
	for _, p := range m.places {
		everyLabel, everyID = everyLabel && (has(p.label) || !p.marked), everyID && (has(p.id) || !p.marked)
	}
	columns, lacking = make([]string, len(m.places)), -1
	for i, p := range m.places {
		switch byID := everyID && !everyLabel; {
		case !byID && has(p.label):
			columns[i] = p.label
		case (byID || p.loneID) && has(p.id):
			columns[i] = p.id
		case p.marked && lacking < 0:
			lacking = i
		}
	}
	return columns, lacking
}

// tokenKey spells an entry's tokens on the places that have columns, as in "1,0,2".
func (m *Map) tokenKey(e *entry, columns []string) string {
	var key []byte
	for i, p := range m.places {
		if columns[i] != "" {
			key = appendTokens(key, int64(e.tokens[p.id]))
		}
	}
	return string(key)
}

func appendTokens(key []byte, tokens int64) []byte {
	if len(key) > 0 {
		key = append(key, ',')
	}
	return strconv.AppendInt(key, tokens, 10)
}

// matters reports whether a variable's value can change a verdict.
func (m *Map) matters(v *expr.Var) bool { return m.read[v.Index] || v.Bounded() }

// conditions returns each condition of the map, or each test of its diagram, once.
func (m *Map) conditions() (all []*kleene.Condition) {
	if m.diagram != nil {
		return m.diagram.tests
	}
	seen := map[*kleene.Condition]bool{}
	for _, e := range m.entries {
		for _, c := range [2]*kleene.Condition{e.least, e.most} {
			if !seen[c] {
				seen[c], all = true, append(all, c)
			}
		}
	}
	return all
}

// groups returns the entries that share a condition, in the map's order.
func (m *Map) groups() [][]*entry {
	var groups [][]*entry
	index := map[*bounds]int{}
	for _, e := range m.entries {
		if _, ok := index[e.bounds]; !ok {
			index[e.bounds], groups = len(groups), append(groups, nil)
		}
		groups[index[e.bounds]] = append(groups[index[e.bounds]], e)
	}
	return groups
}
