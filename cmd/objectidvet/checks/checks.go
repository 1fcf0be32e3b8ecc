// Package checks has the checks of objectidvet, for tools such as golangci-lint to import.
// They are described at https://github.com/objectid/objectid/blob/main/cmd/objectidvet/README.md.
package checks

import "golang.org/x/tools/go/analysis"

// All returns every check.
func All() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		driverCheck, assertCheck, validCheck, definedCheck, embeddedCheck, omitemptyCheck, convertCheck, errorsisCheck,
	}
}
