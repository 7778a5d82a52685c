package hyper

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"testing"

	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/seeded"
)

// sharedCase is a line of a case file. One with no Verdict has a Refusal, or no known answer.
type sharedCase struct {
	ID, Verdict, Refusal, Formula string
	Systems                       []string
	SystemFiles                   []string `json:"system_files"`
	FormulaFile                   string   `json:"formula_file"`
	Request                       Request  `json:"-"`
}

func sharedCases(t testing.TB, names ...string) (cases []sharedCase) {
	read := func(name string) []byte {
		data, err := os.ReadFile(seeded.Shared(t, name))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	for _, name := range names {
		for line := range bytes.Lines(read("cases/" + name + ".jsonl")) {
			var c sharedCase
			if err := json.Unmarshal(line, &c); err != nil {
				t.Fatal(err)
			}
			for _, text := range c.Systems {
				c.Request.Systems = append(c.Request.Systems, File{"system", []byte(text)})
			}
			for _, file := range c.SystemFiles {
				c.Request.Systems = append(c.Request.Systems, File{file, read(file)})
			}
			if c.FormulaFile != "" {
				c.Formula = string(read(c.FormulaFile))
			}
			c.Request.Formula = &source.Text{Body: c.Formula}
			cases = append(cases, c)
		}
	}
	return cases
}

// BenchmarkCorpus times reading, checking and replaying, without the start of a process.
func BenchmarkCorpus(b *testing.B) {
	for _, c := range sharedCases(b, "hyper-benchmarks", "hyper-open") {
		b.Run(c.ID, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := c.Request.Check(context.Background()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
