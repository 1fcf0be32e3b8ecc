// Objectidvet reports uses of the objectid package that compile, and then panic, lose
// data or give a wrong result. Run it in your module:
//
//	objectidvet ./...
//
// "objectidvet help" lists the checks, and the flag -NAME=false turns one off.
// "objectidvet -fix ./..." rewrites the assertions that panic on a result of MongoDB's driver.
package main

import (
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/objectid/objectid/cmd/objectidvet/checks"
)

func main() { multichecker.Main(checks.All()...) }
