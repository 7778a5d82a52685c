package audit

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/ada/ada/ctlstar"
	"github.com/ada/ada/dds"
	"github.com/ada/ada/hyper"
	"github.com/ada/ada/pnml"
	"github.com/ada/ada/soundness"
)

// answer is what the result of each public checker has.
type answer interface {
	json.Marshaler
	Verdict() dds.Verdict
	Reason() string
	Notes() []string
}

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

func TestTheGoPackagesAnswerAsTheCommandLineDoes(t *testing.T) {
	const net, system, formula = "../../../examples/order.pnml", "../../../examples/hyper/pin.smv", `forall A. G !"refused"_A`
	ctx, m := t.Context(), must(pnml.Read(net, strings.NewReader(read(t, net))))
	keypad := must(hyper.ReadSystem(system, strings.NewReader(read(t, system))))
	for _, c := range []struct {
		answer
		args []string
	}{
		{must(soundness.Check(ctx, m)), []string{"check", net}},
		{must(ctlstar.Check(ctx, m, "A F final", ctlstar.FullMap())), []string{"check", net, "-p", "A F final", "--map"}},
		{must(ctlstar.Check(ctx, m, "A F final", ctlstar.FinalRuns(), ctlstar.NoMap())), []string{"check", net, "-p", "A F final", "--runs", "final", "--no-map"}},
		{must(hyper.Check(ctx, must(hyper.Parse(formula)), keypad)), []string{"hyper", system, "-p", formula}},
	} {
		r := ada(t, append(c.args, "--json")...)
		r.start().ends(map[dds.Verdict]string{dds.Holds: "exit status 0", dds.Violated: "exit status 1"}[c.Verdict()], ``, ``)
		printed := jsonLines(t, r.stdout.String())
		delete(printed[0].(map[string]any), "version") // that of the program
		if marshalled := must(c.MarshalJSON()); !reflect.DeepEqual(printed, jsonLines(t, string(marshalled))) {
			t.Errorf("%q prints\n%sbut the package gives\n%s", c.args, &r.stdout, marshalled)
		}
		if c.Reason() != "" || len(c.Notes()) != len(printed[0].(map[string]any)["notes"].([]any)) {
			t.Errorf("%q: the reason %q, and the notes %q", c.args, c.Reason(), c.Notes())
		}
	}
}

func TestADeadlineGivesUnknownAndCancellingAnError(t *testing.T) {
	m := must(dds.Read(endless, strings.NewReader(read(t, endless))))
	for name, check := range map[string]func(context.Context) (answer, error){
		"soundness": func(ctx context.Context) (answer, error) { return soundness.Check(ctx, m) },
		"ctlstar":   func(ctx context.Context) (answer, error) { return ctlstar.Check(ctx, m, "A G E F final") },
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		if a, err := check(ctx); err != nil || a.Verdict() != dds.Unknown || a.Reason() == "" {
			t.Errorf("%s at its deadline: %+v, %v", name, a, err)
		}
		cancel()
		ctx, cancel = context.WithCancel(t.Context())
		time.AfterFunc(50*time.Millisecond, cancel)
		if _, err := check(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("%s when cancelled: %v", name, err)
		}
	}
}
