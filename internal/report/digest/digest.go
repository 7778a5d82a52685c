// Package digest sums up a check, or what became of a log's cases, as plain data for the page and the HTML report.
package digest

import (
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/verdict"
)

// Head is what every digest starts with. Its verdict is violated if any case's is, else unknown if any is.
type Head struct {
	Format  string          `json:"format"`
	Log     string          `json:"log"`
	Verdict verdict.Verdict `json:"verdict"`
	Reason  string          `json:"reason,omitempty"` // a limit ended the work, so there are no figures
	Notes   []string        `json:"notes"`
	Version string          `json:"version"`
	Options Options         `json:"options,omitzero"`
}

// Options are the settings that can change a case's verdict, as they were given. A default is left out.
type Options struct {
	result.Options
	Runs       string   `json:"runs,omitempty"`
	Process    string   `json:"process,omitempty"`
	Case       string   `json:"case,omitempty"`
	Activity   string   `json:"activity,omitempty"`
	Time       string   `json:"time,omitempty"`
	Columns    []string `json:"columns,omitempty"` // as VARIABLE=NAME
	Decimal    string   `json:"decimal,omitempty"`
	Align      bool     `json:"align,omitempty"`
	KeepGoing  bool     `json:"keep_going,omitempty"`
	Closed     bool     `json:"closed,omitempty"`
	ClosedWhen string   `json:"closed_when,omitempty"`
	Now        string   `json:"now,omitempty"`
	Zone       string   `json:"zone,omitempty"`
}

// DecimalName spells a decimal mark for Options.
func DecimalName(mark byte) string { return map[byte]string{'.': "point", ',': "comma"}[mark] }

// Verdicts counts cases.
type Verdicts struct {
	Holds    int `json:"holds"`
	Violated int `json:"violated"`
	Unknown  int `json:"unknown"`
}

func (v *Verdicts) add(one verdict.Verdict) {
	switch one {
	case verdict.Holds:
		v.Holds++
	case verdict.Violated:
		v.Violated++
	default:
		v.Unknown++
	}
}

func (v Verdicts) together() verdict.Verdict {
	switch {
	case v.Violated > 0:
		return verdict.Violated
	case v.Unknown > 0:
		return verdict.Unknown
	}
	return verdict.Holds
}
