package rows

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

// read spells the number n, the Boolean b and the string s of each row, and then the notes.
func read(in io.Reader, options Options) (rows, notes string, err error) {
	r := New(context.Background(), "f", in, options)
	columns, types := []Attribute{r.WantAttribute("n"), r.WantAttribute("b"), r.WantAttribute("s")}, []expr.Type{expr.RatType, expr.BoolType, expr.StringType}
	if err := r.Start(); err != nil {
		return "", "", err
	}
	var all []string
	for r.Next() {
		var cells []string
		for i, column := range columns {
			value, ok, err := r.Value(column.Event, types[i])
			if !ok && err == nil {
				value, ok, err = r.Value(column.Trace, types[i])
			}
			if err != nil {
				return "", "", err
			}
			cells = append(cells, map[bool]string{true: value.Format(types[i]), false: "-"}[ok])
		}
		if !r.TraceEnd {
			all = append(all, strings.Join(cells, " "))
		}
	}
	return strings.Join(all, "|"), strings.Join(r.Notes(), "|"), r.Err()
}

func zipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return b.String()
}

const (
	clean      = "n,b,s\n1.5,true,NA\n,false,é\n"
	cleanRows  = "1.5 true NA|- false é"
	cleanLines = `{"n": 1.5, "b": true, "s": "NA"}` + "\n" + `{"b": false, "s": "\u00e9"}` + "\n"
	twoEvents  = `<event><float key="n" value="1.5"/><boolean key="b" value="true"/><string key="s" value="NA"/></event>
		<event><boolean key="b" value="false"/><string key="s" value="é"/></event>`
	cleanXES = "<log><trace>" + twoEvents + "</trace></log>"
)

