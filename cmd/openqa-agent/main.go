// Command openqa-agent speaks to the models' services, so that test binaries
// hold no code for that. openqa starts it when a step needs a model.
package main

import (
	"os"

	"github.com/openqa-go/openqa/cmd/openqa-agent/internal/llm"
)

func main() { os.Exit(llm.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
