package report

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// width is where lists and conditions wrap. It doesn't follow the terminal, so that output is the same everywhere.
const width = 100

// Colour says whether text gets a terminal's colours.
type Colour bool

// ColourFor returns whether w is a terminal whose user wants colour.
func ColourFor(w io.Writer) Colour { return Colour(os.Getenv("NO_COLOR") == "" && terminal(w) != nil) }

// terminal returns w if it is a terminal that takes control sequences.
func terminal(w io.Writer) *os.File {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		return file
	}
	return nil
}

// Verdict returns text, made printable, in v's colour.
func (c Colour) Verdict(v verdict.Verdict, text string) string {
	return c.paint(map[verdict.Verdict]string{verdict.Holds: "1;32", verdict.Violated: "1;31", verdict.Unknown: "1;33"}[v], text)
}

func (c Colour) paint(code, text string) string {
	text = source.Printable(text)
	if !c {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// page collects lines. Every line passes through source.Printable, so no name can steer a terminal or forge a line.
type page struct {
	strings.Builder
	colour Colour
}

func (p *page) line(format string, args ...any) {
	p.WriteString(strings.TrimRight(source.Printable(fmt.Sprintf(format, args...)), " ") + "\n")
}

// heading starts a section.
func (p *page) heading(lines ...string) {
	p.WriteString("\n")
	for _, line := range lines {
		p.WriteString(p.colour.paint("1", line) + "\n")
	}
}

func (p *page) lines(lines []string) {
	for _, line := range lines {
		p.line("%s", line)
	}
}

func length(text string) int { return utf8.RuneCountInString(text) }

func pad(text string, to int) string { return text + strings.Repeat(" ", max(0, to-length(text))) }

// fill puts pieces after lead with a space between them, and goes on in a new line, indented, where one is full.
func fill(lead string, indent int, pieces []string) []string {
	var lines []string
	line := lead
	for i, piece := range pieces {
		switch {
		case i == 0:
			line += piece
		case length(line)+1+length(piece) > width:
			lines, line = append(lines, line), strings.Repeat(" ", indent)+piece
		default:
			line += " " + piece
		}
	}
	return append(lines, line)
}

// commas returns the items with a comma after each but the last.
func commas(items []string) []string {
	pieces := make([]string, len(items))
	for i, item := range items {
		pieces[i] = item
		if i < len(items)-1 {
			pieces[i] += ","
		}
	}
	return pieces
}

// formula puts a condition after lead. One that is too long gets a line for each outermost alternative.
func formula(lead string, indent int, text string) []string {
	if length(lead)+length(text) <= width {
		return []string{lead + text}
	}
	var lines, pieces []string
	from, depth := 0, 0
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '`':
			quote = c
		case c == '(':
			depth++
		case c == ')':
			depth--
		case strings.HasPrefix(text[i:], " && ") || strings.HasPrefix(text[i:], " || "):
			pieces, from = append(pieces, text[from:i]), i+1
			if depth == 0 && text[from] == '|' {
				lines = append(lines, fill(lead, indent+3, pieces)...)
				lead, pieces = strings.Repeat(" ", indent), nil
			}
		}
	}
	return append(lines, fill(lead, indent+3, append(pieces, text[from:]))...)
}

// Count spells a number of things, as in "1 state" and "1,200 states".
func Count(n int, noun string) string { return source.Count(n, noun) }
