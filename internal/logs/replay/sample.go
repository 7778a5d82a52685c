package replay

import (
	"bytes"
	"context"

	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/verdict"
)

// Sample is a log in memory, to be set against several models.
type Sample struct {
	Name    string
	Data    []byte `json:"-"`
	Columns Columns
	Decimal byte
}

// Fit counts the cases that fit m. It computes no map.
func (s *Sample) Fit(ctx context.Context, m *model.Model) (fit result.Fit, err error) {
	if err := s.Columns.Check(m); err != nil {
		return fit, err
	}
	prepared := newReplay(ctx, m, nil, Options{Columns: s.Columns, CaseTimeout: DefaultCaseTimeout})
	prepared.question.Map = nil
	reader := rows.New(ctx, s.Name, bytes.NewReader(s.Data), rows.Options{Decimal: s.Decimal, Whole: true})
	_, err = prepared.Run(ctx, reader, nil, func(found *finding.Case) error {
		fit.Cases++
		if found.Fits == verdict.Holds {
			fit.Fits++
		}
		if found.MayBeFinished == verdict.Holds {
			fit.Finished++
		}
		return nil
	})
	return fit, err
}
