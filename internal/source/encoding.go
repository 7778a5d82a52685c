package source

import (
	"bufio"
	"bytes"
	"io"
	"regexp"
	"sync"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\ufeff"

var xmlDeclaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.-]+)`)
})

// encodingOf returns the encoding that a text names at its start, by a byte order mark or an XML declaration.
// Any other is UTF-8. That is left as it is, so that a reader can point to the line of a bad byte.
func encodingOf(start []byte) encoding.Encoding {
	label := "utf-8"
	if bytes.Contains(start, []byte("<?xml")) {
		// A declaration that reads as ASCII is not in UTF-16, whatever it says.
		if match := xmlDeclaration().FindSubmatch(start); match != nil && !bytes.HasPrefix(bytes.ToLower(match[1]), []byte("utf")) {
			label = string(match[1])
		}
	}
	found, name, certain := charset.DetermineEncoding(start, "text/xml; charset="+label)
	if name == "utf-8" || !certain {
		return encoding.Nop
	}
	return found
}

// KnownEncoding reports whether Unicode understands the name in an XML declaration.
func KnownEncoding(label string) bool {
	found, _ := charset.Lookup(label)
	return found != nil
}

const longestStart = 1024

// Unicode returns a text in UTF-8, without its byte order mark. On a pipe it waits for three bytes or the first tag.
func Unicode(r io.Reader) io.Reader {
	in := bufio.NewReaderSize(r, longestStart)
	start, err := in.Peek(len(byteOrderMark))
	for err == nil && inFirstTag(start) {
		start, err = in.Peek(len(start) + 1)
	}
	return transform.NewReader(in, unicode.BOMOverride(encodingOf(start).NewDecoder()))
}

func inFirstTag(start []byte) bool {
	start = bytes.TrimSpace(start)
	return len(start) == 0 || start[0] == '<' && bytes.IndexByte(start, '>') < 0
}

// EncodeLike undoes Unicode: it returns text in the encoding of a file, with a byte order mark if that has one.
// A character that the encoding lacks becomes an XML reference.
func EncodeLike(file, text []byte) ([]byte, error) {
	start := file[:min(len(file), longestStart)]
	found := encodingOf(start)
	decoded, err := found.NewDecoder().Bytes(start)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(decoded, []byte(byteOrderMark)) {
		text = append([]byte(byteOrderMark), text...)
	}
	return found.NewEncoder().Bytes(text)
}

// MendLineEnds turns each CR that ends a line by itself into LF, in place, so that offsets stay and lines can be counted.
func MendLineEnds(text []byte) {
	for {
		at := bytes.IndexByte(text, '\r')
		if at < 0 {
			return
		}
		if at+1 == len(text) || text[at+1] != '\n' {
			text[at] = '\n'
		}
		text = text[at+1:]
	}
}
