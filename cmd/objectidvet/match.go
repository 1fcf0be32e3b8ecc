package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
)

const (
	library  = "github.com/objectid/objectid"
	driverV1 = "go.mongodb.org/mongo-driver/"
	driverV2 = "go.mongodb.org/mongo-driver/v2/"
)

func declaredIn(object types.Object, importPath string) bool {
	return object != nil && object.Pkg() != nil && object.Pkg().Path() == importPath
}

// isLibraryType reports whether t is one of the named types of objectid, or an alias of one.
func isLibraryType(t types.Type, names ...string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && declaredIn(named.Obj(), library) && slices.Contains(names, named.Obj().Name())
}

func isID(t types.Type) bool { return isLibraryType(t, "ID", "Of", "NullID", "NullOf", "Binary") }

// bsonOf returns the path of the package that has ObjectID, in the driver that declares
// object. It returns "" if no driver does.
func bsonOf(object types.Object) string {
	switch {
	case object == nil || object.Pkg() == nil:
		return ""
	case strings.HasPrefix(object.Pkg().Path(), driverV2):
		return driverV2 + "bson"
	case strings.HasPrefix(object.Pkg().Path(), driverV1):
		return driverV1 + "bson/primitive"
	}
	return ""
}

// bsonOfType is like bsonOf, for a type that must have one of the names.
func bsonOfType(t types.Type, names ...string) string {
	if named, ok := types.Unalias(t).(*types.Named); ok && slices.Contains(names, named.Obj().Name()) {
		return bsonOf(named.Obj())
	}
	return ""
}

func withoutPointer(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// compared returns the pairs that n compares: with ==, with !=, or in the cases of a
// switch. Each pair comes in both orders.
func compared(n ast.Node) (pairs [][2]ast.Expr) {
	add := func(x, y ast.Expr) { pairs = append(pairs, [2]ast.Expr{x, y}, [2]ast.Expr{y, x}) }
	switch n := n.(type) {
	case *ast.BinaryExpr:
		if n.Op == token.EQL || n.Op == token.NEQ {
			add(n.X, n.Y)
		}
	case *ast.SwitchStmt:
		if n.Tag != nil {
			for _, value := range cases(n.Body) {
				add(n.Tag, value)
			}
		}
	}
	return pairs
}

func cases(body *ast.BlockStmt) (all []ast.Expr) {
	for _, clause := range body.List {
		all = append(all, clause.(*ast.CaseClause).List...)
	}
	return all
}

// switchedOn returns the x of "switch x.(type)" or "switch v := x.(type)".
func switchedOn(n *ast.TypeSwitchStmt) ast.Expr {
	if assignment, ok := n.Assign.(*ast.AssignStmt); ok {
		return ast.Unparen(assignment.Rhs[0]).(*ast.TypeAssertExpr).X
	}
	return ast.Unparen(n.Assign.(*ast.ExprStmt).X).(*ast.TypeAssertExpr).X
}

// parent returns the node around c, other than parentheses.
func parent(c inspector.Cursor) ast.Node {
	if _, ok := c.Parent().Node().(*ast.ParenExpr); ok {
		return parent(c.Parent())
	}
	return c.Parent().Node()
}
