package monitor

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"

	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/read/rows"
)

// The limits on the strings of one column that are remembered. The first few thousand are those that recur.
const (
	maxWords      = 1 << 14
	maxWordLength = 200
)

// words numbers the strings of a column. A stored row then holds a number, and a note can say which never occurred.
type words struct {
	loose   bool
	zone    *time.Location
	numbers map[string]int // by the text of a cell
	all     []word
	unmet   map[string]bool // the strings of the rules that no row has had; in a loose column a number is none
	numeric bool            // a loose column has had a number or a date
}

type word struct {
	text  string
	value string // its canonical spelling, in a loose column
}

func newWords(v *rules.Variable, zone *time.Location) *words {
	w := &words{loose: v.Loose, zone: zone, numbers: map[string]int{}, unmet: map[string]bool{}}
	for _, literal := range v.Literals {
		_, numeric := rules.Canonical(literal, zone)
		w.unmet[literal] = !w.loose || !numeric
	}
	return w
}

// meet returns the value for the text of a cell, in memory of its own, and its number or -1. It fails on text that stands for no value.
func (w *words) meet(text string) (value string, number int, ok bool) {
	if w.loose && (text == "NaN" || w.numeric && rows.NoNumber(text)) {
		return "", -1, false
	}
	if number, ok := w.numbers[text]; ok {
		return w.all[number].value, number, true
	}
	text = strings.Clone(text)
	value = text
	if w.loose {
		var numeric bool
		value, numeric = rules.Canonical(text, w.zone)
		w.numeric = w.numeric || numeric
	}
	delete(w.unmet, value)
	if len(w.all) == maxWords || len(text) > maxWordLength {
		return value, -1, true
	}
	w.numbers[text] = len(w.all)
	w.all = append(w.all, word{text, value})
	return value, len(w.all) - 1, true
}

// unmetLiterals names each string that the first input is compared with, and that none of the inputs has had.
func unmetLiterals(sources []*input) (notes []string) {
	in := sources[0]
	if in.words == nil {
		return nil
	}
	var met []word
	for _, source := range sources {
		met = append(met, source.words.all...)
	}
	named := map[string]bool{}
	for _, literal := range in.Literals {
		inTrace := len(sources) > 1 && slices.ContainsFunc(sources[1].words.all, func(w word) bool { return w.value == literal })
		if !in.words.unmet[literal] || inTrace || named[literal] {
			continue
		}
		named[literal] = true
		note := fmt.Sprintf("%.200q never occurs in %q", literal, in.Column)
		if len(met) > 0 {
			note += fmt.Sprintf("; the nearest that does is %q", nearest(literal, met))
		}
		notes = append(notes, note)
	}
	return append(notes, lookalikes(in, met, named)...)
}

// lookalikes names, for each string of the rules that did occur, a value that seems to be a misspelling of it.
func lookalikes(in *input, met []word, unmet map[string]bool) (notes []string) {
	literals := map[string]string{}
	for _, literal := range in.Literals {
		if _, numeric := rules.Canonical(literal, nil); !unmet[literal] && !numeric && lettersOf(literal) != "" {
			literals[lettersOf(literal)] = literal
		}
	}
	for _, w := range met {
		letters := lettersOf(w.text)
		if literal, alike := literals[letters]; alike && !slices.Contains(in.Literals, w.value) {
			notes = append(notes, fmt.Sprintf("column %q has %q as well as %q, and they are different strings", in.Column, w.text, literal))
			delete(literals, letters)
		}
	}
	return notes
}

// lettersOf returns the letters and digits of a text, whatever their case and width.
func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(text))
}

func nearest(literal string, met []word) (text string) {
	literal = strings.ToLower(literal[:min(len(literal), maxWordLength)])
	least := -1
	for _, w := range met {
		if distance := levenshtein.ComputeDistance(literal, strings.ToLower(w.text)); least < 0 || distance < least {
			text, least = w.text, distance
		}
	}
	return text
}
