// Package source reads users' files and says where in them something is wrong.
package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"
)

// Limits on input. Past one, a reader refuses by name.
const (
	MaxBytes  = 64 << 20 // of a model or formula
	MaxDepth  = 10_000   // of nesting
	MaxDigits = 1_000    // of a number, its exponent included
	// MaxParts bounds the elements or values of a file, so that its tree stays within a few hundred megabytes.
	MaxParts = 2_000_000
)

// Text is a whole file, or a piece of one such as a guard, with where it came from.
type Text struct {
	File    string // empty for text from the command line
	Line    int    // of Body's first byte in File; 0 if there is no file
	Subject string // what Body belongs to, as in `transition "Approve"`
	Label   string // what Body is, as in "guard"
	Body    string
}

// Span is a range of bytes in a Text's Body.
type Span struct{ From, To int }

// Join returns the span from the start of s to the end of t.
func (s Span) Join(t Span) Span { return Span{s.From, t.To} }

// DisplayName is the name under which a path appears in messages.
func DisplayName(path string) string {
	if path == "-" {
		return "<stdin>"
	}
	return path
}

// ReadBytes reads a file, or stdin for "-", and refuses one over MaxBytes.
func ReadBytes(path string, stdin io.Reader) ([]byte, error) {
	in := stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, Unreadable(path, err)
		}
		defer file.Close()
		in = file
	}
	return ReadAll(DisplayName(path), in)
}

// ReadAll reads in to its end, and refuses more than MaxBytes.
func ReadAll(name string, in io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(in, MaxBytes+1))
	if err != nil {
		return nil, Unreadable(name, err)
	}
	return data, CheckSize(name, len(data))
}

// CheckSize refuses a model or formula over MaxBytes.
func CheckSize(name string, size int) error {
	if size > MaxBytes {
		return Errorf(name, 0, "larger than the limit of %d MB", MaxBytes>>20)
	}
	return nil
}

// Unreadable is the input error for a file that the system won't open or read.
func Unreadable(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return Errorf(DisplayName(path), 0, "cannot read it: %v", err)
}

// Decode makes a Text of a whole file.
func Decode(name string, data []byte) (*Text, error) {
	if err := CheckSize(name, len(data)); err != nil {
		return nil, err
	}
	body, err := io.ReadAll(Unicode(bytes.NewReader(data)))
	if err != nil {
		return nil, Unreadable(name, err)
	}
	MendLineEnds(body)
	line := 0
	for text := range bytes.Lines(body) {
		line++
		if !utf8.Valid(text) {
			return nil, Errorf(name, line, "this is not UTF-8 text; save the file as UTF-8")
		}
	}
	return &Text{File: name, Line: 1, Body: string(body)}, nil
}

// Read is ReadBytes, then Decode.
func Read(path string, stdin io.Reader) (*Text, error) {
	data, err := ReadBytes(path, stdin)
	if err != nil {
		return nil, err
	}
	return Decode(DisplayName(path), data)
}
