package main

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

var errorsisCheck = newCheck("errorsis", "report == with ErrInvalid or ErrTimeRange, which are wrapped", checkErrors)

var (
	errorType  = types.Universe.Lookup("error").Type()
	oneError   = types.NewTuple(types.NewParam(token.NoPos, nil, "", errorType))
	unwrapType = types.NewSignatureType(nil, nil, nil, oneError, oneError, false) // func(error) error
)

func checkErrors(p *pass) {
	// == does match an error that the package passes around unwrapped.
	unwrapped := map[types.Object]bool{}
	learn := func(c inspector.Cursor) {
		if e, ok := c.Node().(ast.Expr); ok && p.libraryError(e) != nil && p.passesOn(parent(c)) {
			unwrapped[p.libraryError(e)] = true
		}
	}
	p.learnAndCheck(learn, func(c inspector.Cursor) {
		for _, pair := range compared(c.Node()) {
			err, target := p.TypesInfo.Types[pair[0]], p.libraryError(pair[1])
			if target == nil || unwrapped[target] || err.IsNil() || !types.AssignableTo(err.Type, errorType) ||
				p.walksErrorChain(c) {
				continue
			}
			p.report(pair[1], p.useErrorsIs(c.Node(), pair[1]),
				"objectid wraps %s, so this never matches; use errors.Is(err, objectid.%[1]s)", target.Name())
		}
	})
}

// libraryError returns ErrInvalid or ErrTimeRange if e names it, or else nil.
func (p *pass) libraryError(e ast.Expr) types.Object {
	e = ast.Unparen(e)
	if selector, ok := e.(*ast.SelectorExpr); ok {
		e = selector.Sel
	}
	name, _ := e.(*ast.Ident)
	object := p.TypesInfo.Uses[name]
	if declaredIn(object, library) && (object.Name() == "ErrInvalid" || object.Name() == "ErrTimeRange") {
		return object
	}
	return nil
}

// passesOn reports whether n hands an error in it to more of the package's code.
func (p *pass) passesOn(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.BinaryExpr, *ast.CaseClause, *ast.SwitchStmt, *ast.SelectorExpr:
		return false
	case *ast.CallExpr:
		callee := typeutil.StaticCallee(p.TypesInfo, n)
		return callee == nil || callee.Pkg() == p.Pkg
	}
	return true
}

// walksErrorChain reports whether c is in a function that sees the errors of a chain
// one by one: an Is method, or a function that may unwrap. There, == is right.
func (p *pass) walksErrorChain(c inspector.Cursor) bool {
	for function := range c.Enclosing((*ast.FuncDecl)(nil)) {
		if function.Node().(*ast.FuncDecl).Name.Name == "Is" {
			return true
		}
		for call := range function.Preorder((*ast.CallExpr)(nil)) {
			callee := typeutil.Callee(p.TypesInfo, call.Node().(*ast.CallExpr))
			if callee != nil && (callee.Name() == "Unwrap" || types.Identical(callee.Type(), unwrapType)) {
				return true
			}
		}
	}
	return false
}

// useErrorsIs returns the fix for a comparison with target. A switch has none, because
// the order of its cases would start to matter.
func (p *pass) useErrorsIs(n ast.Node, target ast.Expr) []analysis.TextEdit {
	comparison, ok := n.(*ast.BinaryExpr)
	if !ok {
		return nil
	}
	call, fix := p.qualify(n, "errors", "Is")
	if call == "" {
		return nil
	}
	if comparison.Op == token.NEQ {
		call = "!" + call
	}
	err := comparison.X
	if err == target {
		err = comparison.Y
	}
	return append(fix,
		replace(n.Pos(), err.Pos(), call+"("),
		replace(err.End(), n.End(), ", "+types.ExprString(target)+")"))
}
