package check

import (
	"strings"

	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/source"
)

// Properties splits a properties file: one formula a line, with comments from a # outside quotes.
func Properties(file *source.Text) ([]*source.Text, error) {
	var all []*source.Text
	body := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(file.Body)
	number := file.Line - 1
	for line := range strings.Lines(body) {
		number++
		line = strings.TrimSpace(syntax.Uncommented(line))
		if line != "" {
			all = append(all, &source.Text{File: file.File, Line: number, Body: line})
		}
	}
	if all == nil {
		return nil, source.Errorf(file.File, 0, "it has no property; give one formula a line")
	}
	return all, nil
}
