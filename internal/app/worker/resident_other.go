//go:build !linux

package worker

import (
	"os/exec"
	"strconv"
	"strings"
	"time"
)

const measureInterval = 250 * time.Millisecond

// residentMemory returns the bytes that the processes in a leader's group hold.
func residentMemory(leader int) int64 {
	sizes, _ := exec.Command("ps", "-o", "rss=", "-g", strconv.Itoa(leader)).Output()
	var total int64
	for size := range strings.FieldsSeq(string(sizes)) {
		kilobytes, _ := strconv.ParseInt(size, 10, 64)
		total += kilobytes << 10
	}
	return total
}
