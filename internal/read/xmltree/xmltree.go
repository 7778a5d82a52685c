// Package xmltree reads an XML file as a tree of elements that know their lines.
package xmltree

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/ada/ada/internal/source"
)

// Element is an XML element by its local name.
type Element struct {
	Name     string
	Line     int // on which its start tag opens
	Attrs    []Attribute
	Text     string // trimmed, and without that of its children
	Children []*Element
	// Tag is where its start tag is, and Whole where all of it is, in the text that source.Unicode makes of the file.
	Tag, Whole source.Span
}

// Attribute is an attribute by its local name. It keeps its prefix if another has that name too.
type Attribute struct {
	Name, Value string
	Line        int
}

// Attribute finds an attribute. One that is missing has the line of e.
func (e *Element) Attribute(name string) (Attribute, bool) {
	for _, a := range e.Attrs {
		if a.Name == name {
			return a, true
		}
	}
	return Attribute{Line: e.Line}, false
}

// Attr returns the value of an attribute, or "".
func (e *Element) Attr(name string) string {
	a, _ := e.Attribute(name)
	return a.Value
}

// Find returns the first of e and its descendants that matches, or nil.
func (e *Element) Find(matches func(*Element) bool) *Element {
	if matches(e) {
		return e
	}
	for _, child := range e.Children {
		if found := child.Find(matches); found != nil {
			return found
		}
	}
	return nil
}

// reader builds the tree from encoding/xml's tokens, since no tree library keeps lines.
type reader struct {
	file    string
	format  Format
	decoder *xml.Decoder
	data    []byte
	open    []*Element
	texts   [][]byte // of open
	root    *Element
	parts   int
}

// Format is the kind of file that a reader expects, for its refusals.
type Format struct {
	Name  string // as in "PNML"
	Root  string // the root element
	Holds string // what a file holds one of, as in "net"
}

func (r *reader) fail(line int, format string, args ...any) {
	source.Refuse(source.Errorf(r.file, line, format, args...))
}

// Parse returns the root of a file. At a fault it calls source.Refuse, so the caller defers source.Catch.
func Parse(file string, data []byte, format Format) *Element {
	text, err := io.ReadAll(source.Unicode(bytes.NewReader(data)))
	if err != nil {
		source.Refuse(source.Unreadable(file, err))
	}
	source.MendLineEnds(text)
	r := reader{file: file, format: format, data: text, decoder: xml.NewDecoder(bytes.NewReader(text))}
	r.decoder.CharsetReader = func(label string, decoded io.Reader) (io.Reader, error) {
		if !source.KnownEncoding(label) {
			return nil, errors.New("unknown encoding")
		}
		return decoded, nil
	}
	for r.step() {
	}
	return r.root
}

func (r *reader) step() (more bool) {
	line, _ := r.decoder.InputPos()
	from := int(r.decoder.InputOffset())
	token, err := r.decoder.RawToken()
	span := source.Span{From: from, To: int(r.decoder.InputOffset())}
	if err != nil {
		r.stop(err)
		return false
	}
	last := len(r.open) - 1
	switch token := token.(type) {
	case xml.StartElement:
		r.start(token, line, span)
	case xml.EndElement:
		if last < 0 {
			r.fail(line, "malformed XML: </%.80s> closes nothing", token.Name.Local)
		}
		e := r.open[last]
		if e.Name != token.Name.Local {
			r.fail(line, "malformed XML: <%.80s> of line %d is not closed before </%.80s>", e.Name, e.Line, token.Name.Local)
		}
		e.Whole = e.Tag.Join(span)
		e.Text, r.open = string(bytes.TrimSpace(r.texts[last])), r.open[:last]
	case xml.CharData:
		if last >= 0 {
			r.texts[last] = append(r.texts[last], token...)
		} else if rest := bytes.TrimLeft(token, " \t\r\n\x1a"); len(rest) > 0 {
			r.fail(line+bytes.Count(token[:len(token)-len(rest)], []byte("\n")), "malformed XML: text outside the root element")
		}
	case xml.Directive:
		if bytes.HasPrefix(token, []byte("ENTITY")) || bytes.Contains(token, []byte("<!ENTITY")) {
			r.fail(line, "entity declarations are not supported; write their text in place")
		}
		if bytes.Contains(token, []byte("<!ATTLIST")) {
			r.fail(line, "attribute declarations in a DOCTYPE are not supported; write their defaults in place")
		}
	}
	return true
}

