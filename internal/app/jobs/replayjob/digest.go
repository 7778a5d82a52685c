package replayjob

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/app/version"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/report/digest"
	"github.com/ada/ada/internal/result"
)

// Digest asks for the cases to be summed up for the page or the HTML report.
type Digest struct {
	RunOf *string // the one case whose run is wanted
}

// Stamp records in d the version, the notes, and the options of q that can change a verdict.
func (q Request) Stamp(d *digest.Replay, notes ...[]string) *digest.Replay {
	o := digest.Options{Options: result.Options{Init: q.Init, Final: q.Final}, Decimal: digest.DecimalName(q.Decimal), Align: q.Align, KeepGoing: q.KeepGoing, Closed: q.Closed}
	if q.Values != "" {
		o.Values = []string{q.Values}
	}
	o.Process = q.Reading.Process
	if q.Reading.DeclaredWrites {
		o.Writes = "declared"
	}
	for _, table := range q.Reading.Tables {
		o.Tables = append(o.Tables, table.Name)
	}
	if q.FinalRuns {
		o.Runs = result.RunsFinal
	}
	if cmp.Or(q.Columns.Case, rows.CaseName) != rows.CaseName {
		o.Case = q.Columns.Case
	}
	if cmp.Or(q.Columns.Activity, rows.Activity) != rows.Activity {
		o.Activity = q.Columns.Activity
	}
	for variable, column := range q.Columns.Renamed {
		o.Columns = append(o.Columns, variable+"="+column)
	}
	slices.Sort(o.Columns)
	d.Version, d.Options, d.Notes = version.String(), o, append(d.Notes, slices.Concat(notes...)...)
	return d
}
