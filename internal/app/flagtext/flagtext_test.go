package flagtext

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ada/ada/internal/setting"
)

func TestEveryMentionHasOneSpelling(t *testing.T) {
	files, _ := filepath.Glob("../../setting/*.go")
	declared := 0
	for _, file := range files {
		code, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		declared += len(regexp.MustCompile(`Mention += "`).FindAll(code, -1))
	}
	if declared != len(spellings) {
		t.Errorf("%d mentions have %d spellings", declared, len(spellings))
	}
	for mention, spelling := range spellings {
		if got := Spell("a " + string(mention) + " b"); got != "a "+spelling+" b" {
			t.Errorf("%q is spelt %q", mention, got)
		}
		for other := range spellings {
			if other != mention && strings.Contains(string(other), string(mention)) {
				t.Errorf("%q is a part of %q", mention, other)
			}
		}
	}
}

func TestTheLimitOnMarkingsNamesItsFlag(t *testing.T) {
	if got := Spell("the limit was reached" + string(setting.RaiseMaxStates)); got != "the limit was reached (--max-states)" {
		t.Error(got)
	}
}
