package web_test

import (
	"encoding/base64"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/ada/ada/internal/testing/seeded"
)

func TestAFileIsRecognisedByItsTextHoweverItIsSaved(t *testing.T) {
	s := serve(t)
	for file, kind := range map[string]string{
		"loan.pnml": "model", "loan.json": "model", "claim.bpmn": "bpmn", "shipping.dmn": "dmn", "loan.properties": "properties",
		"hyper/pin.smv": "system", "hyper/pad.bp": "system", "hyper/routes.txt": "system", "hyper/pin.hq": "formula",
		"logs/fines.rules": "rules", "logs/fines.xes": "log", "logs/fines.csv": "log",
	} {
		text := readFile(filepath.Join(seeded.Root(t), "examples", file))
		wide := []byte{0xff, 0xfe}
		for _, unit := range utf16.Encode([]rune(text)) {
			wide = append(wide, byte(unit), byte(unit>>8))
		}
		for i, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), string(wide)} {
			got := s.call("/api/v1/recognise", object{"base64": base64.StdEncoding.EncodeToString([]byte(saved))})
			if !strings.HasPrefix(got.body, `{"kind":"`+kind+`"`) {
				t.Errorf("%s, saved in way %d, gives %s", file, i, got.body)
			}
		}
	}
}
