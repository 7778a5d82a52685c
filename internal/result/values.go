package result

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// Values is a JSON object that keeps the model's order of variables.
type Values []Value

// Value is a variable's value in a step. A Boolean is true or false in JSON; numbers are strings there.
type Value struct {
	Name    string
	Text    string
	Boolean bool
}

// MarshalJSON writes the object.
func (vs Values) MarshalJSON() ([]byte, error) {
	b := make([]byte, 1, 2+24*len(vs))
	b[0] = '{'
	for i, v := range vs {
		if i > 0 {
			b = append(b, ',')
		}
		b = append(appendString(b, v.Name), ':')
		if v.Boolean {
			b = append(b, v.Text...)
		} else {
			b = appendString(b, v.Text)
		}
	}
	return append(b, '}'), nil
}

// appendString spares plain text the cost of reflection: a long run has millions of values.
func appendString(b []byte, text string) []byte {
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(text) // a string always marshals
			return append(b, quoted...)
		}
	}
	return append(append(append(b, '"'), text...), '"')
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (vs *Values) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return fmt.Errorf("values must be an object, not %.20s", data)
	}
	for *vs = nil; decoder.More(); {
		name, err := decoder.Token()
		if err != nil {
			return err
		}
		var value any
		if err := decoder.Decode(&value); err != nil {
			return err
		}
		_, boolean := value.(bool)
		*vs = append(*vs, Value{Name: fmt.Sprint(name), Text: fmt.Sprint(value), Boolean: boolean})
	}
	return nil
}
