package checks

import (
	"cmp"
	"go/ast"
	"go/types"
	"path"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

var driverCheck = newCheck("driver", "report an ID sought in a document or a result of MongoDB's driver", checkDriverValues)

func checkDriverValues(p *pass) {
	for q, s := range p.riskyProbes {
		if !s.isPlain {
			continue
		}
		id, theirs := p.TypeOf(q.sought), path.Base(cmp.Or(s.bson, p.importedBSON(), "bson"))+".ObjectID"
		asserted := types.ExprString(q.value) + ".(" + theirs + ")"
		at, harm, cure := q.at.Node(), "this assertion panics", p.fromObjectID(asserted, id)
		switch q.kind {
		case assertionWithOK:
			harm, cure = "this assertion is always false", "v, ok := "+asserted+", and then "+p.fromObjectID("v", id)
		case typeCase:
			at, harm, cure = q.sought, "this case never runs", "case "+theirs+": got = "+p.fromObjectID("v", id)
		case comparison:
			at, harm, cure = q.sought, "it never equals this", theirs+"("+strings.TrimPrefix(types.ExprString(q.sought), "*")+".ID)"
			if isLibraryType(id, "ID", "Of") {
				cure = theirs + "(" + types.ExprString(q.sought) + ")"
			}
			if n, ok := q.at.Node().(*ast.SwitchStmt); ok && n.Tag == q.sought {
				at = q.value
			}
		}
		p.report(at, driverFix(q, s, at), "the driver gives %s, so %s; write %s", theirs, harm, cure)
	}
}

// driverFix changes a plain assertion, or the ID in a comparison. The other cures take a
// new variable, or would change every case of a switch.
func driverFix(q probe, s *source, at ast.Node) []analysis.TextEdit {
	if !s.byDriver || s.byFunction || s.byOthers || mayStoreAnID(s) {
		return nil
	}
	name, imports := s.qualify(at, s.bson, "ObjectID")
	switch {
	case name == "" || !isLibraryType(s.TypeOf(q.sought), "ID", "Of"):
	case q.kind == assertion:
		return append(imports, insert(at.Pos(), types.ExprString(q.sought)+"("),
			replace(at.(*ast.TypeAssertExpr).Lparen, at.End(), "("+name+"))"))
	case q.kind == comparison && at == q.sought:
		return append(imports, insert(at.Pos(), name+"("), insert(at.End(), ")"))
	}
	return nil
}

// mayStoreAnID reports whether the function may put an ID where the driver's value was,
// under any name. It may if it assigns anything but a constant or an ObjectID to an element or
// a field of type any, builds a result itself, or passes a document to unknown code.
func mayStoreAnID(s *source) bool {
	for c := range s.function.Preorder((*ast.Ident)(nil), (*ast.IndexExpr)(nil), (*ast.SelectorExpr)(nil), (*ast.TypeAssertExpr)(nil)) {
		t, value := s.TypeOf(c.Node().(ast.Expr)), assignedTo(c)
		if _, isName := c.Node().(*ast.Ident); value != nil && !isName && types.IsInterface(t) &&
			s.Types[value].Value == nil && bsonOfType(s.TypeOf(value), "ObjectID") == "" {
			return true
		}
		switch n := c.Parent().Node().(type) {
		case *ast.CompositeLit:
			if bsonOfType(t, "InsertOneResult", "InsertManyResult", "UpdateResult", "BulkWriteResult") != "" {
				return true
			}
		case *ast.CallExpr:
			callee := pathOf(typeutil.Callee(s.Info, n))
			if documentsBSON(t) != "" && bsonOf(callee) == "" && callee != "fmt" && !s.Types[n.Fun].IsBuiltin() {
				return true
			}
		}
	}
	return false
}
