package checks

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// A source is what one function shows of where a probed value came from. It goes from an
// element to its container, and from a local variable to all that the variable is given.
type source struct {
	*pass
	function inspector.Cursor
	seen     map[types.Object]bool

	inResult, inDocument bool   // the value is plainly the driver's if either is set
	bson                 string // that driver's package with ObjectID, if a type shows it

	// Who may have put the value there. A context counts as the function.
	byFunction, byDriver, byOthers bool
}

func (p *pass) sourceOf(q probe) *source {
	s := &source{pass: p, function: functionOf(q.at), seen: map[types.Object]bool{}}
	s.follow(q.value)
	if !s.byDriver && p.wasGivenAnID(q) {
		s.byFunction, s.byOthers = true, false
	}
	return s
}

func (s *source) isPlainlyDrivers() bool { return s.inResult || s.inDocument }
func (s *source) isFunctionsOwn() bool   { return s.byFunction && !s.byDriver && !s.byOthers }

// wasGivenAnID reports whether a statement that always runs before the probe assigns an
// ID to the probed value, and no later one assigns it anything else.
func (p *pass) wasGivenAnID(q probe) (given bool) {
	for c := range functionOf(q.at).Preorder((*ast.Ident)(nil), (*ast.IndexExpr)(nil), (*ast.SelectorExpr)(nil)) {
		if value := assignedTo(c); value != nil && p.spelling(c.Node().(ast.Expr)) == p.spelling(q.value) {
			alwaysRuns := value.End() < q.value.Pos() && c.Parent().Parent().Contains(q.at)
			given = isID(p.TypeOf(value)) && (given || alwaysRuns)
		}
	}
	return given
}

func (s *source) follow(e ast.Expr) {
	t := s.TypeOf(e)
	if _, isBasic := t.(*types.Basic); isBasic || isID(t) || s.Types[e].IsType() {
		s.byFunction = s.byFunction || isID(t)
		return
	}
	if bson := documentsBSON(t); bson != "" {
		s.inDocument, s.bson = true, bson
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		s.followVariable(s.ObjectOf(e))
	case *ast.IndexExpr:
		s.follow(e.X)
	case *ast.SliceExpr:
		s.follow(e.X)
	case *ast.StarExpr:
		s.follow(e.X)
	case *ast.UnaryExpr:
		s.follow(e.X)
	case *ast.TypeAssertExpr:
		s.follow(e.X)
	case *ast.CompositeLit:
		s.byFunction = s.byFunction || len(e.Elts) > 0
	case *ast.SelectorExpr:
		s.followMember(e)
	case *ast.CallExpr:
		if fun := s.Types[e.Fun]; fun.IsType() || fun.IsBuiltin() { // a conversion, append or make
			for _, argument := range e.Args {
				s.follow(argument)
			}
		} else if method, ok := e.Fun.(*ast.SelectorExpr); ok {
			s.followMember(method)
		} else {
			s.byOthers = true
		}
	default:
		s.byOthers = true
	}
}

// followMember follows a field, or the result of a method.
func (s *source) followMember(e *ast.SelectorExpr) {
	member := s.Uses[e.Sel]
	deadline, _, _ := types.LookupFieldOrMethod(s.TypeOf(e.X), true, nil, "Deadline")
	isContext := member.Name() == "Value" && deadline != nil ||
		member.Pkg() != nil && slices.Contains([]string{"gin", "echo", "fiber"}, member.Pkg().Name())
	switch {
	case slices.Contains([]string{"InsertedID", "InsertedIDs", "UpsertedID", "UpsertedIDs"}, member.Name()):
		s.inResult, s.bson = true, bsonOf(pathOf(member))
		s.byDriver, s.byOthers = true, s.byOthers || s.bson == "" // a wrapper may have converted it
	case documentsBSON(s.TypeOf(e.X)) != "": // E.Value or D.Map
		s.follow(e.X)
	case isContext && !s.inDocument:
		s.byFunction = true
	default:
		s.byOthers = true
	}
}

func (s *source) followVariable(v types.Object) {
	if s.seen[v] {
		return
	}
	s.seen[v] = true
	s.byOthers = s.byOthers || v.Parent() == v.Pkg().Scope()
	for c := range s.function.Preorder((*ast.Ident)(nil)) {
		if c.Node().Pos() != v.Pos() && s.Uses[c.Node().(*ast.Ident)] != v {
			continue
		}
		name, isShared := c, false
		for slices.Contains(towardsAPart, c.ParentEdgeKind()) {
			isShared = isShared || c.ParentEdgeKind() == edge.UnaryExpr_X
			c = c.Parent()
		}
		switch kind, value := c.ParentEdgeKind(), assignedTo(c); {
		case value != nil:
			if t := s.TypeOf(value); c == name || isID(t) || types.IsInterface(t) || documentsBSON(t) != "" {
				s.follow(value) // any other element, such as a time, is beside the point
			}
		case kind == edge.RangeStmt_Key, kind == edge.RangeStmt_Value:
			s.follow(c.Parent().Node().(*ast.RangeStmt).X)
		case kind == edge.CallExpr_Args && s.decodesInto(c.Parent().Node().(*ast.CallExpr), c.Node()):
			s.byDriver = true
		case isShared, kind == edge.Field_Names: // its address is taken, or it is a parameter
			s.byOthers = true
		}
	}
}

// towardsAPart are the steps from a variable to one of its parts, or to an address.
var towardsAPart = []edge.Kind{
	edge.IndexExpr_X, edge.SelectorExpr_X, edge.TypeAssertExpr_X, edge.StarExpr_X, edge.ParenExpr_X, edge.UnaryExpr_X,
}

func (p *pass) decodesInto(call *ast.CallExpr, argument ast.Node) bool {
	callee := typeutil.Callee(p.Info, call)
	return bsonOf(pathOf(callee)) != "" && argument == call.Args[len(call.Args)-1] &&
		(callee.Name() == "Decode" || callee.Name() == "All" || strings.HasPrefix(callee.Name(), "Unmarshal"))
}

// documentsBSON is like bsonOf, for a document, or a pointer to or a collection of them.
func documentsBSON(t types.Type) string {
	if container, ok := types.Unalias(t).(interface{ Elem() types.Type }); ok {
		return documentsBSON(container.Elem())
	}
	return bsonOfType(t, "M", "D", "A", "E")
}
