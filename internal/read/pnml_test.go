package read

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/source"
)

// summary spells all that a model does.
func summary(m *model.Model) string {
	parts := []string{"start " + m.StateName(m.Start)}
	for _, k := range m.Finals {
		parts = append(parts, "final "+m.StateName(k))
	}
	for _, v := range m.Vars {
		parts = append(parts, fmt.Sprintf("%s %s = %s if %s", v.Type, v.Name, m.Initial[v.Index].Format(v.Type), v.Bounds()))
	}
	side := func(arcs []model.Arc) string {
		tokens := map[int]int{}
		for _, a := range arcs {
			tokens[a.Place] = a.Weight
		}
		return m.StateName(model.NewMarking(tokens))
	}
	for _, t := range m.Transitions {
		text := fmt.Sprintf("%s: %s -> %s if %s writes %v", t.Name, side(t.In), side(t.Out), t.Guard, t.Writes)
		for _, p := range t.Inhibitors {
			text += " unless " + m.Places[p].Name
		}
		for _, p := range t.Resets {
			text += " resets " + m.Places[p].Name
		}
		if t.Invisible {
			text += " invisible"
		}
		parts = append(parts, text)
	}
	return strings.Join(append(parts, m.Notes...), "; ") + ";"
}

const (
	first = `<place id="i"><initialMarking><text>1</text></initialMarking></place>`
	last  = `<place id="o"><finalMarking><text>1</text></finalMarking></place>`
	step  = `<transition id="t"/>`
	arcs  = `<arc source="i" target="t"/><arc source="t" target="o"/>`
	plain = first + last + step + arcs
	data  = `<variables><variable type="Integer" initialValue="0"><name>x</name></variable>` +
		`<variable type="String" initialValue="a"><name>s</name></variable></variables>`
	subprocess = `<transition id="t"><toolspecific tool="WoPeD"><subprocess>true</subprocess></toolspecific></transition>`

	plainSummary = "start [i]; final [o]; t: [i] -> [o] if true writes [];"
)

// net puts base on line 2 and extra on line 3.
func net(base, extra string) string {
	return "<pnml><net id=\"n\">\n" + base + "\n" + extra + "\n</net></pnml>\n"
}

func guarded(guard string) string {
	return net(first+last+arcs+data, `<transition id="t" guard="`+guard+`"/>`)
}

func mined(guard string) string {
	return net(first+last+arcs, `<transition id="t" guard="`+guard+`"/><transition id="u" invisible="true" guard="3 &lt; a"/>`)
}

func withArc(attrs, labels string) string {
	return net(plain+`<place id="p"/>`, `<arc source="p" target="t" `+attrs+`>`+labels+`</arc>`)
}

func withVariable(attrs string) string {
	return net(plain, `<variables><variable `+attrs+`><name>v</name></variable></variables>`)
}

func block(name string, markings ...string) string {
	text := "<" + name + ">"
	for _, marking := range markings {
		text += "<marking>"
		for item := range strings.FieldsSeq(marking) {
			id, n, _ := strings.Cut(item, "=")
			text += `<place idref="` + id + `"><text>` + n + `</text></place>`
		}
		text += "</marking>"
	}
	return text + "</" + name + ">"
}

func utf16(text string) string {
	wide := []byte{0xff, 0xfe}
	for _, r := range text {
		wide = append(wide, byte(r), byte(r>>8))
	}
	return string(wide)
}

func declaring(encoding, name string) string {
	return `<?xml version="1.0" encoding="` + encoding + `"?>` + strings.ReplaceAll(net(plain, ""), `"i"`, `"`+name+`"`)
}

type reading struct{ name, file, want string }

