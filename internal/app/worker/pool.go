package worker

import (
	"context"
	"sync"
)

// Pool is a bounded set of workers, started as they are needed. It is safe for concurrent use.
type Pool struct {
	memory func() int64 // of one worker; asking the machine takes time
	turns  chan struct{}

	mu     sync.Mutex
	idle   []*process
	closed bool
}

// NewPool returns a pool of up to size workers, each of which may use memory bytes.
// With memory 0 they share most of what the machine, or the container, has.
func NewPool(size int, memory int64) *Pool {
	size = max(size, 1)
	share := sync.OnceValue(func() int64 {
		if memory > 0 {
			return memory
		}
		return machineMemory() / 4 * 3 / int64(size)
	})
	return &Pool{memory: share, turns: make(chan struct{}, size)}
}

// Close ends the idle workers. A busy one ends with its job.
func (p *Pool) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, w := range p.idle {
		w.end()
	}
	p.idle, p.closed = nil, true
}

func (p *Pool) run(ctx context.Context, o order, input []byte, call Call) ([]byte, error) {
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	w, err := p.take()
	if err != nil {
		return nil, err
	}
	defer p.giveBack(w)
	o.Memory = p.memory()
	return w.supervise(ctx, o, input, call)
}

func (p *Pool) take() (*process, error) {
	p.mu.Lock()
	for len(p.idle) > 0 {
		w := p.idle[len(p.idle)-1]
		p.idle = p.idle[:len(p.idle)-1]
		select {
		case <-w.frames: // closed: it died while idle, which is no fault of the next job
			w.end()
		default:
			p.mu.Unlock()
			return w, nil
		}
	}
	p.mu.Unlock()
	return start()
}

func (p *Pool) giveBack(w *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// What a large job leaves in the heap must not count against the next.
	if w.ended || p.closed || w.resident > min(p.memory()/2, 256<<20) {
		w.end()
	} else {
		p.idle = append(p.idle, w)
	}
}
