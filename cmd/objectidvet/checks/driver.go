package checks

import (
	"cmp"
	"go/ast"
	"go/types"
	"path"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

var driverCheck = newCheck("driver", "report an ID sought in a document or a result of MongoDB's driver", checkDriverValues)

func checkDriverValues(p *pass) {
	for _, q := range p.riskyProbes() {
		s := p.sourceOf(q)
		if !s.isPlainlyDrivers() || s.isFunctionsOwn() {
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
			at, harm, cure = q.sought, "it never equals this", theirs+"("+types.ExprString(q.sought)+".ID)"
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
	if !s.byDriver || s.byFunction || s.byOthers || s.inDocument && mayEditDocuments(s) {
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

// mayEditDocuments reports whether the function may put an ID in a decoded document under
// another name: it stores an ID in any element, or passes a document to unknown code.
func mayEditDocuments(s *source) bool {
	for c := range s.function.Preorder((*ast.Ident)(nil), (*ast.IndexExpr)(nil), (*ast.SelectorExpr)(nil), (*ast.TypeAssertExpr)(nil)) {
		t := s.TypeOf(c.Node().(ast.Expr))
		if value := assignedTo(c); value != nil && t != nil && types.IsInterface(t) && isID(s.TypeOf(value)) {
			return true
		}
		if call, ok := c.Parent().Node().(*ast.CallExpr); ok && documentsBSON(t) != "" {
			if callee := pathOf(typeutil.Callee(s.Info, call)); bsonOf(callee) == "" && callee != "fmt" && !s.Types[call.Fun].IsBuiltin() {
				return true
			}
		}
	}
	return false
}