// readings want a part of the summary, or all of it if they start and end as one does.
var pnmlReadings = []reading{
	{"no page", net(plain, ""), plainSummary},
	{"mark, CRLF and a comment", "\ufeff" + strings.ReplaceAll(net(plain, `<!-- <transition id="u"/> -->`), "\n", "\r\n"), plainSummary},
	{"Latin-1", declaring("iso-8859-1", "gepr\xfcft"), "start [geprüft]"},
	{"a mark outranks the declaration", "\ufeff" + declaring("ISO-8859-1", "geprüft"), "start [geprüft]"},
	{"UTF-16", utf16(declaring("UTF-16", "geprüft")), "start [geprüft]"},
	{"UTF-16 only in name", declaring("utf-16", "geprüft"), "start [geprüft]"},
	{"prefixes", strings.NewReplacer("</", "</p:", "<pnml", `<p:pnml xmlns:p="urn:x"`, "<", "<p:").Replace(net(plain, "")), plainSummary},
	{"a plain DOCTYPE", "<!DOCTYPE pnml>" + net(plain, ""), plainSummary},
	{"pages and references", net(first+step, `<page id="i"><referencePlace id="r" ref="q"/><arc source="t" target="r"/><page>`+last+`</page></page>`+
		`<page><referencePlace id="q" ref="o"/><referenceTransition id="u" ref="t"/><arc id="t" source="i" target="u"/></page>`), plainSummary},
	{"subprocess", net(`<page id="t"><net><place id="i"/><place id="o"/><transition id="u"/>`+strings.ReplaceAll(arcs, `"t"`, `"u"`)+`</net></page>`,
		first+last+subprocess+arcs), "start [i]; final [o]; u: [i] -> [o] if true writes [];"},
	{"subprocess pages side by side, innermost first", net(`<page id="u"><net><place id="i"/><place id="o"/><transition id="v"/>`+strings.ReplaceAll(arcs, `"t"`, `"v"`)+`</net></page>`+
		`<page id="t"><net><place id="i"/><place id="o"/>`+strings.ReplaceAll(subprocess+arcs, `"t"`, `"u"`)+`</net></page>`,
		"<page>"+first+subprocess+arcs+"</page><page>"+last+"</page>"), "start [i]; final [o]; v: [i] -> [o] if true writes [];"},
	{"WoPeD's operators", net(first+last+arcs, `<transition id="t"><toolspecific tool="WoPeD"><operator id="x" type="104"/><trigger type="200"/><time>3</time></toolspecific></transition>`), plainSummary},
	{"a wrapped name", net(first+last+arcs, "<transition id=\"t\"><name><text>pay\r\n    up</text></name></transition>"), "pay up: [i]"},
	{"text between nodes", net(plain, "to do"), `the text "to do" in <net>`},
	{"ISO's arctype", withArc("", `<arctype>reset</arctype>`), "[] resets p;"},
	{"a tool's own nodes", net(plain, `<toolspecific tool="Sketch"><place id="i"/><arc source="i" target="x"/></toolspecific>`), plainSummary},
	{"label text", net(first+last+arcs, `<transition id="t"><name><text> p<!-- -->a<![CDATA[y]]>&#32;up </text></name></transition>`), "pay up: [i]"},
	{"invisible attribute", net(first+last+arcs+data, `<transition id="t" invisible="true" guard="x'&gt;0"/>`), "if x' > 0 writes [x] invisible"},
	{"invisible activity", net(first+last+arcs, `<transition id="t"><toolspecific activity="$invisible$"/></transition>`), "invisible"},
	{"unknown element", net(plain, `<author>me</author>`), `know them: the element "author" (line 3)`},
	{"unknown attribute", net(plain, `<transition id="u" cost="3"/>`), `the attribute "cost" of <transition> (line 3)`},
	{"Tina's delay", net(first+last+arcs, `<transition id="t"><delay><interval><cn>2</cn></interval></delay></transition>`), `leaves out the delays of "t"`},
	{"priorities", net(plain, `<transition id="u"><priority><value>2</value></priority></transition>`), "differ in priority"},

	{"tokens attribute", net(last+step+arcs, `<place id="i"><initialMarking tokens="2"/></place>`), "start [2*i]"},
	{"PIPE's count", net(last+step+arcs, `<place id="i"><initialMarking><value>Default,3,Red,0</value></initialMarking><capacity><value>0</value></capacity></place>`), "start [3*i]"},
	{"marking given twice", net(plain, block("initialmarkings", "i=1 o=0")), plainSummary},
	{"no initial marking", net(`<place id="i"/>`+last+step+arcs, ""), "start [i]; final [o]; t: [i] -> [o] if true writes []; the net has no initial marking"},
	{"no initial marking, two sources", net(`<place id="i"/><place id="j"/>`+last+step+arcs, ""), "no single source, so it starts with no tokens"},
	{"an initial marking of zeros", net(`<place id="i"><initialMarking tokens="0"/></place>`+last+step+arcs, ""), "the initial marking is empty"},
	{"an initial block of zeros", net(`<place id="i"/>`+last+step+arcs, block("initialmarkings", "i=0")), "the initial marking is empty"},
	{"all-zero final block", net(plain, block("finalmarkings", "i=0 o=0")), plainSummary},
	{"alternative finals", net(plain, "<page>"+block("finalmarkings", "i=2 o=1", "o=1", "o=3")+"</page>"), "final [2*i, o]; final [o]; final [3*o]; t:"},
	{"inline finals are one", net(plain, `<place id="p"><finalMarking tokens="2"/></place>`), "final [o, 2*p]; t:"},
	{"single sink", net(first+step+arcs, `<place id="o"/>`), `final [o]; t: [i] -> [o] if true writes []; the net has no final marking`},
	{"two sinks", net(first+step+arcs, `<place id="o"/><place id="p"/>`), "start [i]; t: [i] -> [o] if true writes [];"},

	{"inscription first", withArc("", `<name><text>4</text></name><weight><text>3</text></weight><inscription><text>2</text></inscription>`), "[i, 2*p] ->"},
	{"weight second", withArc("", `<name><text>4</text></name><weight><text>3</text></weight>`), "[i, 3*p] ->"},
	{"name third", withArc("", `<name><text>4</text></name>`), "[i, 4*p] ->"},
	{"an ISO arc's name", strings.Replace(withArc("", `<name><text>4</text></name>`), `id="n"`, `type="http://www.pnml.org/version-2009/grammar/ptnet"`, 1), "[i, p] ->"},
	{"TAPAAL's inhibitor", net(plain+`<place id="p"/>`, `<inhibitorArc source="p" target="t" inscription="[0, inf)" weight="1"/>`), "[] unless p;"},
	{"caption", withArc("", `<name><text>p -[4]-> t</text></name>`), "[i, p] ->"},
	{"parallel arcs", net(plain, arcs), "[2*i] -> [2*o] if true writes []; the weights of repeated arcs add up"},
	{"parallel arcs in dpn-repair", net(plain, arcs+block("initialmarkings")), "[i] -> [o] if true writes []; repeated arcs count once"},
	{"arctype", withArc("", `<arctype><text>inhibitor</text></arctype>`), "[i] -> [o] if true writes [] unless p;"},
	{"type value", withArc("", `<type value="inhibitor"/><inscription><value/></inscription>`), "[] unless p;"},
	{"type text", withArc("", `<type><text>reset</text></type>`), "[] resets p;"},
	{"resets beside a normal arc", net(plain, strings.Repeat(`<arc source="i" target="t" type="reset"/>`, 2)), "[i] -> [o] if true writes [] resets i;"},

	{"prime writes", guarded("x' &gt; x"), "if x' > x writes [x]"},
	{"suffixes", guarded("x_w &gt; x_r"), "if x' > x writes [x]"},
	{"a declared suffix", strings.Replace(guarded("x_w == &quot;b&quot;"), ">s<", ">x_w<", 1), `if x_w == "b" writes []`},
	{"unprimed is old", net(first+last+arcs+data, `<transition id="t" guard="x&gt;1"><writeVariable> x </writeVariable><readVariable>s</readVariable></transition>`), "if x > 1 writes [x]"},
	{"unprimed is new in dpn-repair", net(first+last+arcs+data+block("initialmarkings"), `<transition id="t" guard="x&gt;x_r"><writeVariable>x</writeVariable></transition>`), "if x' > x writes [x]"},
	{"integer bounds", withVariable(`type="java.lang.Long" minValue="0.5" maxValue="1.0E5"`), "int v = 1 if v >= 1 && v <= 100000"},
	{"moved to the upper bound", withVariable(`type="float" minValue="-Infinity" maxValue="-0.5"`), "ada starts with v = -0.5"},
	{"bounds on a string", withVariable(`type="java.lang.String" minValue="1" maxValue="z"`), "string v =  if true"},
	{"a variable that nothing writes", guarded("x' &gt; 0"), "no transition writes s:"},
	{"mined guards", mined("(a &gt;  1.50 &amp;&amp; b_# &lt;= 0.50) || (a &lt;= -2.00)"), "if (a > 1.5 && `b_#` <= 0.5) || a <= -2 writes [a `b_#`]; u: [] -> [] if 3 < a writes [] invisible"},
	{"a mined tree with no test", mined("()"), "[o] if true writes [a]"},
	{"mined columns with odd names", mined("(Loan Amount &lt;= 5.00 &amp;&amp; kind_A-1 &gt;  0.50)"), "if `Loan Amount` <= 5 && `kind_A-1` > 0.5 writes"},
	{"a date's bounds and start", withVariable(`type="java.util.Date" minValue="2024-01-01" initialValue="2024-01-01T01:00:01+01:00"`), "int v = 1704067201000 if v >= 2024-01-01"},
	{"date", withVariable(`type="java.util.Date" initialvalue="9007199254740993"`), "int v = 9007199254740993"},
}

