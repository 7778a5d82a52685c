package table

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
)

func TestFormats(t *testing.T) {
	for format, want := range map[Format]string{
		Text: "row 3  holds  may end true  states a; b  input:row==1 \n",
		JSON: `{"row":3,"verdict":"holds","may_end":true,"states":["a","b"],"input:row":"=1\n"}` + "\n",
		CSV:  "row,verdict,reason,may_end,states,input:row\n3,holds,,true,\"a; b\",\"'=1\n\"\n",
	} {
		var out strings.Builder
		w := New(&out, format, []string{"row", "verdict", "reason", "may_end", "states"}, []string{"row"})
		w.Int(3)
		w.String("holds")
		w.String("")
		w.Bool(true)
		w.List([]string{"a", "b"})
		w.String("=1\n")
		if err := errors.Join(w.End(), w.Flush()); err != nil || out.String() != want {
			t.Errorf("got %q, %v\nwant %q", &out, err, want)
		}
	}
}

func cell(t *testing.T, format Format, text string) string {
	var out strings.Builder
	w := New(&out, format, []string{"n"}, []string{"text"})
	w.Int(1)
	w.String(text)
	if err := errors.Join(w.End(), w.Flush()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFormulasStayText(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "@SUM(A1)": "'@SUM(A1)", "+A1": "'+A1", "-2+3": "'-2+3", " =1": "' =1", "\tx": "\"'\tx\"", "a;=1": `"a;=1"`,
		"-5": "-5", "+1.5e3": "+1.5e3", "-1,5": `"-1,5"`, "a=b": "a=b",
	} {
		if got := cell(t, CSV, text); got != "n,text\n1,"+want+"\n" {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// FuzzText reads a cell back with the standard library.
func FuzzText(f *testing.F) {
	for _, text := range []string{"plain", `say "no", \`, " é\n\x1b ", "=1", "<&>"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ReplaceAll(strings.ToValidUTF8(text, "?"), "\r", "") // encoding/csv drops CR before LF
		var object struct{ Text string }
		if err := json.Unmarshal([]byte(cell(t, JSON, text)), &object); err != nil || object.Text != text {
			t.Errorf("JSON: %q, %v", object.Text, err)
		}
		records, err := csv.NewReader(strings.NewReader(cell(t, CSV, text))).ReadAll()
		if err != nil || len(records) != 2 || records[1][1] != text && records[1][1] != "'"+text || strings.HasPrefix(records[1][1], "=") {
			t.Errorf("CSV: %q, %v", records, err)
		}
		if line := cell(t, Text, text); strings.Count(line, "\n") != 1 || strings.Contains(line, "\x1b") {
			t.Errorf("text: %q", line)
		}
	})
}

func TestAFailedWriteShows(t *testing.T) {
	in, out := io.Pipe()
	_ = in.Close()
	w := New(out, CSV, []string{"n"}, nil)
	if err := w.Flush(); !errors.Is(err, io.ErrClosedPipe) || w.End() == nil {
		t.Errorf("got %v", err)
	}
}
