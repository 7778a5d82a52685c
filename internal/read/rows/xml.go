package rows

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"io"

	"github.com/ada/ada/internal/source"
)

// tags splits XML into its tags, which is all that XES has. encoding/xml reads a tenth as fast,
// so it gets only the tags that hold a reference such as &amp;.
type tags struct {
	reader  *Reader
	scanner *bufio.Scanner
	line    int // on which the current tag starts
	next    int // the line on which it ends
	offset  int // of its end
	text    int // bytes since the last tag
	afterCR bool

	raw, name        []byte // name has no namespace prefix
	opens, closes    bool   // both for <a/>
	attributesOffset int
}

func newTags(r *Reader, in io.Reader) *tags {
	t := &tags{reader: r, scanner: bufio.NewScanner(in), next: 1}
	t.scanner.Buffer(make([]byte, chunk), MaxRow)
	t.scanner.Split(t.split)
	return t
}

var errCutShort = errors.New("cut short")

// markupLength returns the length of the tag, comment or the like with which data starts, or 0 if it isn't all there.
func markupLength(data []byte) int {
	if len(data) > 1 && (data[1] == '!' || data[1] == '?') {
		for _, marks := range [...][2]string{{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}} {
			if rest, ok := bytes.CutPrefix(data, []byte(marks[0])); ok {
				if end := bytes.Index(rest, []byte(marks[1])); end >= 0 {
					return len(marks[0]) + end + len(marks[1])
				}
				return 0
			}
		}
	}
	for at := 1; at < len(data); at++ {
		switch c := data[at]; c {
		case '>':
			return at + 1
		case '"', '\'':
			end := bytes.IndexByte(data[at+1:], c)
			if end < 0 {
				return 0
			}
			at += end + 1
		}
	}
	return 0
}

func (t *tags) split(data []byte, atEOF bool) (advance int, tag []byte, err error) {
	for ; advance < len(data) && data[advance] != '<'; advance++ {
		c := data[advance]
		if c == '\r' || c == '\n' && !t.afterCR {
			t.next++
		}
		t.afterCR = c == '\r'
	}
	t.line = t.next
	length := markupLength(data[advance:])
	t.offset += advance + length
	t.text += advance
	if t.text > MaxRow {
		return 0, nil, bufio.ErrTooLong
	}
	if length == 0 {
		if atEOF && advance < len(data) {
			err = errCutShort
		}
		return advance, nil, err
	}
	tag, t.text, t.afterCR = data[advance:advance+length], 0, false
	t.next += bytes.Count(tag, []byte{'\n'})
	if bytes.IndexByte(tag, '\r') >= 0 {
		t.next += bytes.Count(tag, []byte{'\r'}) - bytes.Count(tag, []byte("\r\n"))
	}
	return advance + length, tag, nil
}

func (t *tags) errorf(format string, args ...any) error {
	return source.Errorf(t.reader.Name, t.line, format, args...)
}

// scan moves to the next tag of an element.
func (t *tags) scan() (bool, error) {
	for t.scanner.Scan() {
		raw := t.scanner.Bytes()
		if raw[1] == '!' || raw[1] == '?' {
			if bytes.HasPrefix(raw, []byte("<!DOCTYPE")) && bytes.Contains(raw, []byte("[")) {
				return false, t.errorf("entity declarations are not supported")
			}
			continue
		}
		from := 1
		t.opens = raw[1] != '/'
		if !t.opens {
			from++
		}
		to := from
		for ; raw[to] > ' ' && raw[to] != '/' && raw[to] != '>'; to++ {
			if raw[to] == ':' {
				from = to + 1
			}
		}
		t.raw, t.name, t.attributesOffset, t.closes = raw, raw[from:to], to, !t.opens || raw[len(raw)-2] == '/'
		return true, nil
	}
	switch err := t.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return false, t.reader.tooLong(t.line)
	case errors.Is(err, errCutShort):
		return false, t.errorf("the file is cut short: it ends inside a tag")
	case err != nil:
		return false, t.reader.unreadable(err)
	}
	return false, nil
}

// keyAndValue returns the two attributes of the current tag as they are written. One that it lacks is nil.
func (t *tags) keyAndValue() (key, value []byte, err error) {
	rest := t.raw[t.attributesOffset:]
	for {
		at := 0
		for at < len(rest) && rest[at] != '=' {
			at++
		}
		if at == len(rest) {
			return key, value, nil
		}
		name := bytes.TrimSpace(rest[:at])
		for at++; rest[at] <= ' '; {
			at++
		}
		quote := rest[at]
		length := bytes.IndexByte(rest[at+1:], quote)
		if quote != '"' && quote != '\'' || length < 0 {
			return nil, nil, t.errorf("malformed XML: the attribute %.40q needs quotes around its value", name)
		}
		text := rest[at+1 : at+1+length]
		rest = rest[at+length+2:]
		switch isKey, isValue := string(name) == "key", string(name) == "value"; {
		case isKey && key != nil, isValue && value != nil:
			return nil, nil, t.errorf("malformed XML: <%.40s> has the attribute %s twice", t.name, name)
		case isKey:
			key = text
		case isValue:
			value = text
		}
	}
}

// unescape returns the meaning of what is written for one of the current tag's attributes.
func (t *tags) unescape(wanted string, written []byte) ([]byte, error) {
	if bytes.IndexByte(written, '&') < 0 {
		return written, nil
	}
	token, err := xml.NewDecoder(bytes.NewReader(t.raw)).RawToken()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, t.errorf("malformed XML: %s", syntax.Msg)
	}
	element, _ := token.(xml.StartElement)
	for _, attribute := range element.Attr {
		if attribute.Name.Local == wanted {
			return []byte(attribute.Value), nil
		}
	}
	return nil, t.errorf("malformed XML in <%.40s>", t.name)
}