func TestSavedFormsReadLikeTheCleanFile(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for name, test := range map[string]struct{ text, note string }{
		"clean":                           {clean, ""},
		"gzip":                            {zipped(clean), ""},
		"two gzip members":                {zipped(clean[:9]) + zipped(clean[9:]), ""},
		"BOM and CRLF":                    {"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), ""},
		"CR":                              {strings.ReplaceAll(clean, "\n", "\r"), ""},
		"no last line end":                {strings.TrimSpace(clean), ""},
		"UTF-16 and tabs":                 {utf16, ""},
		"German Excel":                    {"n;b;s\n1,5;TRUE;NA\n;FALSE;é\n", ""},
		"pandas":                          {",n,b,s\n0,1.5,True,NA\n1,NaN,False,é\n", ""},
		"quoted":                          {`"n","b","s"` + "\n" + `"1,5","1","NA"` + "\n" + `"","0","é"`, ""},
		"padded":                          {"n , b , s\n 1.5 , t , NA\nnull, f , é \n", ""},
		"blank lines":                     {"\n\nn,b,s\n\n1.5,true,NA\n  \n,false,é\n\n", ""},
		"empty rows":                      {"n,b,s\n,,\n1.5,true,NA\n,false,é\n,,\n", "skipped 2 rows in which every cell is empty"},
		"title":                           {"Fines, by day;;\n;;\nn;b;s\n1.5;true;NA\n;false;é\n", "the header is on line 3; skipped 1 row above it"},
		"a separator ends the header":     {"n,b,s,\n1.5,true,NA\n,false,é,\n", ""},
		"sep line":                        {"sep=;\nn;b;s\n1.5;true;NA\n;false;é\n", "the header is on line 2; skipped 1 row above it"},
		"joined files":                    {"n,b,s\n1.5,true,NA\n\ufeffn,b,s\n,false,é\n", "skipped 1 repeat of the header"},
		"line breaks":                     {"x,y,n,b,s\n\"a\nb\",c\"d,1.5,true,NA\n\"\"\"\n\",\"\n\",,false,é\n", ""},
		"; in a long name":                {"n,\"see;b;s;\nbelow\",b,s\n1.5,,true,NA\n,,false,é\n", ""},
		"JSON Lines":                      {cleanLines, ""},
		"JSON from Python":                {"\ufeff" + `{"n": 15e-1, "b": "TRUE", "s": "NA", "x": [{"n": 2}]}` + "\r\n\r\n" + `{"n": NaN, "b": false, "s": "é", "x": {"n": 3}}`, ""},
		"XES":                             {cleanXES, ""},
		"gzipped XES":                     {zipped(cleanXES), ""},
		"Latin-1 XES":                     {`<?xml version="1.0" encoding="ISO-8859-1"?>` + strings.ReplaceAll(cleanXES, "é", "\xe9"), ""},
		"a mark outranks the declaration": {"\ufeff" + `<?xml version="1.0" encoding="ISO-8859-1"?>` + cleanXES, ""},
		"XES with references and prefixes": {
			strings.NewReplacer("é", "&#233;", "</", "</x:", "<", "<x:", `"`, "'").Replace(cleanXES), "",
		},
		"XES with what is no data": {`<!-- <trace> --><log><global scope="event"><float key="n" value="0"/></global><float key="n" value="7"/><trace>` +
			strings.Replace(twoEvents, `"false"/>`, `"false"><float key="n" value="8"/></boolean><list key="l"><values><int key="n" value="9"/></values></list>`, 1) +
			"<![CDATA[<event>]]></trace><trace/></log>", ""},
	} {
		for _, in := range []io.Reader{strings.NewReader(test.text), iotest.OneByteReader(strings.NewReader(test.text))} {
			if rows, notes, err := read(in, Options{}); rows != cleanRows || notes != test.note || err != nil {
				t.Errorf("%s, through a %T: %q, notes %q, %v", name, in, rows, notes, err)
			}
		}
	}
}

func TestWhatIsRead(t *testing.T) {
	for _, test := range []struct {
		text       string
		decimal    byte
		rows, note string
	}{
		{"n;s\n1.234;a\n", '.', "1.234 - a", ""},
		{"n\n1,234\n", ',', "1.234 - -", ""},
		{"n;s\n0,5;a\n1,234;b\n", 0, "0.5 - a|1.234 - b", ""},
		{"n,s\n1,null\n2,\"null\"\n3,NaN\n4,\" #\"\n", 0, "1 - -|2 - null|3 - NaN|4 -  #", ""},
		{"n\n1\n\n\"\"\n2\n\n", 0, "1 - -|- - -|2 - -", "skipped 1 row in which every cell is empty"},
		{"day,n\n1,5\nTotal,5\n", 0, "5 - -|5 - -", `line 3 starts with "Total"`},
		{"s\ne\u0301\n", 0, "- - e\u0301", "accents as separate characters (first on line 2)"},
		{`<log><trace><event/><event><int key="n" value="2"/></event><int key="n" value="1"/></trace><trace><event/></trace></log>`, 0, "1 - -|2 - -|- - -", ""},
		{"n,b,s\nNA,NA,NA\nNaT,<NA>,NaT\n", 0, "- - NA|- - NaT", ""},
		{"n,s\n1,a\n-Inf,INF\n", 0, "1 - a|- - INF", `column "n" has INF, an infinite number (first on line 3)`},
		{`{"n": -Infinity, "s": "Infinity"}`, 0, "- - Infinity", "has INF"},
		{`<log><trace><string key="s" value="a"/><event><string key="s" value=""/><string key="n" value=""/></event><event><int key="s" value=""/></event></trace></log>`, 0, "- - |- - a", ""},
		{"<log><event/><trace><event/></trace>\n<event><int key='n' value='1'/></event></log>", 0, "- - -", "skipped 2 events outside every trace (first on line 1)"},
		{`<log><trace><event><float key="s" value="nan"/></event></trace></log>`, 0, "- - -", ""},
	} {
		if rows, notes, err := read(strings.NewReader(test.text), Options{Decimal: test.decimal}); rows != test.rows || !strings.Contains(notes, test.note) || err != nil {
			t.Errorf("%q: %q, notes %q, %v", test.text, rows, notes, err)
		}
	}
}

var faults = map[string]string{
	" \n":                       "f: it is empty",
	"PK\x03\x04":                "f: this is a zip file or a spreadsheet",
	zipped(clean)[:30]:          "f: the gzip file is cut short",
	"n,s\n1,\xe9\n":             "f:2: this is not UTF-8",
	"n,n\n":                     `f:1: two columns are called "n"`,
	"n,s\n1,5,a\n":              "f:2: this row has 3 cells, but the header on line 1 has 2",
	"n,s\n1,a\n2":               "f:3: this row has 1 cell",
	"n\n1,5\n":                  "set the comma as the decimal mark",
	"n,s\n1,\"a\n2,b\n":         "f:2: a quoted cell is never closed",
	"n,s\n1,\"a\"b\n":           "f:2: text follows the closing quote",
	"n;s\n1.234;a\n":            `f:2: column "n": "1.234" may have a decimal mark or a thousands separator`,
	"n,s\n\"1,234\",a\n":        "may have a decimal mark or a thousands separator",
	"n;s\n0,5;a\n1.234;a\n":     `f:3: column "n": "1.234" has a thousands separator`,
	"n;s\n1.234,5;a\n":          "has a thousands separator",
	"n\nNIL\n":                  `f:2: column "n": "NIL" is not a number`,
	"n\n2024-01-05\n":           `"2024-01-05" is a date, not a number`,
	"n\n1e1000\n":               "the limit of 1,000 digits",
	"b\n2\n":                    `"2" is not true or false`,
	`[{"n": 1}]`:                "f:1: this is a JSON array",
	"{\n\"n\": 1}":              "f:1: not JSON Lines",
	"{}\n7":                     "f:2: expected a JSON object",
	`{"n": 1, "n": 2}`:          `"n" is given twice`,
	`{"n": [1]}`:                "holds a list or an object",
	"<pnml/>":                   "starts with <pnml>",
	"<log>\n<trace>":            "f:2: the file is cut short: <trace> is never closed",
	"<log>\n<trace":             "f:2: the file is cut short",
	"<log><trace></log>":        "</log> closes <trace>",
	"<log><global><event/>":     "an <event> stands inside <global>",
	"<!DOCTYPE log [<!ENTITY>]": "entity declarations are not supported",

	`<log><trace><event><int key="n" value=1/>`:                           "needs quotes",
	`<log><trace><event><int key="n" value="&x;"/>`:                       "malformed XML",
	`<log><trace><event><int key="n" value="1" value="9"/>`:               "has the attribute value twice",
	`<log><trace><event><int key="x" key="n" value="9"/>`:                 "has the attribute key twice",
	"<log>\r<trace\r>\r\n<event\r\n>\n\r</log>":                           "f:7: malformed XML",
	`<log><trace><event><list key="n">`:                                   "is a <list> with no value",
	`<log><trace><event><int key="n" value="1"/><int key="n" value="2"/>`: "is given twice",
	`{"x": ` + strings.Repeat("[", 10_001) + strings.Repeat("]", 10_001):  "the limit of 10,000",
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range faults {
		_, _, err := read(strings.NewReader(text), Options{})
		if _, ok := errors.AsType[*source.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %s", text, err, want)
		}
	}
}

type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

// Each gzip member unpacks to 64 kB, and they never end.
func TestEndlessRowsMeetALimit(t *testing.T) {
	for _, test := range [][3]string{
		{"n\n", "1", "limit of 1 MB"}, {"s\n\"", "\",\"\n", "limit of 1 MB"}, {`{"s": "`, "a", "limit of 1 MB"},
		{`<log><trace><event><string key="s" value="`, "a", "limit of 1 MB"}, {"<log><trace><event>", `<int key="x" value="1"/>`, "limit of 1 MB"},
		{"<log><trace><event>", " ", "limit of 1 MB"}, {"<log><!--", "a", "limit of 1 MB"}, {"<log>", "<a>", "limit of 10,000"},
		{"<log>", "<" + strings.Repeat("a", 60_000) + ">", "no element of XES"},
	} {
		in := io.MultiReader(strings.NewReader(zipped(test[0])), endless(zipped(strings.Repeat(test[1], chunk/len(test[1])))))
		if _, _, err := read(in, Options{}); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("%q and then %.30q for ever: %v", test[0], test[1], err)
		}
	}
}

