package hyper

import (
	"context"
	"errors"
	"time"

	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// The limits of a brief check. What it spends is lost if it fails.
const (
	briefTime  = 100 * time.Millisecond // as the explicit engine counts its work
	briefBytes = 2 << 20
)

// errNotBrief ends a brief check at the first turn of another engine than the explicit one, or past briefTime.
var errNotBrief = errors.New("the check needs another engine")

// CheckBriefly is Check, if the explicit engine gets there at once and on its own. Otherwise it returns nil twice.
// It neither loads Z3 nor starts Spot, so it needs no process of its own. Most checks of small machines end here.
func (r *Request) CheckBriefly(ctx context.Context) (*Result, error) {
	size := len(r.Formula.Body)
	for _, file := range r.Systems {
		size += len(file.Data)
		if size > briefBytes || isProcess(file.Data) {
			return nil, nil
		}
	}
	brief := *r
	brief.brief = true
	result, err := brief.Check(ctx)
	if _, badInput := errors.AsType[*source.Error](err); badInput {
		return nil, err
	} else if err != nil || result.Verdict == verdict.Unknown {
		return nil, nil
	}
	return result, nil
}
