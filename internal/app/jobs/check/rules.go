package check

import (
	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/source"
)

// Rules reads a rule book, and returns for each rule the Property of a Request that has the Book.
func Rules(book *source.Text) ([]*source.Text, error) {
	all, err := rules.ReadBook(book)
	texts := make([]*source.Text, len(all))
	for i, rule := range all {
		texts[i] = rule.Text
	}
	return texts, err
}

// ruleOf returns the rule of a book that a property is, or nil.
func ruleOf(book, property *source.Text) *rules.Rule {
	if book == nil || property == nil {
		return nil
	}
	all, _ := rules.ReadBook(book) // Rules has read it without fault
	for _, rule := range all {
		if *rule.Text == *property {
			return rule
		}
	}
	return nil
}
