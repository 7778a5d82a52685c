package rewrite

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/ada/ada/internal/source"
)

type ddsaFile struct{ transitions []gjson.Result }

func openDDSA(text string) *ddsaFile {
	f := &ddsaFile{}
	gjson.Get(text, "transitions").ForEach(func(_, t gjson.Result) bool {
		f.transitions = append(f.transitions, t)
		return true
	})
	return f
}

func span(v gjson.Result) source.Span { return source.Span{From: v.Index, To: v.Index + len(v.Raw)} }

func (f *ddsaFile) guard(t int) string { return f.transitions[t].Get("guard").String() }

func (f *ddsaFile) setGuard(t int, text string) splice {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string has a spelling
	value, object := strings.TrimSpace(quoted.String()), f.transitions[t]
	if old := object.Get("guard"); old.Exists() {
		return splice{span(old), value}
	}
	// The new member is set off as the first one is from the brace.
	members := object.Raw[1 : len(object.Raw)-1]
	space := members[:strings.IndexByte(members, '"')]
	if space == "" {
		space = " "
	}
	end := object.Index + 1 + len(strings.TrimRight(members, " \t\r\n"))
	return splice{source.Span{From: end, To: end}, "," + space + `"guard": ` + value}
}

// remove takes each transition out with the comma before it, or with the one after it if none that stays is before it.
func (f *ddsaFile) remove(ts []int) (splices []splice) {
	first := true
	for i, t := range f.transitions {
		s := span(t)
		switch {
		case !slices.Contains(ts, i):
			first = false
			continue
		case !first:
			s.From = span(f.transitions[i-1]).To
		case i+1 < len(f.transitions):
			s.To = f.transitions[i+1].Index
		}
		splices = append(splices, splice{Span: s})
	}
	return splices
}
