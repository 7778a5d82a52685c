package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/source"
)

// maxBody leaves room for the escapes in a model of the largest size.
const maxBody = source.MaxBytes / 2 * 3

// queued makes a handler of work that needs a worker. A request takes its place before its body is read,
// so that the queue bounds the server's memory too.
func queued[Request any](s *Server, work func(context.Context, Request) ([]byte, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case s.places <- struct{}{}:
			defer func() { <-s.places }()
		default:
			w.Header().Set("Retry-After", "1")
			refuse(w, http.StatusTooManyRequests, "the server is busy with %s; try again in a moment", report.Count(cap(s.places), "request"))
			return
		}
		var request Request
		var answer []byte
		err := decode(w, r, &request)
		if err == nil {
			answer, err = work(r.Context(), request)
		}
		fault, isBadInput := errors.AsType[*source.Error](err)
		switch _, isTooLarge := errors.AsType[*http.MaxBytesError](err); {
		case err == nil:
			reply(w, http.StatusOK, answer)
		case isBadInput:
			replyFault(w, http.StatusBadRequest, fault)
		case isTooLarge:
			refuse(w, http.StatusRequestEntityTooLarge, "the request is larger than the limit of %d MB", maxBody>>20)
		default:
			if r.Context().Err() == nil {
				fmt.Fprint(s.config.Log, report.Error(fmt.Errorf("%s: %w", r.URL.Path, err)))
			}
			refuse(w, http.StatusInternalServerError, "%v", err)
		}
	}
}

// decode reads the body to its end, from when on net/http notices a client that leaves.
func decode(w http.ResponseWriter, r *http.Request, request any) error {
	if r.ContentLength > maxBody {
		return &http.MaxBytesError{Limit: maxBody}
	}
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(sendTime))
	body, err := io.ReadAll(source.Unicode(http.MaxBytesReader(w, r.Body, maxBody)))
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return err
	} else if err != nil {
		return badRequest("cannot read it: %v", err)
	}
	_ = control.SetReadDeadline(time.Time{})
	if !utf8.Valid(body) {
		return badRequest("it is not UTF-8 text")
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(request); err == nil && len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0 {
		return badRequest("there is more after its JSON object")
	}
	return explain(err, body)
}

const requestShape = `send JSON, as in {"model": "<the file's text>"}`

func explain(err error, body []byte) error {
	if err == nil {
		return nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		wanted := map[reflect.Kind]string{reflect.String: "a string", reflect.Slice: "a list", reflect.Struct: "an object"}[wrong.Type.Kind()]
		return badRequest("%q must be %s", wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:], wanted)
	} else if ok {
		return badRequest("it must be an object; %s", requestShape)
	}
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		text := source.Text{File: "request", Line: 1, Body: string(body)}
		return text.Errorf(source.Span{From: int(fault.Offset) - 1, To: int(fault.Offset)}, "%v; %s", err, requestShape)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return badRequest("it is empty or cut short; %s", requestShape)
	}
	return badRequest("%.200s; /api/v1/openapi.json lists the fields", strings.TrimPrefix(err.Error(), "json: "))
}

func badRequest(format string, args ...any) error {
	return source.Errorf("request", 0, format, args...)
}

func jsonLine(value any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return line.Bytes(), err
}
