package main

import (
	"go/ast"
	"go/types"
	"path"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

var driverCheck = newCheck("driver", "report an ID sought in an any that MongoDB's driver made", checkDriverValues)

func checkDriverValues(p *pass) {
	o := newOrigins(p)
	p.learnAndCheck(o.learn, func(c inspector.Cursor) {
		switch n := c.Node().(type) {
		case *ast.TypeAssertExpr:
			if n.Type != nil && !hasFallback(o, c, n) {
				checkAssertion(o, n)
			}
		case *ast.TypeSwitchStmt:
			checkTypeSwitch(o, n)
		}
		for _, pair := range compared(c.Node()) {
			checkComparison(o, c.Node(), pair[0], pair[1])
		}
	})
}

// hasOK reports whether the assertion is of the form "v, ok := x.(T)".
func hasOK(o *origins, assertion *ast.TypeAssertExpr) bool {
	_, isPair := o.TypesInfo.TypeOf(assertion).(*types.Tuple)
	return isPair
}

// hasFallback reports whether the assertion has an ok, and its function also asserts the
// same value to the driver's type. Like a type switch with both, that handles either.
func hasFallback(o *origins, c inspector.Cursor, assertion *ast.TypeAssertExpr) bool {
	if !hasOK(o, assertion) {
		return false
	}
	for function := range c.Enclosing((*ast.FuncDecl)(nil)) {
		for other := range function.Preorder((*ast.TypeAssertExpr)(nil)) {
			n := other.Node().(*ast.TypeAssertExpr)
			isDrivers := n.Type != nil && bsonOfType(o.TypesInfo.TypeOf(n.Type), "ObjectID") != ""
			if isDrivers && types.ExprString(n.X) == types.ExprString(assertion.X) {
				return true
			}
		}
	}
	return false
}

func checkAssertion(o *origins, assertion *ast.TypeAssertExpr) {
	id := o.TypesInfo.TypeOf(assertion.Type)
	if !isID(id) {
		return
	}
	bson, decodedHere := o.driverOf(assertion.X)
	if bson == "" {
		return
	}
	harm, fix := "panics", []analysis.TextEdit(nil)
	if hasOK(o, assertion) {
		harm = "is always false" // and the cure takes a new variable
	} else if name, imports := o.qualify(assertion, bson, "ObjectID"); name != "" && decodedHere && convertible(id) {
		fix = append(imports,
			insert(assertion.Pos(), types.ExprString(assertion.Type)+"("),
			replace(assertion.Lparen, assertion.End(), "("+name+"))"))
	}
	o.report(assertion, fix, "the driver gives %s.ObjectID, so this assertion %s; "+
		"assert that type, then convert to %s", path.Base(bson), harm, o.show(id))
}

func checkTypeSwitch(o *origins, n *ast.TypeSwitchStmt) {
	all := cases(n.Body)
	if slices.ContainsFunc(all, func(e ast.Expr) bool { return bsonOfType(o.TypesInfo.TypeOf(e), "ObjectID") != "" }) {
		return
	}
	for _, e := range all {
		if id := o.TypesInfo.TypeOf(e); isID(id) {
			if bson, _ := o.driverOf(switchedOn(n)); bson != "" {
				o.report(e, nil, "the driver gives %s.ObjectID, so this case never runs; "+
					"add a case for that type, and convert to %s", path.Base(bson), o.show(id))
			}
		}
	}
}

func checkComparison(o *origins, comparison ast.Node, value, id ast.Expr) {
	if !isID(o.TypesInfo.TypeOf(id)) || !types.IsInterface(o.TypesInfo.TypeOf(value)) {
		return
	}
	bson, decodedHere := o.driverOf(value)
	if bson == "" {
		return
	}
	at, fix := id, []analysis.TextEdit(nil)
	if n, ok := comparison.(*ast.SwitchStmt); ok && n.Tag == id {
		at = value // and no fix, since the other cases need the ID as it is
	} else if name, imports := o.qualify(id, bson, "ObjectID"); name != "" && decodedHere &&
		convertible(o.TypesInfo.TypeOf(id)) {
		fix = append(imports, insert(id.Pos(), name+"("), insert(id.End(), ")"))
	}
	o.report(at, fix, "the driver gives %s.ObjectID, which never equals %s; convert the ID to %[1]s.ObjectID",
		path.Base(bson), o.show(o.TypesInfo.TypeOf(id)))
}

// convertible reports whether t converts to and from the driver's ObjectID.
func convertible(t types.Type) bool { return isLibraryType(t, "ID", "Of") }
