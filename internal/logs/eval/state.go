package eval

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/model"
)

// markedPlace matches an item of [a, 2*"b c"]. The groups are its tokens, and its label in quotes or bare.
var markedPlace = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)(?:(\d{1,18})\*)?(?:"((?:[^"\\]|\\.)*)"|([^][, ]+))`)
})

var unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

// setState gives row the tokens of a state. It fails unless the state is spelt just as a listed map would spell it.
func (d *diagram) setState(row *kleene.Row, state string) bool {
	tokens := d.tokensIn(state)
	for place, v := range d.tokens {
		row.Set(v, expr.Value{Num: expr.Int(int64(tokens[place]))}, true)
	}
	return tokens != nil && d.net.StateName(model.NewMarking(tokens)) == state
}

// tokensIn returns nil for a state that names an unknown place.
func (d *diagram) tokensIn(state string) map[int]int {
	if !d.net.Net {
		if place, ok := d.labels[state]; ok {
			return map[int]int{place: 1}
		}
		return nil
	}
	tokens := map[int]int{}
	for _, item := range markedPlace().FindAllStringSubmatch(state, -1) {
		place, ok := d.labels[unescaper.Replace(item[2])+item[3]]
		if !ok {
			return nil
		}
		tokens[place] = 1
		if item[1] != "" {
			tokens[place], _ = strconv.Atoi(item[1]) // it has 18 digits at most
		}
	}
	return tokens
}

// spelling returns a place's label as it stands in a state, with any quotes.
func (d *diagram) spelling(place int) string {
	state := d.net.StateName(model.State(place))
	if !d.net.Net {
		return state
	}
	return state[1 : len(state)-1]
}

// sampleStates returns states that show how the map spells them.
func (m *Map) sampleStates() (states []string) {
	for _, e := range m.entries {
		states = append(states, e.state)
	}
	if d := m.diagram; d != nil {
		for place := range d.tokens {
			states = append(states, d.net.StateName(model.State(place)))
		}
	}
	return states
}