func (r *reader) stop(err error) {
	line, _ := r.decoder.InputPos()
	message := strings.TrimPrefix(err.Error(), "xml: ")
	if fault, ok := errors.AsType[*xml.SyntaxError](err); ok {
		message = fault.Msg
	}
	switch cut := strings.Contains(message, "EOF"); {
	case cut && len(r.open) > 0:
		e := r.open[len(r.open)-1]
		r.fail(line, "malformed XML: unexpected end of the file inside <%.80s> of line %d; is it cut short?", e.Name, e.Line)
	case errors.Is(err, io.EOF) && r.root != nil:
	case cut:
		r.fail(line, "malformed XML: unexpected end of the file; expected <%s>", r.format.Root)
	default:
		r.fail(line, "malformed XML: %.200s%s", source.Printable(message), hint(message))
	}
}

func hint(message string) string {
	switch {
	case strings.Contains(message, "unescaped <"):
		return "; write &lt; for <"
	case strings.Contains(message, "character entity"):
		return "; write &amp; for &"
	case strings.Contains(message, "unknown encoding"):
		return "; save the file as UTF-8"
	case strings.Contains(message, "UTF-8"):
		return "; save the file as UTF-8, or declare its encoding"
	default:
		return ""
	}
}

func (r *reader) start(tag xml.StartElement, line int, span source.Span) {
	depth := len(r.open)
	if depth >= source.MaxDepth {
		r.fail(line, "nested deeper than the limit of 10,000")
	}
	r.parts += 1 + len(tag.Attr)
	if r.parts > source.MaxParts {
		r.fail(line, "more than the limit of 2,000,000 elements and attributes")
	}
	e := &Element{Name: tag.Name.Local, Line: line, Tag: span}
	r.attributes(e, tag.Attr)
	switch {
	case depth > 0:
		parent := r.open[depth-1]
		parent.Children = append(parent.Children, e)
	case r.root != nil:
		r.fail(line, "malformed XML: a second root element, <%.80s>; a file holds one %s", e.Name, r.format.Holds)
	case e.Name != r.format.Root:
		r.fail(line, "not %s: the root element is <%.80s>%s, where <%s> is expected", r.format.Name, e.Name, otherFormat(e.Name), r.format.Root)
	default:
		r.root = e
	}
	if depth == len(r.texts) {
		r.texts = append(r.texts, nil)
	}
	r.open, r.texts[depth] = append(r.open, e), r.texts[depth][:0]
}

func otherFormat(root string) string {
	switch root {
	case "definitions":
		return " (BPMN)"
	case "log", "WorkflowLog":
		return " (an event log)"
	case "html":
		return " (a web page)"
	default:
		return ""
	}
}

func (r *reader) attributes(e *Element, given []xml.Attr) {
	const most = 1000 // keeps the search for a repeat cheap
	if len(given) > most {
		r.fail(e.Line, "<%.80s> has more than the limit of 1,000 attributes", e.Name)
	}
	e.Attrs = make([]Attribute, 0, len(given))
	for i, a := range given {
		if a.Name.Space == "xmlns" || a.Name.Space == "xml" || a.Name.Space == "xsi" || a.Name.Local == "xmlns" {
			continue
		}
		name, line := a.Name.Local, r.lineOf(a.Name.Local, e)
		for j, other := range given {
			if j == i || other.Name.Local != a.Name.Local {
				continue
			}
			if other.Name.Space == a.Name.Space {
				r.fail(line, "malformed XML: <%.80s> has the attribute %.80s twice", e.Name, a.Name.Local)
			}
			if a.Name.Space != "" {
				name = a.Name.Space + ":" + a.Name.Local
			}
		}
		e.Attrs = append(e.Attrs, Attribute{Name: name, Value: a.Value, Line: line})
	}
}

// lineOf finds the line of a guard in a start tag that spans several. Other attributes count as on its first.
func (r *reader) lineOf(name string, e *Element) int {
	if name != "guard" {
		return e.Line
	}
	before, _, found := bytes.Cut(r.data[e.Tag.From:e.Tag.To], []byte("guard="))
	if !found {
		return e.Line
	}
	return e.Line + bytes.Count(before, []byte("\n"))
}
