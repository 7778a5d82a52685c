package replay_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/ada/ada/pnml"
	"github.com/ada/ada/replay"
)

const events = `id,activity,sum
L1,File,5000
L2,File,800
L2,Assess,
L3,Assess,
`

func ExampleLog() {
	file, err := os.Open("../examples/loan.pnml")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	m, err := pnml.Read("loan.pnml", file)
	if err != nil {
		log.Fatal(err)
	}
	show := func(c *replay.Case) error {
		number, activity, _ := c.Event()
		fmt.Printf("%s %s %t %v %d %q %q %q\n", c.Name(), c.Verdict(), c.Fits(), c.States(), number, activity, c.Reason(), c.Condition())
		return nil
	}
	if _, err := replay.Log(context.Background(), m, "E F final", "events.csv", strings.NewReader(events), show,
		replay.Columns("id", "activity"), replay.Variable("amount", "sum"), replay.KeepGoing()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// L1 violated true [[Filed]] 0 "File" "" "amount != 5000"
	// L2 holds true [[Assessed]] 0 "" "" ""
	// L3 unknown false [] 0 "Assess" "order" ""
}

func ExampleAlign() {
	file, err := os.Open("../examples/logs/fine.pnml")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	m, err := pnml.Read("fine.pnml", file)
	if err != nil {
		log.Fatal(err)
	}
	show := func(c *replay.Case) error {
		cost, _ := c.Cost()
		fitness, _ := c.Fitness()
		fmt.Println(c.Name(), c.Verdict(), cost, fitness, c.Markings())
		for _, move := range c.Moves() {
			number, ok := move.Event()
			fmt.Println(" ", move.Kind(), move.Activity(), number, ok)
			for _, name := range move.Variables() {
				logged, written := move.Values(name)
				fmt.Println("   ", name, logged, written)
			}
		}
		return nil
	}
	const events = "id,activity,amount,ruling\nF1,Issue,0,\nF1,Appeal,,\nF1,Decide,,withdrawn\nF1,Archive,,\n"
	if _, err := replay.Log(context.Background(), m, "E F final", "events.csv", strings.NewReader(events), show,
		replay.Columns("id", "activity"), replay.Align(), replay.Jobs(2)); err != nil {
		log.Fatal(err)
	}
	// Output:
	// F1 violated 2 0.5 1
	//   sync Issue 0 true
	//     amount 0 1
	//   sync Appeal 1 true
	//   sync Decide 2 true
	//   log Archive 3 true
}