func testReadings(t *testing.T, readings []reading) {
	t.Helper()
	for _, c := range readings {
		m, err := Model("m", []byte(c.file))
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		whole := strings.HasPrefix(c.want, "start") && strings.HasSuffix(c.want, ";")
		if got := summary(m); !strings.Contains(got, c.want) || whole && got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestAMinedNetHasALimitOnItsWrites(t *testing.T) {
	var transitions strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&transitions, `<transition id="t%d" guard="x%[1]d &gt; 0"/>`, i)
	}
	testFaults(t, []fault{{net(first, transitions.String()), 3, "the limit of 2,000,000 writes"}})
}

func TestPNMLReadings(t *testing.T) { testReadings(t, pnmlReadings) }

type fault struct {
	file  string
	line  int
	cause string
}

var pnmlFaults = []fault{
	{" \n", 1, "empty"},
	{"\ncase,activity", 2, "neither PNML"},
	{"<?xml version=\"1.0\"?>", 1, "expected <pnml>"},
	{net(plain, "")[:60], 2, "cut short"},
	{"<pnml>\n<net>", 2, "inside <net> of line 2"},
	{net(plain, "<page>"), 4, "<page> of line 3 is not closed"},
	{net(plain, "") + "<pnml/>", 5, "second root"},
	{net(plain, "") + "\nrest", 6, "text outside"},
	{"\n<!DOCTYPE pnml [<!ENTITY a \"b\">]><pnml/>", 2, "entity declarations"},
	{`<!DOCTYPE pnml [<!ATTLIST transition guard CDATA "false">]><pnml/>`, 1, "attribute declarations"},
	{"<log/>", 1, "event log"},
	{declaring("UTF-8", "gepr\xfcft"), 2, "save the file as UTF-8"},
	{declaring("klingon", "i"), 1, "unknown encoding"},
	{guarded("x < 3"), 3, "write &lt;"},
	{guarded("x > 3 && x > 4"), 3, "write &amp;"},
	{net(plain, `<transition id="u" guard="true" guard="false"/>`), 3, "guard twice"},
	{"<pnml/>", 1, "no <net>"},
	{net("", ""), 1, "no places"},
	{net(plain, "</net><net>"), 3, "several nets"},
	{net(plain, "<place/>"), 3, "no id"},
	{net(plain, `<transition id="o"/>`), 3, `"o" is also the id of the place on line 2`},
	{net(plain, `<page><place id="o"/></page>`), 3, "duplicate id"},
	{net(first+last+arcs, subprocess), 3, "no <page>"},
	{net(first+last+arcs+subprocess, `<page id="t"><place id="p"/><place id="p"/></page>`), 3, "duplicate id"},
	{net(first+last+arcs+subprocess+`<page id="t"/>`, `<page id="t"/>`), 3, "two pages"},
	{net(first+last, `<page id="t">`+subprocess+`</page>`), 3, "holds itself"},
	{net(plain, `<page id="t">`+subprocess+`</page>`), 3, "holds itself"},
	{net(plain, `<instance id="m" ref="other.pnml"/>`), 3, "modular PNML"},
	{net(plain, `<place id="p">1</place>`), 3, `the text "1" outside any label`},
	{net(plain, `<transition id="u">x &gt; 0</transition>`), 3, "outside any label"},
	{withArc("", "2"), 3, "outside any label"},
	{net(plain, `<finalmarkings><marking>i</marking></finalmarkings>`), 3, "outside any label"},
	{"// a model\n{}", 1, `starts with "// a model`},
	{net(plain, `<referencePlace id="a" ref="b"/><referencePlace id="b" ref="a"/>`), 3, "back to itself"},
	{net(plain, `<referencePlace id="a" ref="t"/>`), 3, `leads to the transition "t"`},
	{net(plain, `<transiton id="u"/>`), 3, `did you mean "transition"`},
	{net(plain, `<finalMarkings/>`), 3, `did you mean "finalmarkings"`},
	{net(plain, `<module><place id="p"/></module>`), 3, "<place> stands in <module>"},
	{net(plain, `<transition id="u" gaurd="false"/>`), 3, `did you mean "guard"`},
	{net(plain, `<transition id="u" precondition="false"/>`), 3, "precondition"},
	{net(plain, `<transition id="u" invisible="maybe"/>`), 3, "not true or false"},
	{net(plain, `<transition id="u"><condition/></transition>`), 3, "<condition>"},
	{net(plain, `<transition id="u"><toolspecific tool="x"><a><update/></a></toolspecific></transition>`), 3, "update"},
	{net(plain, `<toolspecific tool="YAPNE"><model-json/></toolspecific>`), 3, "model-json"},

	{net(plain, `<place id="p" color="ORDER"/>`), 3, "object-centric"},
	{net(plain, `<place id="p" initialMarking="1"/>`), 3, "initialMarking"},
	{net(plain, `<place id="p"><capacity><value>2</value></capacity></place>`), 3, "capacity 2"},
	{net(plain, `<place id="p"><initialMarking><value>Default,0,Red,1</value></initialMarking></place>`), 3, `colour "Red"`},
	{net(plain, `<place id="p"><initialMarking><text>1,000</text></initialMarking></place>`), 3, "not a whole number"},
	{net(plain, `<place id="p"><initialMarking><text>-1</text></initialMarking></place>`), 3, "not a whole number"},
	{net(plain, `<place id="p"><initialMarking><text>9999999999</text></initialMarking></place>`), 3, "above the limit"},
	{net(plain, `<place id="p"><initialMarking tokens="2"><text>1</text></initialMarking></place>`), 3, "two values"},
	{net(plain, `<place id="p"><initialMarking><structure/></initialMarking></place>`), 3, "<structure>"},
	{net(plain, `<place id="p"><initialMarking/><initialMarking/></place>`), 3, "twice"},
	{net(plain, block("initialmarkings", "o=1")), 3, "two different initial markings"},
	{net(plain, block("finalmarkings", "oo=1")), 3, `unknown node "oo"`},
	{net(plain, block("finalmarkings", "t=1")), 3, "is a transition"},
	{net(plain, block("finalmarkings", "o")), 3, "no number of tokens"},

	{net(plain, `<arc source="i" target="o"/>`), 3, "two places"},
	{net(plain, `<arc source="t" target="t"/>`), 3, "two transitions"},
	{net(plain, `<arc source="i" target="tt"/>`), 3, `unknown node "tt"`},
	{net(plain, `<arc source="i"/>`), 3, "target of an arc is missing"},
	{net(plain, `<arc source="t" target="o" type="inhibitor"/>`), 3, "turn it round"},
	{withArc(`inscription="o:ORDER"`, ""), 3, "object-centric"},
	{net(plain, `<inhibitorArc source="i" target="t" weight="2"/>`), 3, "the weight 2"},
	{net(plain, `<inhibitorArc source="i" target="t" inscription="[2,5]"/>`), 3, "any age"},
	{net(plain, `<inhibitorArc source="i" target="t" type="reset"/>`), 3, "two types"},
	{net(plain, `<transportArc source="i" target="o" transition="t"/>`), 3, `<transportArc> from "i" to "o" is not supported`},
	{net(plain, `<arcs><inputArc source="i" target="t"/></arcs>`), 3, "<inputArc> stands in <arcs>"},
	{mined("(a + b &lt;= 5.00)"), 3, `unknown variable "a"`},
	{mined("a' &gt; 1"), 3, `unknown variable "a"`},
	{mined("a == &quot;x&quot;"), 3, `unknown variable "a"`},
	{strings.Replace(mined("a &gt; 1"), "</net>", "<variables/></net>", 1), 3, `unknown variable "a"`},
	{net(plain, `<transition id="u" x:guard="true" guard="false"/>`), 3, "x:guard"},
	{withArc(`weight="2"`, ""), 3, "weight"},
	{withArc(`type="transport"`, ""), 3, "transport"},
	{withArc(`type="reset"`, `<arctype><text>normal</text></arctype>`), 3, "two types"},
	{withArc(`type="inhibitor"`, `<inscription><text>2</text></inscription>`), 3, "weight 2"},
	{withArc("", `<inscription><text>0</text></inscription>`), 3, "weight 0"},
	{withArc("", `<hlinscription/>`), 3, "hlinscription"},

	{guarded("xx &gt; 0"), 3, `did you mean "x"`},
	{net(first+last+arcs, "<transition\n id=\"t\"\n guard=\"y\"\n/>"), 5, `unknown variable "y"`},
	{guarded("x*x &gt; 0"), 3, "non-linear"},
	{guarded("s == 1"), 3, "type mismatch"},
	{guarded("s &lt; s"), 3, "type mismatch"},
	{guarded("sqrt(x) == 2"), 3, "sqrt"},
	{guarded("x == null"), 3, "null"},
	{net(plain+data, `<transition id="u"><writeVariable>y</writeVariable></transition>`), 3, `unknown variable "y"`},
	{net(plain+data, data), 3, "declared twice"},
	{withVariable(""), 3, "no type"},
	{withVariable(`type="java.util.List"`), 3, "java.util.List"},
	{withVariable(`type="int" maxValue="9" initialValue="10"`), 3, "outside its bounds"},
	{withVariable(`type="int" minValue="0.2" maxValue="0.8"`), 3, "no int lies between"},
	{withVariable(`type="int" minValue="low"`), 3, "not a number"},
	{withVariable(`type="int" maxvalue="3"`), 3, `did you mean "maxValue"`},
}

func testFaults(t *testing.T, faults []fault) {
	t.Helper()
	for _, c := range faults {
		ends := []string{"\n", "\r\n", "\r"}
		if len(c.file) > 1<<20 {
			ends = ends[:1]
		}
		for _, end := range ends {
			_, err := Model("m", []byte(strings.ReplaceAll(c.file, "\n", end)))
			if e, ok := errors.AsType[*source.Error](err); !ok || e.File != "m" || e.Line != c.line || !strings.Contains(e.Message, c.cause) {
				t.Errorf("%.400s\nwith the line end %q: got %v\nwant line %d and %q", c.file, end, err, c.line, c.cause)
			}
		}
	}
}

func TestPNMLFaults(t *testing.T) { testFaults(t, pnmlFaults) }
