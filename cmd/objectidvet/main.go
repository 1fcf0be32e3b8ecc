// Objectidvet reports uses of the objectid package that compile, and then lose data.
//
// Run it alone or through go vet:
//
//	objectidvet ./...
//	go vet -vettool=$(which objectidvet) ./...
//
// "objectidvet help" lists the checks. The flag -NAME=false turns one off, and -fix
// applies the cures that are mechanical.
package main

import (
	"go/ast"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/multichecker"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"
)

var checks = []*analysis.Analyzer{
	driverCheck, definedCheck, embeddedCheck, omitemptyCheck, convertCheck, errorsisCheck,
}

func main() { multichecker.Main(checks...) }

// newCheck returns a check that calls run once for each package. No check uses
// analysis facts, since those would load every dependency from source.
func newCheck(name, doc string, run func(*pass)) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     name,
		Doc:      doc,
		URL:      "https://" + library + "/blob/main/docs/objectidvet.md",
		Requires: []*analysis.Analyzer{inspect.Analyzer},
		Run: func(p *analysis.Pass) (any, error) {
			run(&pass{p, p.ResultOf[inspect.Analyzer].(*inspector.Inspector).Root()})
			return nil, nil
		},
	}
}

// A pass is one check at work on one package.
type pass struct {
	*analysis.Pass
	root inspector.Cursor
}

// learnAndCheck gives learn every node of the program, and then gives them to check.
// It does the same for the tests afterwards, so that a stand-in in a test cannot hide
// a mistake in the program.
func (p *pass) learnAndCheck(learn, check func(inspector.Cursor)) {
	for _, tests := range []bool{false, true} {
		for _, visit := range []func(inspector.Cursor){learn, check} {
			for file := range p.root.Children() {
				if p.inTest(file.Node()) == tests {
					for c := range file.Preorder() {
						visit(c)
					}
				}
			}
		}
	}
}

func (p *pass) inTest(n ast.Node) bool {
	return strings.HasSuffix(p.Fset.File(n.Pos()).Name(), "_test.go")
}
