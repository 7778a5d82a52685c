package read

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/ada/ada/internal/source"
)

func TestLimits(t *testing.T) {
	const million = 1_000_000
	testFaults(t, []fault{
		{"<pnml>" + strings.Repeat("<page>", million), 1, "nested deeper than the limit"},
		{strings.Repeat("[", million), 1, "nested deeper than the limit"},
		{strings.Repeat(`{"a":`, million), 1, "nested deeper than the limit"},
		{guarded(strings.Repeat("(", million)), 3, "nested deeper than the limit"},
		{net(plain, strings.Repeat(" ", 70<<20)), 0, "limit of 64 MB"},
		{having(`"type": "rat", "initial": 1e999999999`), 4, "1,000 digits"},
		{ddsaFile(`{"id": 1e999999999}`, "", ""), 2, "1,000 digits"},
		{withVariable(`type="int" maxValue="1e999999999"`), 3, "1,000 digits"},
	})
	const depth = source.MaxDepth - 10
	testReadings(t, []reading{{"deep pages", net("", strings.Repeat("<page>", depth)+plain+strings.Repeat("</page>", depth)), plainSummary}})
}

func fuzz(f *testing.F, readings []reading, faults []fault) {
	f.Helper()
	for _, c := range readings {
		f.Add([]byte(c.file), "x=1")
	}
	for _, c := range faults {
		f.Add([]byte(c.file), `"o"=2,i`)
	}
	f.Fuzz(func(t *testing.T, file []byte, list string) {
		m, err := Model("m", file)
		faults := []error{err}
		if err == nil {
			for _, v := range m.Vars {
				if !v.Admits(m.Initial[v.Index]) {
					t.Errorf("%s starts outside its bounds", v)
				}
			}
			for _, enabled := range m.Enabled(m.Start) {
				m.StateName(enabled.Fire(m.Start))
			}
			_, initErr := WithInit(m, list)
			_, finalErr := WithFinal(m, list)
			faults = append(faults, initErr, finalErr)
		}
		for _, err := range faults {
			if _, ok := errors.AsType[*source.Error](err); err != nil && (!ok || strings.Contains(err.Error(), "by its schema")) {
				t.Errorf("a refusal with no position: %v", err)
			}
		}
	})
}

func FuzzPNML(f *testing.F) { fuzz(f, pnmlReadings, pnmlFaults) }
func FuzzDDSA(f *testing.F) { fuzz(f, ddsaReadings, ddsaFaults) }

func BenchmarkChain(b *testing.B) {
	for _, n := range []int{10, 3000, 30000} {
		var nodes strings.Builder
		states, transitions := []string{`{"id": 0, "initial": true}`}, []string(nil)
		for i := range n {
			fmt.Fprintf(&nodes, `<place id="p%d"/><transition id="t%[1]d" guard="x' &gt; x + %[1]d"/>
<arc source="p%[1]d" target="t%[1]d"/><arc source="t%[1]d" target="p%d"/>`, i, (i+1)%n)
			states = append(states, fmt.Sprintf(`{"id": %d}`, i+1))
			transitions = append(transitions, fmt.Sprintf(`{"source": %d, "target": %d, "name": "t%[1]d", "guard": "x' > x + %[1]d"}`, i, i+1))
		}
		for _, c := range [][2]string{{"PNML", net(data, nodes.String())}, {"DDSA", ddsaFile(strings.Join(states, ","), strings.Join(transitions, ",\n"), counter)}} {
			b.Run(fmt.Sprint(c[0], "/", n), func(b *testing.B) {
				b.SetBytes(int64(len(c[1])))
				for b.Loop() {
					if _, err := Model("m", []byte(c[1])); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
