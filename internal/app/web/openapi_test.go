package web_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/ada/ada/internal/app/web"
	"github.com/ada/ada/schemas"
)

type payload struct {
	Ref     string `json:"$ref"`
	Headers object
	Content map[string]struct{ Schema object }
}

type description struct {
	Paths map[string]map[string]struct {
		RequestBody *payload
		Responses   map[string]payload
	}
	Components struct {
		Responses map[string]payload
		Schemas   object
	}
}

var openAPI = sync.OnceValue(func() (d description) {
	text := strings.ReplaceAll(string(must(os.ReadFile("openapi.json"))), "#/components/schemas/", "#/$defs/")
	must(0, json.Unmarshal([]byte(text), &d))
	return d
})

var resolved sync.Map // schemas, by their text

func (p payload) validate(text []byte) error {
	root := maps.Clone(p.Content["application/json"].Schema)
	key := string(must(json.Marshal(root)))
	schema, ok := resolved.Load(key)
	if !ok {
		parse := func(text []byte) (*jsonschema.Schema, error) {
			s := new(jsonschema.Schema)
			return s, json.Unmarshal(text, s)
		}
		root["$defs"] = openAPI().Components.Schemas
		schema = must(must(parse(must(json.Marshal(root)))).Resolve(&jsonschema.ResolveOptions{
			BaseURI: "file:///openapi.json",
			Loader: func(u *url.URL) (*jsonschema.Schema, error) {
				return parse(must(schemas.FS.ReadFile(path.Base(u.Path))))
			},
		}))
		resolved.Store(key, schema)
	}
	var value any
	if err := json.Unmarshal(text, &value); err != nil {
		return err
	}
	return schema.(*jsonschema.Resolved).Validate(value)
}

// conforms demands that a response is one that the description lists, and that a request which it forbids was refused.
func conforms(request *http.Request, r response) error {
	operation, ok := openAPI().Paths[request.URL.Path][strings.ToLower(request.Method)]
	if !ok {
		return nil
	}
	listed, ok := operation.Responses[strconv.Itoa(r.status)]
	if !ok {
		return errors.New("the status is not listed")
	}
	if listed.Ref != "" {
		listed = openAPI().Components.Responses[path.Base(listed.Ref)]
	}
	if _, ok := listed.Content[r.header.Get("Content-Type")]; !ok {
		return fmt.Errorf("the type %q is not listed", r.header.Get("Content-Type"))
	}
	for name := range listed.Headers {
		if r.header.Get(name) == "" {
			return fmt.Errorf("no header %s", name)
		}
	}
	if r.status == http.StatusOK && operation.RequestBody != nil {
		if err := operation.RequestBody.validate(must(io.ReadAll(must(request.GetBody())))); err != nil {
			return fmt.Errorf("the request was accepted: %w", err)
		}
	}
	return listed.validate([]byte(r.body))
}

func TestOpenAPIListsExactlyTheRoutes(t *testing.T) {
	s, described := serve(t), map[string]string{}
	for path, operations := range openAPI().Paths {
		for method := range operations {
			described[path] += strings.ToUpper(method)
			if method == "get" {
				s.call(path, nil).is(t, 200, `^[\[{]`)
			}
		}
	}
	if !maps.Equal(described, web.Routes()) {
		t.Errorf("described %v, served %v", described, web.Routes())
	}
}

func TestOpenAPIRejectsWrongResponses(t *testing.T) {
	for _, c := range []struct {
		path   string
		status int
		body   string
	}{
		{"check", 200, `{"format": "ada-result/1", "verdict": "true"}`},
		{"hyper", 200, `{"format": "ada-hyper-result/1", "systems": [], "formula": "", "verdict": "SAT", "notes": []}`},
		{"check", 400, `{"error": "text"}`},
		{"check", 418, `{"error": {"message": ""}}`},
		{"check", 429, `{"error": {"message": "no Retry-After"}}`},
	} {
		body := map[string]object{"check": {"model": ""}, "hyper": {"formula": ""}}[c.path]
		if conforms((&server{}).request("/api/v1/"+c.path, body), response{c.status, http.Header{"Content-Type": {"application/json"}}, c.body}) == nil {
			t.Errorf("%v passes", c)
		}
	}
}
