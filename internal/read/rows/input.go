package rows

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"unicode/utf8"

	"github.com/ada/ada/internal/source"
)

const chunk = 64 << 10

// input reads until its context is done, even from a pipe that has gone quiet.
type input struct {
	ctx     context.Context
	from    io.Reader
	idle    func() error
	live    bool   // a read may wait for a writer
	own     []byte // what a live read fills, since it may outlast the call
	stopped error  // why reading was given up, if that is no fault of the input
}

func newInput(ctx context.Context, from io.Reader, options Options) *input {
	return &input{ctx: ctx, from: from, idle: options.Idle, live: !options.Whole && !IsWhole(from)}
}

// IsWhole reports whether all of in is there already, so that no read will wait.
func IsWhole(in io.Reader) bool {
	if file, ok := in.(*os.File); ok {
		info, err := file.Stat()
		return err == nil && info.Mode().IsRegular()
	}
	_, ok := in.(io.Seeker)
	return ok
}

func (in *input) Read(p []byte) (int, error) {
	if in.stopped == nil {
		in.stopped = in.ctx.Err()
	}
	if in.stopped == nil && in.live && in.idle != nil {
		in.stopped = in.idle()
	}
	if in.stopped != nil {
		return 0, in.stopped
	}
	if !in.live || in.ctx.Done() == nil {
		return in.from.Read(p)
	}
	if in.own == nil {
		in.own = make([]byte, chunk)
	}
	var n int
	done := make(chan error, 1)
	go func(into []byte) {
		var err error
		n, err = in.from.Read(into)
		done <- err
	}(in.own[:min(len(p), chunk)])
	select {
	case err := <-done:
		return copy(p, in.own[:n]), err
	case <-in.ctx.Done():
		in.stopped = in.ctx.Err()
		return 0, in.stopped
	}
}

// lines splits text at LF, CRLF or CR, and hands a line over as soon as its end has come.
type lines struct {
	reader  *Reader
	scanner *bufio.Scanner
	number  int
	afterCR bool
}

func newLines(r *Reader, in io.Reader) *lines {
	l := &lines{reader: r, scanner: bufio.NewScanner(in)}
	l.scanner.Buffer(make([]byte, chunk), MaxRow+2)
	l.scanner.Split(l.split)
	return l
}

func (l *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if l.afterCR && len(data) > 0 && data[0] == '\n' {
		advance, data = 1, data[1:]
	}
	// Looking through a window keeps a file with only one of the two ends from being searched whole for the other.
	for from := 0; from < len(data); from += 512 {
		window := data[from:min(from+512, len(data))]
		end := bytes.IndexByte(window, '\n')
		if end >= 0 {
			window = window[:end]
		}
		if cr := bytes.IndexByte(window, '\r'); cr >= 0 {
			end = cr
		}
		if end >= 0 {
			l.afterCR = data[from+end] == '\r'
			return advance + from + end + 1, data[:from+end], nil
		}
	}
	// After a failed read the scanner also says atEOF, and what is left is then only a part of a row.
	if atEOF && len(data) > 0 && l.scanner.Err() == nil {
		return advance + len(data), data, nil
	}
	return 0, nil, nil
}

func (l *lines) next() (line string, more bool, err error) {
	if !l.scanner.Scan() {
		switch err := l.scanner.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			return "", false, l.reader.tooLong(l.number + 1)
		case err != nil:
			return "", false, l.reader.unreadable(err)
		}
		return "", false, nil
	}
	l.number++
	text := l.scanner.Bytes()
	if len(text) > MaxRow {
		return "", false, l.reader.tooLong(l.number)
	}
	if !utf8.Valid(text) || l.number == 1 && bytes.IndexByte(text, 0) >= 0 {
		return "", false, l.reader.notUTF8(l.number)
	}
	return string(text), true, nil
}

func (r *Reader) notUTF8(line int) error {
	return source.Errorf(r.Name, line, "this is not UTF-8 text; save the file as UTF-8")
}
