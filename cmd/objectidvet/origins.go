package main

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// origins tells the values that a driver made from those that the program made. Types
// alone cannot, since a bson.M may be a decoded document or the program's own filter.
//
// It is a graph of where values may come from, which ignores the order of statements.
// A place in the graph stands for a value and for all of its elements.
type origins struct {
	*pass
	sources map[place][]place
	drivers map[place]string // for a variable that was given a driver's value: see bsonOf
	typeMap bool             // whether the package chooses the type that an ObjectId decodes to
}

// A place is a *types.Var, an expression that makes an empty container, or one of the
// following. Nil stands for a value that cannot hold an ID.
type (
	place any

	// A function is known by its name alone, so that a call through an interface
	// reaches every method that could serve it.
	parameter struct {
		function string
		index    int
	}
	result parameter

	writtenTo struct{ place } // what is stored in the elements of a place
	maker     string
)

const (
	program maker = "program" // may be an ID, or hold one
	driver  maker = "driver"
)

func newOrigins(p *pass) *origins {
	return &origins{pass: p, sources: map[place][]place{}, drivers: map[place]string{}}
}

// driverOf returns the ObjectID's package if e is a driver's value, or else "".
// A document with no known source, such as the parameter of an exported function,
// counts as the driver's, but then decodedHere is false.
func (o *origins) driverOf(e ast.Expr) (bson string, decodedHere bool) {
	reached := map[place]bool{}
	o.trace(o.placeOf(e), reached)
	if o.typeMap || reached[program] {
		return "", false
	}
	return o.driverByType(e), reached[driver]
}

// trace adds to reached every place that the contents of at may come from.
func (o *origins) trace(at place, reached map[place]bool) {
	if at == nil || reached[at] {
		return
	}
	reached[at] = true
	switch at := at.(type) {
	case maker:
		return
	case *types.Var:
		if isResultField(at) {
			reached[driver] = true
		} else if at.Parent() == at.Pkg().Scope() || at.IsField() && !isDocument(at.Type()) {
			reached[program] = true // any package may set it
		}
	case result:
		if o.sources[at] == nil { // the function has no body in this package
			reached[program] = true
		}
	}
	for _, source := range slices.Concat(o.sources[at], o.sources[writtenTo{at}]) {
		o.trace(source, reached)
	}
}

// driverByType returns the ObjectID's package if e is a document or a result's ID, or
// is taken from one.
func (o *origins) driverByType(e ast.Expr) string {
	if bson := bsonOfType(withoutPointer(o.TypesInfo.TypeOf(e)), "M", "D", "A", "E"); bson != "" {
		return bson
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return o.drivers[o.placeOf(e)]
	case *ast.IndexExpr:
		return o.driverByType(e.X)
	case *ast.SliceExpr:
		return o.driverByType(e.X)
	case *ast.SelectorExpr:
		if field := o.TypesInfo.Uses[e.Sel]; isResultField(field) || isElementValue(field) {
			return bsonOf(field)
		}
	}
	return ""
}

// placeOf returns the place that e is, or is a part of.
func (o *origins) placeOf(e ast.Expr) place {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if variable, ok := o.TypesInfo.ObjectOf(e).(*types.Var); ok {
			return variable.Origin()
		}
	case *ast.SelectorExpr:
		if isElementValue(o.TypesInfo.Uses[e.Sel]) {
			return o.placeOf(e.X)
		}
		return o.placeOf(e.Sel)
	case *ast.IndexExpr:
		return o.placeOf(e.X)
	case *ast.SliceExpr:
		return o.placeOf(e.X)
	case *ast.StarExpr:
		return o.placeOf(e.X)
	case *ast.UnaryExpr:
		return o.placeOf(e.X)
	case *ast.TypeAssertExpr:
		return o.placeOf(e.X)
	case *ast.CompositeLit:
		if len(e.Elts) == 0 {
			return e
		}
	case *ast.CallExpr:
		return o.placeOfResult(e, 0)
	}
	return program
}

func (o *origins) placeOfResult(call *ast.CallExpr, i int) place {
	if o.TypesInfo.Types[call.Fun].IsType() {
		return o.value(call.Args, 0)
	}
	switch callee := typeutil.Callee(o.TypesInfo, call).(type) {
	case *types.Builtin:
		if callee.Name() == "append" {
			return o.placeOf(call.Args[0]) // learnCall stores the other arguments there
		}
		return call
	case *types.Func:
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && bsonOfType(o.TypesInfo.TypeOf(method.X), "D") != "" {
			return o.placeOf(method.X) // D.Map
		}
		if bsonOf(callee) != "" {
			return driver
		}
		if callee.Pkg() == o.Pkg {
			return result{callee.Name(), i}
		}
	}
	return program
}

// value returns the place of the i-th value in a list, which may be one call of many results.
func (o *origins) value(list []ast.Expr, i int) place {
	if i >= len(list) {
		if call, ok := ast.Unparen(list[0]).(*ast.CallExpr); ok {
			return o.placeOfResult(call, i)
		}
		return nil // the ok of "v, ok"
	}
	t := o.TypesInfo.TypeOf(list[i])
	if isID(t) {
		return program
	}
	if _, ok := t.Underlying().(*types.Basic); ok || bsonOfType(t, "ObjectID") != "" {
		return nil
	}
	return o.placeOf(list[i])
}

func isDocument(t types.Type) bool {
	if container, ok := types.Unalias(t).(interface{ Elem() types.Type }); ok {
		return isDocument(container.Elem())
	}
	return bsonOfType(t, "M", "D", "A", "E") != ""
}

func isResultField(field types.Object) bool {
	return bsonOf(field) != "" &&
		slices.Contains([]string{"InsertedID", "InsertedIDs", "UpsertedID", "UpsertedIDs"}, field.Name())
}

// isElementValue reports whether field is the Value of a bson.E.
func isElementValue(field types.Object) bool {
	if bsonOf(field) == "" || field.Name() != "Value" {
		return false
	}
	element := field.Pkg().Scope().Lookup("E")
	if element == nil {
		return false
	}
	value, _, _ := types.LookupFieldOrMethod(element.Type(), false, nil, "Value")
	return value == field
}
