package worker

import (
	"os"
	"runtime/debug"
	"time"
)

// smallHeap is the memory up to which garbage may pile up.
const smallHeap = 200 << 20

// collectSeldom lets the heap grow fivefold between collections while this process is small, and until stop is called.
// Diagrams are nearly all live and full of pointers, so each collection costs much and frees little.
func collectSeldom(limit func() int64) (stop func()) {
	usual, done, ended := debug.SetGCPercent(400), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		defer debug.SetGCPercent(usual)
		measure := time.NewTicker(measureInterval)
		defer measure.Stop()
		for {
			select {
			case <-done:
				return
			case <-measure.C:
			}
			if residentMemory(os.Getpid()) > min(smallHeap, limit()/4) {
				debug.SetMemoryLimit(limit() / 10 * 9) // garbage must not count against the work
				return
			}
		}
	}()
	return func() {
		close(done)
		<-ended
	}
}

// CollectSeldom trades some memory for time, in a job that builds diagrams.
func (s *Session) CollectSeldom() {
	if s.memory > 0 { // RunHere does it by itself
		s.Cleanup(collectSeldom(func() int64 { return s.memory }))
	}
}
