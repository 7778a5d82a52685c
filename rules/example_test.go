package rules_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/ada/ada/dds"
	"github.com/ada/ada/rules"
)

func ExampleBook_Log() {
	book, err := rules.Read("desk.rules", strings.NewReader(`in time := G ("Ask" -> F[<=2d] "Answer")`))
	if err != nil {
		log.Fatal(err)
	}
	events := strings.NewReader(`id,task,day
A,Ask,2024-03-01
B,Ask,2024-03-04
`)
	show := func(f rules.Finding) error {
		fmt.Printf("%s %s %q\n", f.Case, f.Verdict, f.Deadline)
		return nil
	}
	summary, err := book.Log(context.Background(), "desk.csv", events, show, rules.Columns("id", "task", "day"), rules.Now("2024-03-05"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n%s\n", summary.Rules[0], summary.Notes[0])
	// Output:
	// A violated ""
	// B unknown "2024-03-07"
	// {Rule:in time Holds:0 Violated:1 Unknown:1 Activated:2}
	// "Answer" never occurs in "task"; the nearest that does is "Ask"
}

func ExampleBook_Check() {
	m, err := dds.Read("desk.json", strings.NewReader(`{
	  "states": [{"id": "idle", "initial": true, "final": true}, {"id": "busy"}],
	  "transitions": [{"source": "idle", "target": "busy", "name": "Ask"}, {"source": "busy", "target": "idle", "name": "Answer"}],
	  "variables": []}`))
	if err != nil {
		log.Fatal(err)
	}
	book, err := rules.Read("desk.decl", strings.NewReader("Chain Response[Ask, Answer]\nAbsence3[Ask]"))
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range book.Names() {
		r, err := book.Check(context.Background(), m, name)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(name, r.Verdict())
	}
	// Output:
	// Chain Response[Ask, Answer] holds
	// Absence3[Ask] violated
}
