// Package heap sets the garbage collector for the commands that read a log.
package heap

import (
	"runtime"
	"runtime/debug"
	"sync"
	"time"
)

// brief is how long the heap may grow with hardly a collection. Most logs are done by then.
const brief = 200 * time.Millisecond

// Lean is for a log's open cases. They are most of the heap and they stay, so Go's usual headroom would double the memory.
func Lean() (undo func()) {
	before := debug.SetGCPercent(400)
	done := make(chan struct{})
	var later sync.WaitGroup
	later.Go(func() {
		select {
		case <-done:
			return
		case <-time.After(brief):
		}
		// A share of a small heap would be a collection every megabyte. Never touched, this takes no memory.
		ballast := make([]byte, 32<<20)
		debug.SetGCPercent(40)
		<-done
		runtime.KeepAlive(ballast)
	})
	return func() {
		close(done)
		later.Wait()
		debug.SetGCPercent(before)
	}
}
