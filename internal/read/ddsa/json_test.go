package ddsa

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ada/ada/internal/read/build"
)

func (v *jsonValue) plain() any {
	object, array := map[string]any{}, []any{}
	for _, item := range v.items {
		value := item.plain()
		object[item.key], array = value, append(array, value)
	}
	switch {
	case v.isObject():
		return object
	case v.isArray():
		return array
	default:
		return v.data
	}
}

// FuzzJSONTree holds the tree with lines against encoding/json's.
func FuzzJSONTree(f *testing.F) {
	f.Add(` {"a\\" : [1e+3,-0.5 ,true,false,null,{},[ ]],"\u00fc\"":"x,:\n\ud83d\ude00"}`)
	f.Add("7")
	f.Fuzz(func(t *testing.T, text string) {
		if !json.Valid([]byte(text)) || !utf8.ValidString(text) {
			return
		}
		var want any
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(&want); err != nil {
			t.Fatal(err)
		}
		r := reader{Builder: build.New("m")}
		if got := r.parseJSON([]byte(text)).plain(); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
