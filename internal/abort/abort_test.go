package abort

import (
	"errors"
	"io"
	"testing"
)

func TestAScopeCatchesOnlyItsOwnErrors(t *testing.T) {
	type outer struct{}
	type inner struct{}
	err := Try[outer](func() {
		t.Errorf("the inner scope caught %v", Try[inner](func() { With[outer](io.EOF) }))
	})
	if !errors.Is(err, io.EOF) {
		t.Errorf("the outer scope caught %v", err)
	}
}
