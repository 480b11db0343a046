// Command openqa turns browser tests written in English into Go tests, and
// runs them.
package main

import (
	"os"

	"github.com/openqa-go/openqa/internal/app/cli"
)

func main() { os.Exit(cli.Main(os.Args, os.Stdin, os.Stdout, os.Stderr)) }
