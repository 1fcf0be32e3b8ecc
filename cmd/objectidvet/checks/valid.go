package checks

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

var validCheck = newCheck("valid", "report an optional ID that gets its ID but no Valid", checkOptionalIDs)

// There is no fix, because the cure changes what the program stores.
func checkOptionalIDs(p *pass) {
	const message = "Valid is not set, so this ID is stored as null; write %s"
	for c := range p.root.Preorder((*ast.Ident)(nil)) {
		field, ok := p.Uses[c.Node().(*ast.Ident)].(*types.Var)
		if !ok || pathOf(field) != library || field.Name() != "ID" || field.Embedded() { // Binary embeds its ID
			continue
		}
		switch n := c.Parent().Node().(type) {
		case *ast.KeyValueExpr:
			if !p.usesValid(c) {
				p.report(c.Parent().Parent().Node(), nil, message, p.orNull(n.Value))
			}
		case *ast.SelectorExpr:
			if value := assignedTo(c.Parent()); value != nil && !p.usesValid(c) {
				p.report(n, nil, message, p.optionalOf(n)+" = "+p.orNull(value))
			}
		}
	}
}

func (p *pass) orNull(id ast.Expr) string {
	if !isID(p.TypeOf(id)) { // a call with several results
		return "id.OrNull()"
	}
	return strings.TrimPrefix(types.ExprString(id), "*") + ".OrNull()"
}

// optionalOf returns the x of x.ID, with the name of the optional ID if x embeds it.
func (p *pass) optionalOf(id *ast.SelectorExpr) string {
	if path := p.Selections[id].Index(); len(path) > 1 {
		return types.ExprString(id.X) + "." + withoutPointer(p.TypeOf(id.X)).Underlying().(*types.Struct).Field(path[0]).Name()
	}
	return types.ExprString(id.X)
}

// usesValid is given the name ID of an optional ID. It reports whether the function sets
// or tests the Valid of the same one.
func (p *pass) usesValid(id inspector.Cursor) bool {
	holder := p.holderOf(id)
	for c := range functionOf(id).Preorder((*ast.Ident)(nil)) {
		var place string
		switch c.Node().(*ast.Ident).Name {
		case "Valid", "IsZero":
			place = p.holderOf(c)
		case "OrNull":
			place = p.placeOf(c.Parent().Parent()) // which is the call
		}
		if place == holder {
			return true
		}
	}
	return false
}

// holderOf returns the spelling of the value that has the member at c: the x of x.ID, or
// the place that gets the literal {ID: ...}.
func (p *pass) holderOf(c inspector.Cursor) string {
	if selector, ok := c.Parent().Node().(*ast.SelectorExpr); ok {
		return p.spelling(selector.X)
	}
	return p.placeOf(c.Parent().Parent())
}

// placeOf returns the spelling of the variable or field that gets the value at c. If there
// is none, it returns a text that no other value has.
func (p *pass) placeOf(c inspector.Cursor) string {
	kind, i := c.ParentEdge()
	switch n := c.Parent().Node(); kind {
	case edge.AssignStmt_Rhs:
		return p.spelling(n.(*ast.AssignStmt).Lhs[i])
	case edge.ValueSpec_Values:
		return p.spelling(n.(*ast.ValueSpec).Names[i])
	case edge.KeyValueExpr_Value:
		return p.placeOf(c.Parent().Parent()) + "." + types.ExprString(n.(*ast.KeyValueExpr).Key)
	case edge.UnaryExpr_X:
		return p.placeOf(c.Parent())
	}
	return p.Fset.Position(c.Node().Pos()).String()
}
