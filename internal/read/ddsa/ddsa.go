// Package ddsa reads data-aware dynamic systems from JSON.
package ddsa

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/source"
)

type reader struct {
	build.Builder
	states map[string]int // by id
}

// Read reads DDSA JSON.
func Read(name string, data []byte) (m *model.Model, err error) {
	defer source.Catch(&err)
	r := reader{Builder: build.New(name), states: map[string]int{}}
	root := r.parseJSON(data)
	if root.get("states") == nil && root.get("places") != nil && root.get("arcs") != nil {
		r.Fail(root.get("places").line, `YAPNE's JSON is not supported: it has "places" and "arcs" where a DDSA has "states"`)
	}
	r.object(root, "a DDSA", "$schema", "name", "states", "transitions", "variables", "property", "properties")
	r.Name = r.text(root.get("name"), `"name"`)
	for _, v := range r.list(root, "variables") {
		r.variable(v)
	}
	r.readStates(root)
	for _, t := range r.list(root, "transitions") {
		r.transition(t)
	}
	for _, p := range append([]*jsonValue{root.get("property")}, r.list(root, "properties")...) {
		if text := r.text(p, "a property"); strings.TrimSpace(text) != "" {
			r.Properties = append(r.Properties, model.Property{Text: build.OneLine(text), Line: p.line})
		}
	}
	r.validate(root)
	return r.Finish(), nil
}

func (r *reader) variable(v *jsonValue) {
	r.object(v, "a variable", "name", "type", "initial")
	d := build.Declaration{Line: v.line, Name: strings.TrimSpace(r.text(v.get("name"), `"name"`)), Kind: r.text(v.get("type"), `"type"`)}
	if initial := v.get("initial"); initial != nil {
		what := "the initial value of " + build.Quoted(d.Name)
		if t, _ := build.TypeNamed(d.Kind); t == expr.StringType {
			d.Initial = new(r.text(initial, what))
		} else {
			d.Initial = new(r.scalar(initial, what))
		}
	}
	r.Declare(d)
}

func (r *reader) scalar(v *jsonValue, what string) string {
	switch data := v.data.(type) {
	case bool:
		return strconv.FormatBool(data)
	case json.Number:
		return string(data)
	case string:
		return data
	default:
		r.wrongType(v, what, "a number, a Boolean or a string")
		return ""
	}
}

// id spells an id so that 3, 3.0 and "3" are one.
func (r *reader) id(object *jsonValue, what, key string) (id string, line int) {
	v := object.get(key)
	if v == nil {
		r.Fail(object.line, "%s has no %q", what, key)
	}
	switch data := v.data.(type) {
	case json.Number:
		n, err := expr.ParseNum(string(data))
		if err != nil {
			r.Fail(v.line, "%q: %v", key, err)
		}
		id = n.String()
	case string:
		id = data
	default:
		r.wrongType(v, build.Quoted(key), "a number or a string")
	}
	return id, v.line
}

func (r *reader) readStates(root *jsonValue) {
	states, named := r.list(root, "states"), map[string]bool{}
	if len(states) == 0 {
		r.Fail(root.line, `a DDSA needs "states", one of them initial`)
	}
	for place, s := range states {
		r.object(s, "a state", "id", "name", "initial", "final")
		id, line := r.id(s, "a state", "id")
		name := cmp.Or(strings.TrimSpace(r.text(s.get("name"), `"name"`)), id)
		if _, twice := r.states[id]; twice {
			r.Fail(line, "duplicate state id: %.80q is used twice", id)
		}
		if named[name] {
			r.Fail(line, "duplicate state name: %.80q is used twice", name)
		}
		r.states[id], named[name] = place, true
		r.Places = append(r.Places, model.Place{ID: id, Name: name})
		if r.flag(s, "initial") {
			if r.Start != "" {
				r.Fail(s.get("initial").line, "two initial states, %.80q and %.80q; a DDSA has one", r.StateName(r.Start), name)
			}
			r.Start = model.State(place)
		}
		if r.flag(s, "final") {
			r.Finals = append(r.Finals, model.State(place))
		}
	}
	if r.Start == "" {
		r.Fail(root.get("states").line, `no initial state; give one state "initial": true`)
	}
}

func (r *reader) transition(v *jsonValue) {
	r.object(v, "a transition", "source", "target", "name", "guard", "written")
	name := strings.TrimSpace(r.text(v.get("name"), `"name"`))
	from, to := r.end(v, name, "source"), r.end(v, name, "target")
	if name == "" {
		name = r.Places[from].Name + " -> " + r.Places[to].Name
	}
	t := &model.Transition{
		ID: name, Name: name, Line: v.line, Guard: expr.True,
		In: []model.Arc{{Place: from, Weight: 1}}, Out: []model.Arc{{Place: to, Weight: 1}},
	}
	for _, written := range r.list(v, "written") {
		r.Write(t, written.line, r.text(written, `a name in "written"`))
	}
	if guard := v.get("guard"); guard != nil {
		r.Guard(t, guard.line, build.OneLine(r.text(guard, `"guard"`)), r.LookUp)
	}
	r.Transitions = append(r.Transitions, t)
}

func (r *reader) end(v *jsonValue, name, key string) int {
	what := "a transition"
	if name != "" {
		what = "transition " + build.Quoted(name)
	}
	id, line := r.id(v, what, key)
	place, ok := r.states[id]
	if ok {
		return place
	}
	if named := slices.IndexFunc(r.Places, func(p model.Place) bool { return p.Name == id }); named >= 0 {
		r.Fail(line, "%s: the %s %.80q is a state's name; write its id, %.80q", what, key, id, r.Places[named].ID)
	}
	ids := make([]string, len(r.Places))
	for i, p := range r.Places {
		ids[i] = p.ID
	}
	r.Fail(line, "%s: unknown %s: no state has the id %.80q%s", what, key, id, source.Hint(id, ids))
	return 0
}
