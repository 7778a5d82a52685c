package rewrite

import (
	"regexp"
	"strings"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/xmltree"
	"github.com/ada/ada/internal/source"
)

type pnmlFile struct {
	text               string
	transitions        []*xmltree.Element
	attached           map[string][]*xmltree.Element // the arcs and references of each node, by its id
	hasInitialMarkings bool
}

func openPNML(m *model.Model, data []byte, text string) *pnmlFile {
	f := &pnmlFile{text: text, attached: map[string][]*xmltree.Element{}}
	byID := map[string]*xmltree.Element{}
	var gather func(page *xmltree.Element)
	gather = func(page *xmltree.Element) {
		for _, e := range page.Children {
			switch e.Name {
			case "net", "page":
				gather(e)
			case "transition":
				byID[e.Attr("id")] = e
			case "initialmarkings":
				f.hasInitialMarkings = true
			case "arc", "inhibitorArc", "referenceTransition":
				for _, end := range []string{"source", "target", "ref"} {
					f.attached[e.Attr(end)] = append(f.attached[e.Attr(end)], e)
				}
			}
		}
	}
	gather(xmltree.Parse(m.File, data, xmltree.Format{Name: "PNML", Root: "pnml", Holds: "net"}))
	for _, t := range m.Transitions {
		f.transitions = append(f.transitions, byID[t.ID])
	}
	return f
}

func (f *pnmlFile) guard(t int) string { return f.transitions[t].Attr("guard") }

// attribute matches one attribute of a start tag: its local name, and its value with the quotes.
const attribute = `\s(?:[^\s=:]+:)?([^\s=]+)\s*=\s*("[^"]*"|'[^']*')`

func (f *pnmlFile) setGuard(t int, text string) splice {
	tag := f.transitions[t].Tag
	end := tag.From
	for _, at := range regexp.MustCompile(attribute).FindAllStringSubmatchIndex(f.text[tag.From:tag.To], -1) {
		name, value := f.text[tag.From+at[2]:tag.From+at[3]], tag.From+at[4]
		end = tag.From + at[5]
		if name == "guard" {
			return splice{source.Span{From: value + 1, To: end - 1}, escape(text, f.text[value])}
		}
	}
	return splice{source.Span{From: end, To: end}, ` guard="` + escape(text, '"') + `"`}
}

// escape leaves the other kind of quote alone, as modelling tools do with a prime.
func escape(text string, quote byte) string {
	entity := map[byte]string{'"': "&quot;", '\'': "&apos;"}[quote]
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", string(quote), entity, "\n", "&#10;", "\r", "&#13;", "\t", "&#9;").Replace(text)
}

func (f *pnmlFile) remove(ts []int) (splices []splice) {
	var nodes []*xmltree.Element
	for _, t := range ts {
		nodes = append(nodes, f.transitions[t])
	}
	for i := 0; i < len(nodes); i++ {
		e := nodes[i]
		splices = append(splices, splice{Span: f.withItsLine(e.Whole)})
		if e.Name == "transition" || e.Name == "referenceTransition" {
			nodes = append(nodes, f.attached[e.Attr("id")]...)
		}
	}
	return splices
}

// withItsLine widens a span that stands on lines of its own to those lines.
func (f *pnmlFile) withItsLine(s source.Span) source.Span {
	before, after := strings.TrimRight(f.text[:s.From], " \t"), strings.TrimLeft(f.text[s.To:], " \t")
	rest := strings.TrimPrefix(strings.TrimPrefix(after, "\r"), "\n")
	if rest == after || strings.TrimRight(before, "\r\n") == before {
		return s
	}
	return source.Span{From: len(before), To: len(f.text) - len(rest)}
}
