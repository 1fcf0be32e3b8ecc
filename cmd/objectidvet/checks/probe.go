package checks

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// A probe asks whether an interface value has some type. It is an assertion, a case of
// a type switch, or a comparison.
type probe struct {
	at     inspector.Cursor
	kind   probeKind
	value  ast.Expr
	sought ast.Expr // the type, or the other side of a comparison
}

type probeKind int

const (
	assertion       probeKind = iota // x.(T)
	assertionWithOK                  // v, ok := x.(T)
	typeCase                         // case T:
	comparison                       // x == id
)

func (p *pass) probesIn(code inspector.Cursor) (probes []probe) {
	for c := range code.Preorder((*ast.TypeAssertExpr)(nil), (*ast.BinaryExpr)(nil), (*ast.SwitchStmt)(nil)) {
		n, ok := c.Node().(*ast.TypeAssertExpr)
		if !ok {
			for _, pair := range compared(c.Node()) {
				if types.IsInterface(p.TypeOf(pair[0])) {
					probes = append(probes, probe{c, comparison, pair[0], pair[1]})
				}
			}
		} else if n.Type == nil { // x.(type), in a statement in a switch
			for _, sought := range cases(c.Parent().Parent().Node().(*ast.TypeSwitchStmt).Body) {
				probes = append(probes, probe{c, typeCase, n.X, sought})
			}
		} else if _, isPair := p.TypeOf(n).(*types.Tuple); isPair {
			probes = append(probes, probe{c, assertionWithOK, n.X, n.Type})
		} else {
			probes = append(probes, probe{c, assertion, n.X, n.Type})
		}
	}
	return probes
}

// riskyProbes yields the probes that seek an ID and would miss the driver's ObjectID,
// each with the source of its value.
func (p *pass) riskyProbes(yield func(probe, *source) bool) {
	inProgram, inTests := p.decodesToIDs()
	for _, q := range p.probesIn(p.root) {
		if !isID(p.TypeOf(q.sought)) || inProgram || inTests && p.inTest(q.value) {
			continue
		}
		s := &source{pass: p, function: functionOf(q.at), seen: map[types.Object]bool{}}
		s.follow(q.value)
		if !s.isFunctionsOwn() && !p.handlesObjectID(q, s.bson) && !yield(q, s) {
			return
		}
	}
}

// handlesObjectID reports whether the function also probes the value for the driver's type.
func (p *pass) handlesObjectID(ours probe, bson string) bool {
	return slices.ContainsFunc(p.probesIn(functionOf(ours.at)), func(other probe) bool {
		theirs := bsonOfType(p.TypeOf(other.sought), "ObjectID")
		switch {
		case theirs == "", theirs != cmp.Or(bson, theirs), p.spelling(other.value) != p.spelling(ours.value):
			return false
		case ours.kind == comparison || other.kind == comparison: // as in v == id || v == bson.ObjectID(id)
			return ours.kind == other.kind && ours.at.Parent() == other.at.Parent()
		}
		return ours.kind != assertion || diverts(other, ours.value)
	})
}

// diverts reports whether the branch that q's success takes cannot reach some other code.
// Either it jumps away, or that code is in another branch.
func diverts(q probe, code ast.Node) bool {
	within := func(n, outer ast.Node) bool { return outer != nil && outer.Pos() <= n.Pos() && n.End() <= outer.End() }
	for c := range functionOf(q.at).Preorder((*ast.IfStmt)(nil), (*ast.CaseClause)(nil)) {
		if n, ok := c.Node().(*ast.CaseClause); ok && q.kind == typeCase && within(q.sought, n) {
			return !within(code, n) && (hasJump(n.Body) || within(code, c.Parent().Node()))
		} else if n, ok := c.Node().(*ast.IfStmt); ok && q.kind == assertionWithOK && n.Cond.Pos() > q.sought.Pos() {
			_, testsOK := n.Cond.(*ast.Ident)
			return testsOK && !within(code, n.Body) && (hasJump(n.Body.List) || within(code, n.Else))
		}
	}
	return false
}

func hasJump(body []ast.Stmt) bool {
	return slices.ContainsFunc(body, func(statement ast.Stmt) bool {
		_, returns := statement.(*ast.ReturnStmt)
		_, branches := statement.(*ast.BranchStmt)
		return returns || branches
	})
}

// decodesToIDs reports whether the package has the driver decode ObjectIds to an ID type.
// A call in a test counts only for tests, so that it hides no mistake in the program.
func (p *pass) decodesToIDs() (inProgram, inTests bool) {
	const bsonObjectID = 0x07
	for c := range p.root.Preorder((*ast.CallExpr)(nil)) {
		call := c.Node().(*ast.CallExpr)
		callee := typeutil.Callee(p.Info, call)
		if bsonOf(pathOf(callee)) == "" || callee.Name() != "RegisterTypeMapEntry" ||
			p.Types[call.Args[0]].Value != constant.MakeInt64(bsonObjectID) {
			continue
		}
		goType := call.Args[1]
		for name := range p.root.Preorder((*ast.Ident)(nil)) {
			if p.Defs[name.Node().(*ast.Ident)] == p.rootOf(call.Args[1]) && assignedTo(name) != nil {
				goType = assignedTo(name) // the argument is a variable
			}
		}
		for n := range ast.Preorder(goType) {
			if e, ok := n.(ast.Expr); ok && isID(p.TypeOf(e)) {
				inProgram, inTests = inProgram || !p.inTest(call), true
			}
		}
	}
	return inProgram, inTests
}

func (p *pass) inTest(n ast.Node) bool {
	return strings.HasSuffix(p.Fset.File(n.Pos()).Name(), "_test.go")
}
