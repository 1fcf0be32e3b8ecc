package checks

import (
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

// riskyProbes returns the probes that seek an ID, and would miss the driver's ObjectID.
func (p *pass) riskyProbes() []probe {
	return slices.DeleteFunc(p.probesIn(p.root), func(ours probe) bool {
		return !isID(p.TypeOf(ours.sought)) || p.handlesObjectID(ours) || p.decodesToIDs(ours.value)
	})
}

// handlesObjectID reports whether the function also probes the value for the driver's
// type. Two plain assertions do not count, since one of them must panic.
func (p *pass) handlesObjectID(ours probe) bool {
	return slices.ContainsFunc(p.probesIn(functionOf(ours.at)), func(other probe) bool {
		return bsonOfType(p.TypeOf(other.sought), "ObjectID") != "" && p.spelling(other.value) == p.spelling(ours.value) &&
			(ours.kind == comparison) == (other.kind == comparison) && (ours.kind != assertion || other.kind != assertion)
	})
}

// decodesToIDs reports whether the package has the driver decode ObjectIds to an ID type.
// A call in a test counts only for tests, so that it hides no mistake in the program.
func (p *pass) decodesToIDs(at ast.Node) bool {
	const bsonObjectID = 0x07
	inTest := func(n ast.Node) bool { return strings.HasSuffix(p.Fset.File(n.Pos()).Name(), "_test.go") }
	for c := range p.root.Preorder((*ast.CallExpr)(nil)) {
		call := c.Node().(*ast.CallExpr)
		callee := typeutil.Callee(p.Info, call)
		if bsonOf(pathOf(callee)) == "" || callee.Name() != "RegisterTypeMapEntry" || inTest(call) && !inTest(at) {
			continue
		}
		for n := range ast.Preorder(call) {
			if e, ok := n.(ast.Expr); ok && isID(p.TypeOf(e)) {
				return true
			}
		}
		// A variable does not show which type it holds, so go by the BSON type.
		if _, ok := call.Args[len(call.Args)-1].(*ast.CallExpr); !ok && p.Types[call.Args[0]].Value == constant.MakeInt64(bsonObjectID) {
			return true
		}
	}
	return false
}

// fromObjectID returns the code that converts an ObjectID to an ID type.
func (p *pass) fromObjectID(code string, to types.Type) string {
	wrapper, ok := to.Underlying().(*types.Struct)
	switch {
	case !ok:
		return p.show(to) + "(" + code + ")"
	case isLibraryType(to, "Binary"):
		return p.show(to) + "{ID: " + p.fromObjectID(code, wrapper.Field(0).Type()) + "}"
	}
	return p.fromObjectID(code, wrapper.Field(0).Type()) + ".OrNull()"
}

// importedBSON is like bsonOf, for the driver that the package imports. Of two, it takes v2.
func (p *pass) importedBSON() (bson string) {
	for _, imported := range p.Pkg.Imports() {
		bson = max(bson, bsonOf(imported.Path()))
	}
	return bson
}
