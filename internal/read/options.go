package read

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/read/pnml"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

// WithInit returns m with other initial values, given as in `x=3,name="a, b"`. m stays as it is.
func WithInit(m *model.Model, list string) (*model.Model, error) {
	if strings.TrimSpace(list) == "" {
		return m, nil
	}
	fail := func(format string, args ...any) (*model.Model, error) {
		return nil, source.Errorf(m.File, 0, string(setting.InInitial)+" "+format, args...)
	}
	items, err := assignments(list)
	if err != nil {
		return fail("%v", err)
	}
	changed, given := *m, map[*expr.Var]bool{}
	changed.Initial = slices.Clone(m.Initial)
	for _, item := range items {
		v, err := variableNamed(m, item.name)
		switch {
		case err != nil:
			return fail("%v", err)
		case !item.hasValue:
			return fail("%.80q needs a value, as in x=3", item.name)
		case given[v]:
			return fail("%.80q is given twice", item.name)
		}
		given[v] = true
		changed.Initial[v.Index], err = build.InitialValue(v, item.value)
		if err != nil {
			return fail("%v", err)
		}
	}
	changed.Assumed = slices.DeleteFunc(slices.Clone(m.Assumed), func(v *expr.Var) bool { return given[v] })
	changed.Notes = append(withoutNotes(m.Notes, build.AssumedPrefix), build.AssumedNote(&changed)...)
	keeps := func(v *expr.Var) bool { return given[v] || given[m.Var(strings.TrimSuffix(v.Name, result.NullSuffix))] }
	return changed.KeepingInitial(keeps), nil
}

func variableNamed(m *model.Model, name string) (*expr.Var, error) {
	if v := m.Var(name); v != nil {
		return v, nil
	}
	names := make([]string, len(m.Vars))
	for i, known := range m.Vars {
		names[i] = known.Name
	}
	return nil, fmt.Errorf("unknown variable %.80q%s", name, source.Hint(name, names))
}

// WithFinal returns m with one final marking, given as in `packed,billed=2`, in place of its own.
// In a DDSA each item is a final state. m stays as it is.
func WithFinal(m *model.Model, list string) (*model.Model, error) {
	if strings.TrimSpace(list) == "" {
		return m, nil
	}
	if m.BPMN != nil {
		return nil, source.Errorf(m.File, 0, "%s a BPMN diagram takes none; it is final when its processes have ended", setting.InFinal)
	}
	tokens, err := finalTokens(m, list)
	if err != nil {
		return nil, source.Errorf(m.File, 0, "%s %v", setting.InFinal, err)
	}
	changed, final := *m, model.NewMarking(tokens)
	changed.Notes = withoutNotes(m.Notes, pnml.NoFinalPrefix)
	changed.Finals = []model.Marking{final}
	if !m.Net {
		changed.Finals = nil
		for p := range final.All() {
			changed.Finals = append(changed.Finals, model.State(p))
		}
	}
	return &changed, nil
}

func finalTokens(m *model.Model, list string) (map[int]int, error) {
	items := []assignment{{name: strings.TrimSpace(list)}} // a name may hold commas
	if m.PlacesNamed(items[0].name) == nil {
		var err error
		items, err = assignments(list)
		if err != nil {
			return nil, err
		}
	}
	tokens := map[int]int{}
	for _, item := range items {
		place, err := onePlace(m, item.name)
		if err != nil {
			return nil, err
		}
		if _, twice := tokens[place]; twice {
			return nil, fmt.Errorf("%.80q is given twice", item.name)
		}
		tokens[place] = 1
		if item.hasValue {
			tokens[place], err = build.Tokens(item.value)
			if err != nil {
				return nil, fmt.Errorf("the tokens of %.80q: %w", item.name, err)
			}
		}
		if !m.Net && tokens[place] != 1 {
			return nil, fmt.Errorf("%.80q is a state of a DDSA, and has no tokens to count", item.name)
		}
	}
	return tokens, nil
}

func onePlace(m *model.Model, name string) (int, error) {
	places := m.PlacesNamed(name)
	if len(places) == 1 {
		return places[0], nil
	}
	var names []string
	for i, p := range m.Places {
		if p.ID == name {
			return i, nil
		}
		names = append(names, p.Name, p.ID)
	}
	if len(places) > 1 {
		return 0, fmt.Errorf("%d places are called %.80q; give the id of one, such as %.80q", len(places), name, m.Places[places[0]].ID)
	}
	noun := "state"
	if m.Net {
		noun = "place"
	}
	return 0, fmt.Errorf("unknown %s %.80q%s", noun, name, source.Hint(name, names))
}

func withoutNotes(notes []string, prefix string) []string {
	return slices.DeleteFunc(slices.Clone(notes), func(note string) bool { return strings.HasPrefix(note, prefix) })
}

// assignment is NAME or NAME=VALUE, without quotes.
type assignment struct {
	name, value string
	hasValue    bool
	quoted      bool // the value was, or else the name
}

// assignments splits a list at the commas that are outside quotes.
func assignments(list string) (items []assignment, err error) {
	for more := true; more; list, more = strings.CutPrefix(list, ",") {
		var item assignment
		item.quoted = startsQuoted(list)
		item.name, list, err = word(list, ",=")
		if err != nil {
			return nil, err
		}
		list, item.hasValue = strings.CutPrefix(list, "=")
		if item.hasValue {
			item.quoted = startsQuoted(list)
			item.value, list, err = word(list, ",")
			if err != nil {
				return nil, err
			}
		}
		if item != (assignment{}) {
			items = append(items, item)
		}
	}
	if len(items) == 0 {
		return nil, errors.New("the list is empty")
	}
	return items, nil
}

func startsQuoted(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "`")
}

// word reads a quoted text, or else up to one of stops.
func word(text, stops string) (value, rest string, err error) {
	text = strings.TrimSpace(text)
	if !startsQuoted(text) {
		end := strings.IndexAny(text, stops)
		if end < 0 {
			end = len(text)
		}
		return strings.TrimSpace(text[:end]), text[end:], nil
	}
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil {
		return "", "", fmt.Errorf("cannot read the quoted text %.40s; close it, and write a backslash as two", text)
	}
	rest = strings.TrimSpace(text[len(quoted):])
	if rest != "" && !strings.ContainsAny(rest[:1], stops) {
		return "", "", fmt.Errorf("expected a comma after %.40s", quoted)
	}
	value, err = strconv.Unquote(quoted)
	return value, rest, err
}