// On a pipe, a row comes as soon as it is whole, and a wait for the next one ends with the context.
func TestRowsComeWithoutDelay(t *testing.T) {
	for _, text := range []string{"n\n1\n", "n\r1\r", `{"n": 1}` + "\n", `<log><trace><event><int key="n" value="1"/></event>`} {
		ctx, cancel := context.WithCancel(t.Context())
		in, out := io.Pipe()
		go fmt.Fprint(out, text)
		r := New(ctx, "f", in, Options{})
		n := r.Want("n")
		if err := r.Start(); err != nil || !r.Next() || r.Cell(n).Text != "1" {
			t.Errorf("%q: %v, %v", text, err, r.Err())
		}
		r.in.idle = func() error { cancel(); return nil }
		if r.Next() || !errors.Is(r.Err(), context.Canceled) {
			t.Errorf("%q, at the wait: %v", text, r.Err())
		}
		cancel()
		_ = out.Close()
	}
}

// FuzzRead wants a plain error or none, and the same rows however the bytes arrive.
func FuzzRead(f *testing.F) {
	for _, text := range []string{clean, cleanLines, cleanXES, "n;s\n1,5;\"a\n\"\"\"\n", "n\n2024-03-01 01:00:00+0100"} {
		f.Add(text)
	}
	for text := range faults {
		f.Add(text[:min(len(text), 100)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		rows, _, err := read(strings.NewReader(text), Options{})
		if _, plain := errors.AsType[*source.Error](err); err != nil && !plain {
			t.Fatal(err)
		}
		if again, _, fault := read(iotest.OneByteReader(strings.NewReader(text)), Options{Whole: true}); err == nil && (fault != nil || again != rows) {
			t.Fatalf("%q at once, but byte by byte %q, %v", rows, again, fault)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for name, text := range map[string]string{
		"CSV": clean + strings.Repeat(clean[6:], 50_000), "JSON": strings.Repeat(cleanLines, 50_000),
		"XES": "<log>" + strings.Repeat("<trace>"+twoEvents+"</trace>", 50_000) + "</log>",
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				r := New(b.Context(), "f", strings.NewReader(text), Options{})
				n := r.Want("n")
				for err := r.Start(); err == nil && r.Next(); {
					_, _, err = r.Value(n, expr.RatType)
				}
			}
		})
	}
}
