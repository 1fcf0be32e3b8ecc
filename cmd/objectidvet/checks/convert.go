package checks

import (
	"go/ast"
	"go/types"
)

var convertCheck = newCheck("convert", "report an Of[T] converted straight to another", checkConversions)

func checkConversions(p *pass) {
	for c := range p.root.Preorder((*ast.CallExpr)(nil)) {
		call := c.Node().(*ast.CallExpr)
		if !p.Types[call.Fun].IsType() {
			continue
		}
		from, to := p.TypeOf(call.Args[0]), p.TypeOf(call)
		if isLibraryType(from, "Of") && isLibraryType(to, "Of") && !types.Identical(from, to) {
			p.report(call, "this passes off a value of %s as %s; if you mean to, write %[2]s(objectid.ID(%[3]s))",
				p.show(from), p.show(to), types.ExprString(call.Args[0]))
		}
	}
}
