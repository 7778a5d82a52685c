package rewrite

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/source"
)

func open(t *testing.T, file string) *File {
	t.Helper()
	m, err := read.Model("m", []byte(file))
	if err != nil {
		t.Fatal(err)
	}
	f, err := Open(m, []byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

const (
	netBefore = `<?xml version="1.0" encoding="ENC"?>
<pnml><net><!-- größer: <transition id="a" guard="no"/> -->
  <place id="i"><initialMarking tokens="1"/></place><place id="o"/>
  <toolspecific><transition id="a"/></toolspecific>
  <transition name=' guard="é"' guard = 'é &lt; 1' id="a"/>
  <transition id="b" />
  <transition id="c">
    <name><text>ü</text></name>
  </transition>
  <referenceTransition id="r" ref="c"/>
  <arc source="i" target="r"/><arc source="i" target="a"/>
  <arc source="c" target="o"/>
  <variables><variable type="int"><name>é</name></variable></variables>
</net></pnml>`
	netAfter = `<?xml version="1.0" encoding="ENC"?>
<pnml><net><!-- größer: <transition id="a" guard="no"/> -->
  <place id="i"><initialMarking tokens="1"/></place><place id="o"/>
  <toolspecific><transition id="a"/></toolspecific>
  <transition name=' guard="é"' guard = 'é&apos; &lt;= 1' id="a"/>
  <transition id="b" guard="é' &gt; 1 &amp;&amp; &quot;a&quot; == &quot;a&quot;" />
  <arc source="i" target="a"/>
  <variables><variable type="int"><name>é</name></variable></variables>
</net></pnml>`
	ddsaBefore = `{"states": [{"id": "ü", "initial": true}], "variables": [{"name": "é", "type": "int"}], "transitions": [
  {"source": "ü", "target": "ü", "guard": null},
  {
    "source": "ü", "target": "ü"
  },
  {"source": "ü", "target": "ü", "guard": "é < 1"}
]}`
	ddsaAfter = `{"states": [{"id": "ü", "initial": true}], "variables": [{"name": "é", "type": "int"}], "transitions": [
  {"source": "ü", "target": "ü", "guard": "é' <= 1"},
  {
    "source": "ü", "target": "ü",
    "guard": "é' > 1 && \"a\" == \"a\""
  }
]}`
)

func TestEveryOtherByteStays(t *testing.T) {
	encodings := map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "utf-8": unicode.UTF8BOM, "ISO-8859-1": charmap.ISO8859_1,
		"UTF-16": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "utf-16": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	for name, saved := range encodings {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			save := func(text string) string {
				file, err := saved.NewEncoder().String(strings.NewReplacer("ENC", name, "\n", lineEnd).Replace(text))
				if err != nil {
					t.Fatal(err)
				}
				return file
			}
			for before, after := range map[string]string{netBefore: netAfter, ddsaBefore: ddsaAfter} {
				if before == ddsaBefore && name == "ISO-8859-1" {
					continue // JSON can't declare it
				}
				got, err := open(t, save(before)).With(map[int]string{0: "é' <= 1", 1: `é' > 1 && "a" == "a"`}, []int{2})
				if err != nil || string(got) != save(after) {
					t.Errorf("%s with %q: %v\n%s", name, lineEnd, err, got)
				}
			}
		}
	}
}

func TestAnyTransitionsOfADDSACanGo(t *testing.T) {
	spell := func(without []int) string {
		var kept []string
		for i, name := range []string{"a", "b", "c"} {
			if !slices.Contains(without, i) {
				kept = append(kept, `{"source": 0, "target": 0, "name": "`+name+`"}`)
			}
		}
		return `{"states": [{"id": 0, "initial": true}], "transitions": [` + strings.Join(kept, " , ") + `]}`
	}
	for _, removed := range [][]int{{0}, {1}, {2}, {0, 1}, {0, 2}, {1, 2}, {0, 1, 2}} {
		if got, err := open(t, spell(nil)).With(nil, removed); err != nil || string(got) != spell(removed) {
			t.Errorf("without %v: %s, %v", removed, got, err)
		}
	}
}

func TestANewGuardIsInTheFilesDialect(t *testing.T) {
	for _, c := range []struct{ old, extra, more, want, foreign string }{
		{"x' > 0", "", "x' < 5 || !b", "x' > 0 && (x' < 5 || !b)", ""},
		{"b -> x' > 0", "", "x < 5", "(b -> x' > 0) && x < 5", ""},
		{"(x' > 0)", "", "x' < 5 || !b", "((x' > 0) && ((x' < 5) || (b == false)))", ""},
		{"(x' > 0)", "", "x % 2 == 0", "((x' > 0) && (x % 2 == 0))", "ProM"},
		{"x_w > 0", "", "x' < 5 || !b", "x_w > 0 && x_w < 5 || x_w > 0 && b_r == False", ""},
		{"x_w > 0", "", "x' < x + 1", "x_w > 0 && x_w < x_r + 1", "DPN Verifier"},
		{"(x>0)", "<initialmarkings/>", "x' < 5", "((x>0) && (x<5))", ""},
		{"(x>0)", "<initialmarkings/>", "x' < x", "((x>0) && (x<x_r))", "dpn-repair"},
	} {
		f := open(t, `<pnml><net><place id="i"><initialMarking tokens="1"/></place>`+c.extra+`<transition id="t" guard="`+c.old+`"><writeVariable>x</writeVariable></transition>
			<variables><variable type="int"><name>x</name></variable><variable type="bool"><name>b</name></variable></variables></net></pnml>`)
		tr := f.model.Transitions[0]
		more, _, err := syntax.ParseGuard(&source.Text{Body: c.more}, syntax.ScopeOf(f.model.Vars))
		if err != nil {
			t.Fatal(err)
		}
		got := f.Join(tr, f.Guard(tr), expr.OpAnd, more)
		again, err := f.Parse(tr, got)
		if got != c.want || err != nil || f.Foreign(tr, again) != c.foreign {
			t.Errorf("%s and %s: got %s, %v", c.old, c.more, got, err)
		}
	}
}
