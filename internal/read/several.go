package read

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

// ApplyToAll returns models that are checked together with the overrides. They stay as they are.
//
// A variable is set in each model that declares it, and some model must. The final marking is that of each net or,
// if there is none, that of each DDSA.
func (o Overrides) ApplyToAll(models []*model.Model) ([]*model.Model, error) {
	inits, err := byModel(models, o.Init, setting.InInitial)
	if err != nil {
		return nil, err
	}
	values, err := byModel(models, o.Values, setting.InValues)
	if err != nil {
		return nil, err
	}
	anyNet := slices.ContainsFunc(models, func(m *model.Model) bool { return m.Net })
	changed := make([]*model.Model, len(models))
	for i, m := range models {
		own := Overrides{Init: inits[i], Values: values[i]}
		if m.Net == anyNet {
			own.Final = o.Final
		}
		changed[i], err = own.Apply(m)
		if err != nil {
			return nil, err
		}
	}
	return changed, nil
}

// byModel cuts a list of variables with their values down to those of each model.
// The first also gets those that none declares, so that it refuses them.
func byModel(models []*model.Model, list string, where setting.Mention) ([]string, error) {
	lists := make([]string, len(models))
	if len(models) == 1 || strings.TrimSpace(list) == "" {
		lists[0] = list
		return lists, nil
	}
	items, err := assignments(list)
	if err != nil {
		return nil, source.Errorf(models[0].File, 0, "%s %v", where, err)
	}
	name := ""
	for _, item := range items {
		text := strconv.Quote(item.name)
		if item.hasValue {
			name, text = item.name, text+"="
		}
		if item.hasValue && (item.value != "" || item.quoted) {
			text += strconv.Quote(item.value)
		}
		declared := slices.ContainsFunc(models, func(m *model.Model) bool { return m.Var(name) != nil })
		for i, m := range models {
			if m.Var(name) != nil || i == 0 && !declared {
				lists[i] += "," + text
			}
		}
	}
	return lists, nil
}
