package cli

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/app/flagtext"
	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/report/outline"
)

// partsInfo is ada info on a BPMN or DMN file, which may have several models or tables.
type partsInfo struct {
	cmd           *cobra.Command
	asJSON, asDOT bool
}

func (p partsInfo) run(reading *readingFlags, name string, data []byte) error {
	options, err := reading.options(p.cmd)
	if err != nil {
		return err
	}
	d, err := options.Open(name, data)
	if err != nil {
		return err
	}
	if d.Tables != nil && p.asDOT {
		return usagef("--dot draws a process, and %s has decision tables", name)
	}
	for part := range d.Parts() {
		if part > 0 && !p.asJSON {
			fmt.Fprintln(p.cmd.OutOrStdout())
		}
		if err := p.describe(d, name, part); err != nil {
			return err
		}
	}
	return nil
}

func (p partsInfo) describe(d *read.Document, name string, part int) error {
	if d.Tables != nil {
		table := outline.OfTable(d.Tables[part])
		return p.print(name, table, table.Text(), table.Notes)
	}
	m, err := d.Model(part)
	if err != nil {
		return err
	}
	if p.asDOT {
		return p.print(name, nil, outline.DiagramDOT(m), m.Notes)
	}
	var ends outline.Termination
	ends.Sure, ends.Reason = ctlstar.Terminates(m, nil)
	diagram := outline.OfDiagram(m)
	diagram.Termination = &ends
	return p.print(name, diagram, outline.DiagramText(m, ends), diagram.Notes)
}

// print takes the notes that described holds.
func (p partsInfo) print(name string, described any, text string, notes []string) error {
	if p.asJSON {
		flagtext.SpellAll(notes)
		encoder := json.NewEncoder(p.cmd.OutOrStdout())
		encoder.SetEscapeHTML(false)
		return encoder.Encode(described)
	}
	_, err := io.WriteString(p.cmd.OutOrStdout(), text)
	for _, note := range notes {
		fmt.Fprint(p.cmd.ErrOrStderr(), flagtext.Note(name, note))
	}
	return err
}
