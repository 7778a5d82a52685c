package result

import "github.com/ada/ada/internal/logic/expr"

// Spell writes the text of one of v's values for people: a string in quotes, and a date as a date.
func (v Variable) Spell(text string) string {
	if v.Type == expr.StringType.String() {
		return expr.Quote(text, `"`)
	}
	if !v.Date {
		return text
	}
	n, err := expr.ParseNum(text)
	if date, ok := expr.FormatDate(n); ok && err == nil {
		return date
	}
	return text
}
