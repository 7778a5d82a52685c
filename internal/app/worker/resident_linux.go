package worker

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

const measureInterval = 25 * time.Millisecond

// residentMemory returns the bytes that a process and its descendants hold. One that has ended holds none.
func residentMemory(pid int) int64 {
	var size, pages int64
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(statm), &size, &pages)
	total := pages * int64(os.Getpagesize())
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, thread := range threads {
		children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%s/children", pid, thread.Name()))
		for child := range strings.FieldsSeq(string(children)) {
			if id, err := strconv.Atoi(child); err == nil {
				total += residentMemory(id)
			}
		}
	}
	return total
}
