package check

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ada/ada/internal/source"
)

func TestPropertiesFilesReadAlikeHoweverTheyAreSaved(t *testing.T) {
	const clean = "# rules\n\nE F kind == \"#\" # a \"string\n\t A G `a#b` > 0 \nE F s == \"\\\"#\"\nsound"
	const want = "3 E F kind == \"#\"|4 A G `a#b` > 0|5 E F s == \"\\\"#\"|6 sound|"
	utf16 := "\xff\xfe"
	for _, c := range clean {
		utf16 += string(c) + "\x00"
	}
	for _, saved := range []string{clean, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n") + "\r\n\r\n", strings.ReplaceAll(clean, "\n", "\r"), utf16} {
		file, err := source.Decode("rules", []byte(saved))
		if err != nil {
			t.Fatal(err)
		}
		all, err := Properties(file)
		got := ""
		for _, p := range all {
			got += fmt.Sprintf("%d %s|", p.Line, p.Body)
		}
		if got != want {
			t.Errorf("%q: got %q, %v", saved, got, err)
		}
	}
}

func TestAFileOfCommentsIsRefused(t *testing.T) {
	if all, err := Properties(&source.Text{File: "rules", Line: 1, Body: "# later\n"}); err == nil {
		t.Errorf("got %v; with no property, soundness would be checked in its place", all)
	}
}

func FuzzProperties(f *testing.F) {
	f.Add("E F s == \"\\\"#\" # c\r\nsound")
	f.Fuzz(func(t *testing.T, body string) {
		all, _ := Properties(&source.Text{Line: 1, Body: body})
		for _, p := range all {
			if p.Body == "" || strings.ContainsAny(p.Body, "\r\n") || !strings.Contains(body, p.Body) {
				t.Errorf("%q from %q", p.Body, body)
			}
		}
	})
}
