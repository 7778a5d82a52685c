package read

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/ada/ada/internal/source"
)

// element is an XML element by its local name.
type element struct {
	name     string
	line     int // on which its start tag opens
	attrs    []attribute
	text     string // trimmed, and without that of its children
	children []*element
}

type attribute struct {
	name, value string
	line        int
}

func (e *element) attribute(name string) (attribute, bool) {
	for _, a := range e.attrs {
		if a.name == name {
			return a, true
		}
	}
	return attribute{line: e.line}, false
}

func (e *element) attr(name string) string {
	a, _ := e.attribute(name)
	return a.value
}

// find returns the first of e and its descendants that matches, or nil.
func (e *element) find(matches func(*element) bool) *element {
	if matches(e) {
		return e
	}
	for _, child := range e.children {
		if found := child.find(matches); found != nil {
			return found
		}
	}
	return nil
}

// xmlReader builds the tree from encoding/xml's tokens, since no tree library keeps lines.
type xmlReader struct {
	*builder
	decoder *xml.Decoder
	data    []byte
	lines   [][]byte // of data; split when a start tag first spans several
	open    []*element
	texts   [][]byte // of open
	root    *element
	parts   int
}

func (b *builder) parseXML(data []byte) *element {
	unmarked, err := io.ReadAll(source.Unicode(bytes.NewReader(data)))
	if err != nil {
		b.fail(0, "cannot read it: %v", err)
	}
	r := xmlReader{builder: b, data: unmarked, decoder: xml.NewDecoder(bytes.NewReader(unmarked))}
	r.decoder.CharsetReader = func(label string, in io.Reader) (io.Reader, error) {
		// A byte order mark outranks the declaration, and a declaration that reads as ASCII is not in UTF-16.
		if !bytes.Equal(data, unmarked) || strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return in, nil
		}
		encoding, err := htmlindex.Get(label)
		if err != nil {
			return nil, errors.New("unknown encoding")
		}
		return bufio.NewReader(encoding.NewDecoder().Reader(in)), nil
	}
	for r.step() {
	}
	return r.root
}

func (r *xmlReader) step() (more bool) {
	line, _ := r.decoder.InputPos()
	token, err := r.decoder.RawToken()
	if err != nil {
		r.stop(err)
		return false
	}
	last := len(r.open) - 1
	switch token := token.(type) {
	case xml.StartElement:
		r.start(token, line)
	case xml.EndElement:
		if last < 0 {
			r.fail(line, "malformed XML: </%.80s> closes nothing", token.Name.Local)
		}
		e := r.open[last]
		if e.name != token.Name.Local {
			r.fail(line, "malformed XML: <%.80s> of line %d is not closed before </%.80s>", e.name, e.line, token.Name.Local)
		}
		e.text, r.open = string(bytes.TrimSpace(r.texts[last])), r.open[:last]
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

func (r *xmlReader) stop(err error) {
	line, _ := r.decoder.InputPos()
	message := strings.TrimPrefix(err.Error(), "xml: ")
	if fault, ok := errors.AsType[*xml.SyntaxError](err); ok {
		message = fault.Msg
	}
	switch cut := strings.Contains(message, "EOF"); {
	case cut && len(r.open) > 0:
		e := r.open[len(r.open)-1]
		r.fail(line, "malformed XML: unexpected end of the file inside <%.80s> of line %d; is it cut short?", e.name, e.line)
	case errors.Is(err, io.EOF) && r.root != nil:
	case cut:
		r.fail(line, "malformed XML: unexpected end of the file; expected <pnml>")
	default:
		r.fail(line, "malformed XML: %.200s%s", source.Printable(message), xmlHint(message))
	}
}

func xmlHint(message string) string {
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

func (r *xmlReader) start(tag xml.StartElement, line int) {
	depth := len(r.open)
	if depth >= source.MaxDepth {
		r.fail(line, "nested deeper than the limit of 10,000")
	}
	if r.parts += 1 + len(tag.Attr); r.parts > maxParts {
		r.fail(line, "more than the limit of 2,000,000 elements and attributes")
	}
	e := &element{name: tag.Name.Local, line: line}
	r.attributes(e, tag.Attr)
	switch {
	case depth > 0:
		parent := r.open[depth-1]
		parent.children = append(parent.children, e)
	case r.root != nil:
		r.fail(line, "malformed XML: a second root element, <%.80s>; a file holds one net", e.name)
	case e.name != "pnml":
		r.fail(line, "not PNML: the root element is <%.80s>%s, where <pnml> is expected", e.name, otherFormat(e.name))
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

func (r *xmlReader) attributes(e *element, given []xml.Attr) {
	const most = 1000 // keeps the search for a repeat cheap
	if len(given) > most {
		r.fail(e.line, "<%.80s> has more than the limit of 1,000 attributes", e.name)
	}
	e.attrs = make([]attribute, 0, len(given))
	for _, a := range given {
		if a.Name.Space == "xmlns" || a.Name.Space == "xml" || a.Name.Space == "xsi" || a.Name.Local == "xmlns" {
			continue
		}
		line := r.lineOf(a.Name.Local, e.line)
		if _, twice := e.attribute(a.Name.Local); twice {
			r.fail(line, "malformed XML: <%.80s> has the attribute %.80s twice", e.name, a.Name.Local)
		}
		e.attrs = append(e.attrs, attribute{name: a.Name.Local, value: a.Value, line: line})
	}
}

// lineOf finds the line of a guard in a start tag that opened on line first and has just ended.
func (r *xmlReader) lineOf(name string, first int) int {
	last, _ := r.decoder.InputPos()
	if name != "guard" || last == first {
		return first
	}
	if r.lines == nil {
		r.lines = slices.Collect(bytes.Lines(r.data))
	}
	for line := min(last, len(r.lines)); line > first; line-- {
		if bytes.Contains(r.lines[line-1], []byte("guard=")) {
			return line
		}
	}
	return first
}
