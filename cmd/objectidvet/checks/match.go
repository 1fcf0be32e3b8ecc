package checks

import (
	"fmt"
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

func pathOf(object types.Object) string {
	if object == nil || object.Pkg() == nil {
		return ""
	}
	return object.Pkg().Path()
}

// declarerOf returns the path of the package that declares t, if t has one of the names
// or is an alias of such a type.
func declarerOf(t types.Type, names ...string) string {
	if named, ok := types.Unalias(t).(*types.Named); ok && slices.Contains(names, named.Obj().Name()) {
		return pathOf(named.Obj())
	}
	return ""
}

func isLibraryType(t types.Type, names ...string) bool { return declarerOf(t, names...) == library }

func isID(t types.Type) bool { return isLibraryType(t, "ID", "Of", "NullID", "NullOf", "Binary") }

// bsonOf is given a package of either driver, and returns that driver's package with
// ObjectID. For any other package it returns "".
func bsonOf(importPath string) string {
	switch {
	case strings.HasPrefix(importPath, driverV2):
		return driverV2 + "bson"
	case strings.HasPrefix(importPath, driverV1):
		return driverV1 + "bson/primitive"
	}
	return ""
}

// bsonOfType is like bsonOf, for a type that must have one of the names.
func bsonOfType(t types.Type, names ...string) string { return bsonOf(declarerOf(t, names...)) }

// importedBSON is like bsonOf, for the driver that the package imports. Of two, it takes v2.
func (p *pass) importedBSON() (bson string) {
	for _, imported := range p.Pkg.Imports() {
		bson = max(bson, bsonOf(imported.Path()))
	}
	return bson
}

// functionOf returns the top-level declaration around c. A closure belongs to its function.
func functionOf(c inspector.Cursor) inspector.Cursor {
	for declaration := range c.Enclosing((*ast.FuncDecl)(nil), (*ast.ValueSpec)(nil)) {
		c = declaration
	}
	return c
}

// rootOf returns the first name in e, which is the doc of doc["x"].
func (p *pass) rootOf(e ast.Expr) types.Object {
	for n := range ast.Preorder(e) {
		if name, ok := n.(*ast.Ident); ok {
			return p.ObjectOf(name)
		}
	}
	return nil
}

// spelling returns a text that two expressions share if they are written alike, and
// start with the same variable.
func (p *pass) spelling(e ast.Expr) string {
	if root := p.rootOf(e); root != nil {
		return fmt.Sprint(root.Pos(), ":", strings.TrimPrefix(types.ExprString(ast.Unparen(e)), "*"))
	}
	return fmt.Sprint(e.Pos()) // such as _, which is like no other
}

// assignedTo returns the value that an assignment or a declaration gives to c, or nil.
func assignedTo(c inspector.Cursor) ast.Expr {
	_, i := c.ParentEdge()
	switch n := c.Parent().Node().(type) {
	case *ast.AssignStmt:
		if c.Node().Pos() < n.TokPos {
			return n.Rhs[min(i, len(n.Rhs)-1)]
		}
	case *ast.ValueSpec:
		if i >= 0 && len(n.Values) > 0 && c.Node().Pos() < n.Values[0].Pos() {
			return n.Values[min(i, len(n.Values)-1)]
		}
	}
	return nil
}

// compared returns the pairs that n compares: with ==, with !=, or in the cases of a
// switch. Each pair comes in both orders.
func compared(n ast.Node) (pairs [][2]ast.Expr) {
	add := func(x, y ast.Expr) { pairs = append(pairs, [2]ast.Expr{x, y}, [2]ast.Expr{y, x}) }
	if n, ok := n.(*ast.BinaryExpr); ok && (n.Op == token.EQL || n.Op == token.NEQ) {
		add(n.X, n.Y)
	}
	if n, ok := n.(*ast.SwitchStmt); ok && n.Tag != nil {
		for _, value := range cases(n.Body) {
			add(n.Tag, value)
		}
	}
	return pairs
}

// negation returns "!" if n compares with !=, so that a cure for == can take its place.
func negation(n ast.Node) string {
	if n, ok := n.(*ast.BinaryExpr); ok && n.Op == token.NEQ {
		return "!"
	}
	return ""
}

func cases(body *ast.BlockStmt) (all []ast.Expr) {
	for _, clause := range body.List {
		all = append(all, clause.(*ast.CaseClause).List...)
	}
	return all
}
