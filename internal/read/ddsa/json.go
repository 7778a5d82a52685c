package ddsa

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/source"
)

// jsonValue is a JSON value with its line. data is nil, a bool, a json.Number, a string,
// or the json.Delim that opens an array or an object.
type jsonValue struct {
	key   string // within an object
	line  int
	data  json.Token
	items []*jsonValue
}

// jsonReader walks text that encoding/json has found valid. That package's own tokens cost five times as much.
type jsonReader struct {
	*build.Builder
	rest        string
	line, parts int
}

func (r *reader) parseJSON(data []byte) *jsonValue {
	text, err := source.Decode(r.File, data)
	if err != nil {
		source.Refuse(err)
	}
	if body := []byte(text.Body); !json.Valid(body) {
		source.Refuse(jsonFault(text, json.Unmarshal(body, new(json.RawMessage))))
	}
	walk := jsonReader{Builder: &r.Builder, rest: text.Body, line: 1}
	return walk.value()
}

func jsonFault(text *source.Text, err error) error {
	fault, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return source.Errorf(text.File, 0, "invalid JSON: %v", err)
	}
	at := source.Span{From: int(fault.Offset) - 1, To: int(fault.Offset)}
	switch message := fault.Error(); {
	case strings.Contains(message, "exceeded max depth"):
		return text.Errorf(at, "nested deeper than the limit of 10,000")
	case strings.Contains(message, "unexpected end"):
		end := len(strings.TrimRight(text.Body, " \t\r\n"))
		return text.Errorf(source.Span{From: end, To: end}, "invalid JSON: unexpected end of the file; is it cut short?")
	case strings.HasSuffix(strings.TrimSpace(text.Body[:max(at.From, 0)]), ",") && strings.ContainsAny(text.Body[at.From:at.To], "]}"):
		return text.Errorf(at, "invalid JSON: remove the comma before this bracket")
	case strings.Contains(message, "character '/'"):
		return text.Errorf(at, `invalid JSON: %v; JSON has no comments, and a fraction is a string, as in "1/3"`, err)
	default:
		return text.Errorf(at, "invalid JSON: %v", err)
	}
}

// next skips to the next token and returns its first byte.
func (r *jsonReader) next() byte {
	for ; strings.IndexByte(" \t\r\n,:", r.rest[0]) >= 0; r.rest = r.rest[1:] {
		if r.rest[0] == '\n' {
			r.line++
		}
	}
	return r.rest[0]
}

func (r *jsonReader) take(n int) (token string) {
	token, r.rest = r.rest[:n], r.rest[n:]
	return token
}

func (r *jsonReader) quoted() (text string) {
	end := 1
	for ; r.rest[end] != '"'; end++ {
		if r.rest[end] == '\\' {
			end++
		}
	}
	token := r.take(end + 1)
	if !strings.Contains(token, `\`) {
		return token[1:end]
	}
	if err := json.Unmarshal([]byte(token), &text); err != nil {
		r.Fail(r.line, "invalid JSON: %v", err)
	}
	return text
}

// value recurses no deeper than encoding/json has just allowed.
func (r *jsonReader) value() *jsonValue {
	first := r.next()
	r.parts++
	if r.parts > source.MaxParts {
		r.Fail(r.line, "more than the limit of 2,000,000 values")
	}
	v := &jsonValue{line: r.line}
	switch first {
	case '"':
		v.data = r.quoted()
	case 't', 'f':
		v.data = first == 't'
		r.take(len(strconv.FormatBool(first == 't')))
	case 'n':
		r.take(len("null"))
	case '[', '{':
		v.data = json.Delim(r.take(1)[0])
		for r.next() != ']' && r.next() != '}' {
			key := ""
			if first == '{' {
				key = r.quoted()
			}
			item := r.value()
			item.key, v.items = key, append(v.items, item)
		}
		r.take(1)
	default:
		v.data = json.Number(r.take(len(r.rest) - len(strings.TrimLeft(r.rest, "0123456789+-.eE"))))
	}
	return v
}

func (v *jsonValue) isObject() bool { return v.data == json.Delim('{') }
func (v *jsonValue) isArray() bool  { return v.data == json.Delim('[') }

// get returns the member of an object with a key, or nil if it is absent or null.
func (v *jsonValue) get(key string) *jsonValue {
	for _, item := range v.items {
		if item.key == key && item.data != nil {
			return item
		}
	}
	return nil
}

func (r *reader) wrongType(v *jsonValue, what, wanted string) {
	got := "null"
	switch v.data.(type) {
	case bool:
		got = "a Boolean"
	case json.Number:
		got = "a number"
	case string:
		got = "a string"
	case json.Delim:
		got = "a list"
		if v.isObject() {
			got = "an object"
		}
	}
	r.Fail(v.line, "%s must be %s, not %s", what, wanted, got)
}

// object checks the keys of v. An unknown one that is close to an absent one is a typo, and would lose data.
func (r *reader) object(v *jsonValue, what string, known ...string) {
	if !v.isObject() {
		r.wrongType(v, what, "an object")
	}
	absent := slices.Clone(known)
	var unknown []*jsonValue
	for _, item := range v.items {
		if at := slices.Index(absent, item.key); at >= 0 {
			absent = slices.Delete(absent, at, at+1)
		} else if slices.Contains(known, item.key) {
			r.Fail(item.line, "duplicate key: %s has %q twice", what, item.key)
		} else {
			unknown = append(unknown, item)
		}
	}
	absent = slices.DeleteFunc(absent, func(key string) bool { return key == "$schema" }) // a typo in it loses nothing
	for _, item := range unknown {
		if hint := source.Hint(item.key, absent); hint != "" {
			r.Fail(item.line, "unknown key %q in %s%s", item.key, what, hint)
		}
		r.Ignore(item.line, "the key "+build.Quoted(item.key)+" of "+what)
	}
}

func (r *reader) list(object *jsonValue, key string) []*jsonValue {
	v := object.get(key)
	if v == nil {
		return nil
	}
	if !v.isArray() {
		r.wrongType(v, build.Quoted(key), "a list")
	}
	return v.items
}

// text returns the string v, or "" if v is nil.
func (r *reader) text(v *jsonValue, what string) string {
	if v == nil {
		return ""
	}
	text, ok := v.data.(string)
	if !ok {
		r.wrongType(v, what, "a string")
	}
	return text
}

func (r *reader) flag(object *jsonValue, key string) bool {
	v := object.get(key)
	if v == nil {
		return false
	}
	set, ok := v.data.(bool)
	if !ok {
		r.wrongType(v, build.Quoted(key), "true or false")
	}
	return set
}
