package cli

import (
	"github.com/ada/ada/internal/app/flagtext"
	"github.com/ada/ada/internal/app/version"
	"github.com/ada/ada/internal/app/web"
	"github.com/ada/ada/internal/logs/monitor"
	"github.com/ada/ada/internal/report/digest"
)

// runMonitor runs the log, and then writes the report if one is wanted.
func (f *reportFile) runMonitor(c *monitorCall, log *monitor.Log, name string, print func(monitor.Finding) error) error {
	if !f.wanted() {
		return log.Run(print)
	}
	rules := digest.NewRules(name, c.options)
	err := log.Run(func(found monitor.Finding) error {
		rules.Add(found)
		return print(found)
	})
	if err != nil {
		return err
	}
	if c.books != nil {
		rules.EndBook(log)
	} else {
		rules.EndFormula(log, c.formulas[0], c.options.PerCase)
	}
	rules.Version = version.String()
	flagtext.SpellAll(rules.Notes)
	return writeReport(f.target, &web.Report{Rules: rules})
}
