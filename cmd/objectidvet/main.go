// Objectidvet reports uses of the objectid package that compile, and then panic, lose
// data or give a wrong result. Run it through go vet:
//
//	go vet -vettool=$(which objectidvet) ./...
//
// "objectidvet help" lists the checks, and the flag -NAME=false turns one off.
// "objectidvet -fix ./..." applies the cures that are mechanical.
package main

import (
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/objectid/objectid/cmd/objectidvet/checks"
)

func main() { multichecker.Main(checks.All()...) }
