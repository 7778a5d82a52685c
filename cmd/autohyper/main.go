// Command autohyper checks hyperproperties with ada, behind AutoHyper's command line.
package main

import (
	"context"
	"os"

	"github.com/ada/ada/internal/app/autohyper"
)

func main() {
	os.Exit(autohyper.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
