package main

import (
	"go/ast"
	"go/constant"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

const bsonObjectID = 0x07 // the BSON element type

// learn adds to the graph every way in which the node at c moves a value.
func (o *origins) learn(c inspector.Cursor) {
	switch n := c.Node().(type) {
	case *ast.AssignStmt:
		if c.ParentEdgeKind() == edge.TypeSwitchStmt_Assign {
			return // each clause has a variable of its own: see below
		}
		for i, to := range n.Lhs {
			o.assign(to, n.Rhs, i)
		}
	case *ast.ValueSpec:
		for i := 0; i < len(n.Names) && n.Values != nil; i++ {
			o.assign(n.Names[i], n.Values, i)
		}
	case *ast.RangeStmt:
		o.assign(n.Key, []ast.Expr{n.X}, 0) // the element, if X is a channel
		o.assign(n.Value, []ast.Expr{n.X}, 0)
	case *ast.TypeSwitchStmt:
		for _, clause := range n.Body.List {
			o.flow(o.TypesInfo.Implicits[clause], o.placeOf(switchedOn(n)))
		}
	case *ast.SendStmt:
		o.store(n.Chan, o.value([]ast.Expr{n.Value}, 0))
	case *ast.CompositeLit:
		o.learnFields(n)
	case *ast.CallExpr:
		o.learnCall(n)
	case *ast.FuncDecl:
		o.learnFunction(c, n)
	case *ast.Ident:
		o.learnFunctionValue(c, n)
	case *ast.FuncLit:
		for variable := range o.TypesInfo.TypeOf(n).(*types.Signature).Params().Variables() {
			o.flow(variable, program)
		}
	}
}

// flow records that to gets the value of from. The two then share their elements.
func (o *origins) flow(to, from place) {
	o.sources[to] = append(o.sources[to], from)
	o.sources[writtenTo{from}] = append(o.sources[writtenTo{from}], writtenTo{to})
}

// store records that from becomes an element of container.
func (o *origins) store(container ast.Expr, from place) {
	elements := writtenTo{o.placeOf(container)}
	o.sources[elements] = append(o.sources[elements], from)
}

func (o *origins) assign(to ast.Expr, values []ast.Expr, i int) {
	name, isName := ast.Unparen(to).(*ast.Ident)
	switch {
	case to == nil || isName && name.Name == "_":
	case isName:
		o.flow(o.placeOf(to), o.value(values, i))
		if i < len(values) && o.driverByType(values[i]) != "" {
			o.drivers[o.placeOf(to)] = o.driverByType(values[i])
		}
	case isDocument(o.TypesInfo.TypeOf(to)): // a field or an element, which can be written through
		o.flow(o.placeOf(to), o.value(values, i))
		fallthrough
	default:
		o.store(to, o.value(values, i))
	}
}

func (o *origins) learnFields(literal *ast.CompositeLit) {
	fields, ok := withoutPointer(o.TypesInfo.TypeOf(literal)).Underlying().(*types.Struct)
	if !ok {
		return
	}
	for i, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			o.flow(o.placeOf(pair.Key), o.value([]ast.Expr{pair.Value}, 0))
		} else {
			o.flow(fields.Field(i).Origin(), o.value(literal.Elts, i))
		}
	}
}

func (o *origins) learnFunction(c inspector.Cursor, function *ast.FuncDecl) {
	name, signature := function.Name.Name, o.TypesInfo.Defs[function.Name].Type().(*types.Signature)
	for i := range signature.Params().Len() {
		variable := signature.Params().At(i)
		o.flow(variable, parameter{name, i})
		// A stand-in in a test is given the program's filters.
		if !isDocument(variable.Type()) || o.inTest(function) {
			o.flow(variable, program)
		}
	}
	for i := range signature.Results().Len() {
		o.flow(result{name, i}, signature.Results().At(i))
		c.Inspect(nil, func(c inspector.Cursor) bool {
			if n, ok := c.Node().(*ast.ReturnStmt); ok && n.Results != nil {
				o.flow(result{name, i}, o.value(n.Results, i))
			}
			_, nested := c.Node().(*ast.FuncLit)
			return !nested
		})
	}
}

// A function that is used as a value has callers that are out of sight.
func (o *origins) learnFunctionValue(c inspector.Cursor, name *ast.Ident) {
	function, ok := o.TypesInfo.Uses[name].(*types.Func)
	if c.ParentEdgeKind() == edge.SelectorExpr_Sel {
		c = c.Parent()
	}
	if ok && c.ParentEdgeKind() != edge.CallExpr_Fun {
		for i := range function.Signature().Params().Len() {
			o.flow(parameter{name.Name, i}, program)
		}
	}
}

func (o *origins) learnCall(call *ast.CallExpr) {
	callee := typeutil.Callee(o.TypesInfo, call)
	if _, ok := callee.(*types.Builtin); ok {
		for i := 1; i < len(call.Args) && (callee.Name() == "append" || callee.Name() == "copy"); i++ {
			o.store(call.Args[0], o.value(call.Args, i))
		}
		return
	}
	signature, ok := o.TypesInfo.TypeOf(call.Fun).Underlying().(*types.Signature)
	if !ok || len(call.Args) == 0 || o.TypesInfo.Types[call.Fun].IsType() {
		return
	}
	if bsonOf(callee) != "" {
		o.learnDriverCall(callee.Name(), call.Args)
		return
	}

	last := signature.Params().Len() - 1
	for i := 0; callee != nil && i < max(len(call.Args), last+1); i++ {
		o.flow(parameter{callee.Name(), min(i, last)}, o.value(call.Args, i))
	}
	static := typeutil.StaticCallee(o.TypesInfo, call)
	if static != nil && static.Pkg() == o.Pkg {
		return
	}
	// Code that is out of sight may store anything in an argument. But a function that
	// takes a document as an any, like fmt.Println, is trusted to only read it.
	for i, argument := range call.Args {
		_, isPointer := o.TypesInfo.TypeOf(argument).(*types.Pointer)
		wanted := signature.Params().At(min(i, last)).Type()
		if signature.Variadic() && i >= last {
			wanted = wanted.(*types.Slice).Elem()
		}
		if static == nil || isPointer || !types.IsInterface(wanted) {
			o.store(argument, program)
		}
	}
}

func (o *origins) learnDriverCall(name string, arguments []ast.Expr) {
	switch {
	case name == "Decode" || name == "All" || strings.HasPrefix(name, "Unmarshal"):
		o.store(arguments[len(arguments)-1], driver)
	case name == "RegisterTypeMapEntry":
		kind := o.TypesInfo.Types[arguments[0]].Value
		o.typeMap = o.typeMap || kind == nil || kind == constant.MakeInt64(bsonObjectID)
	}
}
