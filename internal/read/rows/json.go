package rows

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// jsonLines reads one object a line. The member b of a member a is the column "a.b".
type jsonLines struct {
	*Reader
	lines *lines
	given []int // the line on which each column last stood
}

// maxNesting is how deep members count as columns.
const maxNesting = 8

var stringOrNaN = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\bNaN\b|-?\bInfinity\b`)
})

func (j *jsonLines) next() (bool, error) {
	var line string
	for line == "" {
		text, more, err := j.lines.next()
		if !more {
			return false, err
		}
		line = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	}
	j.Line = j.lines.number
	if !json.Valid([]byte(line)) { // Python writes NaN and Infinity, which JSON lacks
		line = stringOrNaN().ReplaceAllStringFunc(line, func(word string) string {
			switch word {
			case "NaN":
				return "null"
			case "Infinity", "-Infinity":
				return `"` + word + `"`
			default:
				return word
			}
		})
		if err := json.Unmarshal([]byte(line), new(json.RawMessage)); TooDeep(err) {
			return false, j.Errorf("nested deeper than the limit of 10,000")
		} else if err != nil && line[0] != '[' {
			return false, j.Errorf("not JSON Lines, which has one whole object on each line: %v", err)
		}
	}
	if line[0] == '[' {
		return false, j.Errorf("this is a JSON array, but JSON Lines has one object on each line; jq -c '.[]' converts it")
	} else if line[0] != '{' {
		return false, j.Errorf("expected a JSON object, not %.40s", line)
	}
	if j.given == nil {
		j.given = make([]int, len(j.cells))
	}
	clear(j.cells)
	return true, j.members("", gjson.Parse(line), maxNesting)
}

// TooDeep reports whether encoding/json met its limit on nesting, which is also ada's.
func TooDeep(err error) bool {
	return err != nil && strings.HasSuffix(err.Error(), "exceeded max depth")
}

func (j *jsonLines) members(prefix string, object gjson.Result, depth int) (err error) {
	object.ForEach(func(key, value gjson.Result) bool {
		name := prefix + key.Str
		switch column := j.meet(name); {
		case column == unwanted:
			if depth > 0 && value.IsObject() {
				err = j.members(name+".", value, depth-1)
			}
		case j.given[column] == j.Line:
			err = j.Errorf("%q is given twice", name)
		case value.Type == gjson.JSON:
			err = j.Errorf("column %q holds a list or an object, not one value", name)
		default:
			j.given[column] = j.Line
			if value.Type == gjson.String {
				j.cells[column] = Cell{value.Str, JSONString}
			} else if value.Type != gjson.Null {
				j.cells[column] = Cell{value.Raw, JSONLiteral}
			}
		}
		return err == nil
	})
	return err
}
