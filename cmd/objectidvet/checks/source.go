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

	isPlain  bool   // whether it is in a result's ID field or in a document, and so plainly the driver's
	isResult bool   // whether the function got that result from a call of the driver
	bson     string // that driver's package with ObjectID, if a type shows it

	// Who may have put the value there. A context counts as the function.
	byFunction, byDriver, byOthers bool
}

func (s *source) isFunctionsOwn() bool { return s.byFunction && !s.byDriver && !s.byOthers }

func (s *source) follow(e ast.Expr) {
	t := s.TypeOf(e)
	if _, isBasic := t.(*types.Basic); isBasic || isID(t) || s.Types[e].IsType() {
		s.byFunction = s.byFunction || isID(t)
		return
	}
	if bson := documentsBSON(t); bson != "" {
		s.isPlain, s.bson = true, bson
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		s.followVariable(s.ObjectOf(e))
	case *ast.IndexExpr, *ast.SliceExpr, *ast.StarExpr, *ast.UnaryExpr, *ast.TypeAssertExpr:
		c, _ := s.function.FindNode(e)
		operand, _ := c.FirstChild()
		s.follow(operand.Node().(ast.Expr))
	case *ast.CompositeLit:
		byOthers := s.byOthers
		for _, element := range e.Elts {
			s.followElement(element)
		}
		if bsonOfType(t, "M", "D", "A") != "" && len(e.Elts) > 0 { // it is the function's, unless it holds the driver's value
			s.byFunction, s.byOthers = true, byOthers
		}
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

// followElement skips an element that is beside the point, such as a time.
func (s *source) followElement(e ast.Expr) {
	if pair, ok := e.(*ast.KeyValueExpr); ok {
		e = pair.Value
	}
	if t := s.TypeOf(e); isID(t) || types.IsInterface(t) || documentsBSON(t) != "" {
		s.follow(e)
	}
}

// followMember follows a field, or the result of a method.
func (s *source) followMember(e *ast.SelectorExpr) {
	member := s.Uses[e.Sel]
	_, isCall := member.(*types.Func)
	deadline, _, _ := types.LookupFieldOrMethod(s.TypeOf(e.X), true, nil, "Deadline")
	isContext := member.Name() == "Value" && deadline != nil ||
		member.Pkg() != nil && slices.Contains([]string{"gin", "echo", "fiber"}, member.Pkg().Name())
	switch {
	case slices.Contains([]string{"InsertedID", "InsertedIDs", "UpsertedID", "UpsertedIDs"}, member.Name()):
		s.isPlain, s.byDriver = true, true
		s.follow(e.X)
		s.bson = bsonOf(pathOf(member))
	case documentsBSON(s.TypeOf(e.X)) != "": // E.Value or D.Map
		s.follow(e.X)
	case s.byDriver && isCall && bsonOf(pathOf(member)) != "":
		s.isResult = true
	case isContext && !s.isPlain:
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
		case value != nil && c == name:
			s.follow(value)
		case value != nil:
			s.followElement(value)
		case kind == edge.RangeStmt_Key, kind == edge.RangeStmt_Value:
			s.follow(c.Parent().Node().(*ast.RangeStmt).X)
		case kind == edge.CallExpr_Args && s.decodesInto(c.Parent().Node().(*ast.CallExpr), c.Node()):
			s.byDriver, s.byOthers = true, true // the document may have held values before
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
