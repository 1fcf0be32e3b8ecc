package checks

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

var validCheck = newCheck("valid", "report an optional ID that gets its ID but no Valid", checkOptionalIDs)

func checkOptionalIDs(p *pass) {
	const message = "Valid is not set, so this ID is stored as null; write %s"
	for c := range p.root.Preorder((*ast.Ident)(nil)) {
		field, ok := p.Uses[c.Node().(*ast.Ident)].(*types.Var)
		if !ok || pathOf(field) != library || field.Name() != "ID" || field.Embedded() { // Binary embeds its ID
			continue
		}
		if pair, ok := c.Parent().Node().(*ast.KeyValueExpr); ok && !p.usesValid(c) {
			p.report(c.Parent().Parent().Node(), message, orNull(pair.Value))
		} else if value := assignedTo(c.Parent()); value != nil && !p.usesValid(c) {
			optional := c.Parent().Node().(*ast.SelectorExpr).X
			cure := types.ExprString(optional) + " = " + orNull(value)
			if !isID(p.TypeOf(optional)) || !isID(p.TypeOf(value)) { // a pointer, a wrapper, or one of several results
				cure = types.ExprString(optional) + ".Valid = true too"
			}
			p.report(c.Parent().Node(), message, cure)
		}
	}
}

func orNull(id ast.Expr) string { return strings.TrimPrefix(types.ExprString(id), "*") + ".OrNull()" }

// usesValid is given the name ID of an optional ID. It reports whether the function sets
// or tests the Valid of the same one.
func (p *pass) usesValid(id inspector.Cursor) bool {
	for c := range functionOf(id).Preorder((*ast.Ident)(nil)) {
		if name := c.Node().(*ast.Ident).Name; (name == "Valid" || name == "IsZero") && p.holderOf(c) == p.holderOf(id) {
			return true
		}
	}
	return false
}

// holderOf returns the spelling of the value that has the member at c. That is the x of
// x.ID and of x = T{ID: id}, or else the literal itself.
func (p *pass) holderOf(c inspector.Cursor) string {
	if selector, ok := c.Parent().Node().(*ast.SelectorExpr); ok {
		return p.spelling(selector.X)
	}
	literal := c.Parent().Parent()
	if literal.ParentEdgeKind() == edge.UnaryExpr_X {
		literal = literal.Parent()
	}
	switch kind, i := literal.ParentEdge(); kind {
	case edge.AssignStmt_Rhs:
		return p.spelling(literal.Parent().Node().(*ast.AssignStmt).Lhs[i])
	case edge.ValueSpec_Values:
		return p.spelling(literal.Parent().Node().(*ast.ValueSpec).Names[i])
	}
	return fmt.Sprint(literal.Node().Pos())
}
