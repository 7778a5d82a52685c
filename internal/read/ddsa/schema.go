package ddsa

import (
	"encoding/json"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/schemas"
)

var ddsaSchema = sync.OnceValues(func() (*jsonschema.Resolved, error) {
	text, err := schemas.FS.ReadFile("ddsa.schema.json")
	if err != nil {
		return nil, err
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(text, &schema); err != nil {
		return nil, err
	}
	return schema.Resolve(nil)
})

// validate holds a DDSA against the published schema. It comes after the reader's own checks, which know lines.
func (r *reader) validate(root *jsonValue) {
	schema, err := ddsaSchema()
	if err != nil {
		source.Refuse(err)
	}
	if err := schema.Validate(root.shape()); err != nil {
		r.Fail(root.line, "not a DDSA by its schema: %.500v", err)
	}
}

// shape is v as a validator takes it. The schema asks only whether a value is a number, so none is rounded for it.
func (v *jsonValue) shape() any {
	switch _, isNumber := v.data.(json.Number); {
	case isNumber:
		return 0
	case v.isObject():
		object := make(map[string]any, len(v.items))
		for _, item := range v.items {
			object[item.key] = item.shape()
		}
		return object
	case v.isArray():
		array := make([]any, len(v.items))
		for i, item := range v.items {
			array[i] = item.shape()
		}
		return array
	default:
		return v.data
	}
}
