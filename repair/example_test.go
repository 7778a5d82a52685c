package repair_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/ada/ada/repair"
)

func ExampleFind() {
	file, err := os.Open("../examples/loan.pnml")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	found, err := repair.Find(context.Background(), "loan.pnml", file, repair.OnlyRestrict())
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range found.Repairs()[0].Changes() {
		was, now := change.Guards()
		fmt.Printf("%s: %s becomes %s\n", change.Kind(), was, now)
	}
	// Output: restrict: amount' > 0 becomes amount' > 0 && amount' != 5000
}
