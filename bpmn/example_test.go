package bpmn_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/ada/ada/bpmn"
	"github.com/ada/ada/dmn"
	"github.com/ada/ada/soundness"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func Example() {
	ctx := context.Background()
	tableFile, diagramFile := must(os.Open("../examples/shipping.dmn")), must(os.Open("../examples/shipping.bpmn"))
	defer tableFile.Close()
	defer diagramFile.Close()

	tables := must(dmn.Read("shipping.dmn", tableFile))
	faults, _ := must(dmn.Check(ctx, tables[0])).Problems()
	for _, p := range faults {
		fmt.Println(tables[0].ID(), p.Kind(), p.Rules(), p.Example())
	}

	models := must(bpmn.Read("shipping.bpmn", diagramFile, bpmn.Options{Tables: tables}))
	problems, _ := must(soundness.Check(ctx, models[0])).Problems()
	for _, p := range problems {
		fmt.Println(p.Kind(), "at", p.Element(), "when", p.When())
	}
	// Output:
	// carrier gap [] map[express:true weight:1]
	// carrier overlap [Rule_1 Rule_2] map[express:false weight:2]
	// gap at Gateway_1 when carrier != "post" && carrier != "courier"
}
