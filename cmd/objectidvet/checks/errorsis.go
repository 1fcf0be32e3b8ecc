package checks

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

var errorsisCheck = newCheck("errorsis", "report == with ErrInvalid or ErrTimeRange, which are wrapped", checkErrors)

func checkErrors(p *pass) {
	for c := range p.root.Preorder((*ast.BinaryExpr)(nil), (*ast.SwitchStmt)(nil)) {
		for _, pair := range compared(c.Node()) {
			err, target := pair[0], pair[1]
			if p.isLibraryError(target) && !p.Types[err].IsNil() && types.AssignableTo(p.TypeOf(err), p.TypeOf(target)) && !p.walksErrorChain(c) {
				p.report(target, "objectid wraps this error, so == misses it; write %serrors.Is(%s, %s)",
					negation(c.Node()), types.ExprString(err), types.ExprString(target))
			}
		}
	}
}

func (p *pass) isLibraryError(e ast.Expr) bool {
	e = ast.Unparen(e)
	if selector, ok := e.(*ast.SelectorExpr); ok {
		e = selector.Sel
	}
	name, _ := e.(*ast.Ident)
	return pathOf(p.Uses[name]) == library && (name.Name == "ErrInvalid" || name.Name == "ErrTimeRange")
}

// walksErrorChain reports whether c is in a function that sees the errors of a chain
// one by one: an Is method, or a function that calls Unwrap. There, == is right.
func (p *pass) walksErrorChain(c inspector.Cursor) bool {
	for function := range c.Enclosing((*ast.FuncDecl)(nil)) {
		if function.Node().(*ast.FuncDecl).Name.Name == "Is" {
			return true
		}
		for call := range function.Preorder((*ast.CallExpr)(nil)) {
			if callee := typeutil.Callee(p.Info, call.Node().(*ast.CallExpr)); callee != nil && callee.Name() == "Unwrap" {
				return true
			}
		}
	}
	return false
}
