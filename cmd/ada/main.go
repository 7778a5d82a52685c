// Command ada is a model checker for processes with data.
package main

import (
	"context"
	"os"

	"github.com/ada/ada/internal/app/cli"
)

func main() {
	os.Exit(cli.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
