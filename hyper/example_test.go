package hyper_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/ada/ada/dds"
	"github.com/ada/ada/hyper"
)

func ExampleCheck() {
	leaky, err := hyper.ReadSystem("leaky.smv", strings.NewReader(`
		MODULE main
		VAR secret : 0..9; shown : boolean;
		ASSIGN next(secret) := secret; init(shown) := FALSE; next(shown) := secret = 7;`))
	if err != nil {
		log.Fatal(err)
	}
	sameOutput, err := hyper.Parse(`forall A. forall B. G {"shown"_A = "shown"_B}`)
	if err != nil {
		log.Fatal(err)
	}
	r, err := hyper.Check(context.Background(), sameOutput, leaky)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Verdict())
	for _, trace := range r.Witness() {
		loop, _ := trace.Loop()
		fmt.Println(trace.Name(), "stays at", trace.Values(loop))
	}
	// Output:
	// violated
	// A stays at map[secret:0 shown:false]
	// B stays at map[secret:7 shown:true]
}

func ExampleNewSystem() {
	model, err := dds.Read("loan.json", strings.NewReader(`{
		"states": [{"id": 0, "name": "new", "initial": true}, {"id": 1, "name": "closed", "final": true}],
		"transitions": [{"source": 0, "target": 1, "name": "grant", "guard": "funds > 0"}, {"source": 0, "target": 1, "name": "refuse"}],
		"variables": [{"name": "funds", "type": "int", "initial": 0}]}`))
	if err == nil {
		model, err = model.WithInit("funds=5")
	}
	if err != nil {
		log.Fatal(err)
	}
	alwaysRefused, err := hyper.Parse(`forall A. F "refuse"_A`)
	if err != nil {
		log.Fatal(err)
	}
	r, err := hyper.Check(context.Background(), alwaysRefused, hyper.NewSystem(model))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Verdict(), "by", r.Witness()[0].Action(1))
	// Output: violated by grant
}
