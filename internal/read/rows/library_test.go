package rows

import (
	"bytes"
	stdcsv "encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/testing/seeded"
)

// What the standard library writes as CSV, JSON Lines and XML is read back cell for cell.
func TestAgainstTheStandardWriters(t *testing.T) {
	type attribute struct {
		Key   string `xml:"key,attr"`
		Value string `xml:"value,attr"`
	}
	type event struct {
		Attributes []attribute `xml:"string"`
	}
	odd := rapid.StringMatching(`[a"'<é✓]([a-c,;|"'<>&=/\\\n\t ]{0,6}[a",;>])?`)
	seeded.Check(t, 500, func(t *rapid.T) {
		names := rapid.SliceOfNDistinct(odd, 1, 4, rapid.ID).Draw(t, "names")
		cells := rapid.SliceOfN(rapid.OneOf(odd, rapid.Just("")), len(names), len(names))
		table := rapid.SliceOfN(cells.Filter(func(row []string) bool { return strings.Join(row, "") != "" && !slices.Equal(row, names) }), 1, 5).Draw(t, "rows")
		var files [3]bytes.Buffer
		var log struct {
			XMLName xml.Name `xml:"log"`
			Events  []event  `xml:"trace>event"`
		}
		w := stdcsv.NewWriter(&files[CSV])
		w.Comma, w.UseCRLF = rapid.SampledFrom([]rune(",;\t|")).Draw(t, "separator"), rapid.Bool().Draw(t, "CRLF")
		err := w.Write(append([]string{"id"}, names...))
		for _, row := range table {
			object, e := map[string]string{}, event{}
			for i, name := range names {
				object[name], e.Attributes = row[i], append(e.Attributes, attribute{name, row[i]})
			}
			log.Events = append(log.Events, e)
			err = errors.Join(err, json.NewEncoder(&files[JSONLines]).Encode(object), w.Write(append([]string{"0"}, row...)))
		}
		w.Flush()
		if errors.Join(err, xml.NewEncoder(&files[XES]).Encode(log)) != nil {
			t.Fatal("the files were not written")
		}
		for format := range files {
			r := New(t.Context(), "f", bytes.NewReader(files[format].Bytes()), Options{})
			var columns []Attribute
			for _, name := range append(slices.Clone(names), "id") {
				columns = append(columns, r.WantAttribute(name))
			}
			var got [][]string
			for err = r.Start(); err == nil && r.Next() && !r.TraceEnd; {
				got = append(got, r.AppendKept(nil, columns[:len(names)]))
			}
			err = errors.Join(err, r.Err())
			if err != nil || int(r.Format) != format || !slices.EqualFunc(got, table, slices.Equal) {
				t.Fatalf("%q, %v, from\n%s", got, err, &files[format])
			}
		}
	})
}
