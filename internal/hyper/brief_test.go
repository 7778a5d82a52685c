package hyper

import (
	"testing"

	"github.com/ada/ada/internal/source"
)

func TestABriefCheckLeavesOtherEnginesAlone(t *testing.T) {
	const formula = `forall A. G {"x"_A >= 0}`
	for name, r := range map[string]Request{
		"wide":    {Systems: []File{{"m", []byte("MODULE main VAR x : 0..1000000000;")}}},
		"spot":    {Systems: []File{{"m", []byte("MODULE main VAR x : 0..1;")}}, Options: Options{Engine: Spot}},
		"process": {Systems: []File{{"m", []byte("{")}}},
	} {
		r.Formula = &source.Text{Body: formula}
		if result, err := r.CheckBriefly(t.Context()); result != nil || err != nil {
			t.Errorf("%s: got %v, %v", name, result, err)
		}
	}
}
