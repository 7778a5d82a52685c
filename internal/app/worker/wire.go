package worker

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/ada/ada/internal/source"
)

// A frame is a tag, a length and that many bytes. Frames travel on two pipes of their own,
// so that nothing a library prints can pass for one.
type frame struct {
	tag  tag
	body []byte
}

type tag byte

const (
	// From the parent.
	tagOrder tag = iota // an order; the next two follow
	tagInput
	tagData
	tagStdin // empty at the end of input

	// From the worker. The last two end a job.
	tagWantStdin
	tagStdout
	tagStderr
	tagProgress
	tagProvisional
	tagStopClock
	tagOutput
	tagFailure
)

type order struct {
	Kind    string
	Timeout time.Duration
	Spent   time.Duration
	Memory  int64
}

type progress struct {
	Phase  string
	States int
}

type failure struct {
	Input   *source.Error
	Message string
}

func failureOf(err error) failure {
	input, _ := errors.AsType[*source.Error](err)
	return failure{input, err.Error()}
}

func (f failure) err() error {
	if f.Input != nil {
		return f.Input
	}
	return errors.New(f.Message)
}

// sender writes frames for any number of goroutines. It ignores errors:
// a broken pipe means that the other side has ended, which the reader of its frames sees too.
type sender struct {
	mu sync.Mutex
	w  *bufio.Writer
}

func newSender(w io.Writer) *sender { return &sender{w: bufio.NewWriter(w)} }

func (s *sender) send(frames ...frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range frames {
		_, _ = s.w.Write(binary.AppendUvarint([]byte{byte(f.tag)}, uint64(len(f.body))))
		_, _ = s.w.Write(f.body)
	}
	_ = s.w.Flush()
}

// frameOf is for this file's own types, which always marshal.
func frameOf[T order | progress | failure](t tag, message T) frame {
	body, _ := json.Marshal(message)
	return frame{t, body}
}

// receive hands over each frame of r, until r ends.
func receive(r io.Reader, deliver func(frame)) {
	in := bufio.NewReader(r)
	for {
		t, err := in.ReadByte()
		if err != nil {
			return
		}
		size, err := binary.ReadUvarint(in)
		if err != nil {
			return
		}
		f := frame{tag(t), make([]byte, size)}
		if _, err := io.ReadFull(in, f.body); err != nil {
			return
		}
		deliver(f)
	}
}
