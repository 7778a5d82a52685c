package worker

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// machineMemory returns the bytes that the machine has, or fewer if a control group says so.
func machineMemory() int64 {
	least := uint64(math.MaxInt64)
	for _, limit := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if n, err := limit(); err == nil && n > 0 {
			least = min(least, n)
		}
	}
	return int64(least)
}

// Bytes is an amount of memory, as the value of a flag. Its units are powers of 1,024.
type Bytes int64

const units = "KMGT"

// Set reads "512MB", "2G" or "1.5GiB".
func (b *Bytes) Set(text string) error {
	number := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "B"), "I")
	scale := 1.0
	if at := strings.IndexAny(number, units); at >= 0 && at == len(number)-1 {
		number, scale = number[:at], math.Pow(1024, float64(strings.IndexByte(units, number[at])+1))
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	n *= scale
	if err != nil || n != 0 && (!(n >= 1<<20) || n > 1<<60) {
		return errors.New("give a size of at least 1MB with its unit, as in 512MB or 2GB")
	}
	*b = Bytes(n)
	return nil
}

func (b Bytes) String() string {
	switch {
	case b == 0:
		return "0"
	case b < 1<<30:
		return strconv.FormatInt(int64(b>>20), 10) + " MB"
	}
	return strings.TrimSuffix(strconv.FormatFloat(float64(b)/(1<<30), 'f', 1, 64), ".0") + " GB"
}

// Type names the value in help.
func (*Bytes) Type() string { return "size" }
