package main

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
)

var embeddedCheck = newCheck("embedded", "report a struct that embeds an ID beside other fields", checkEmbedding)

// There is no fix, because other code may call the ID's methods on the struct.
func checkEmbedding(p *pass) {
	for c := range p.root.Preorder((*ast.StructType)(nil)) {
		whole := p.TypesInfo.TypeOf(c.Node().(*ast.StructType))
		fields, ok := whole.(*types.Struct)
		if !ok {
			continue
		}
		if spec, ok := parent(c).(*ast.TypeSpec); ok && spec.Name.Name != "_" {
			whole = p.TypesInfo.TypeOf(spec.Name)
		}
		for i := range fields.NumFields() {
			id := fields.Field(i)
			if !id.Embedded() || !marshalsAsAnID(id.Type()) || !marshalsAsField(whole, i) {
				continue
			}
			if lost := otherStoredField(fields, i); lost != nil {
				p.report(c.Node(), nil, "embedding %s drops %s from JSON and BSON; name the field: ID %[1]s",
					p.show(id.Type()), lost.Name())
			}
		}
	}
}

// marshalsAsAnID reports whether t is an ID type, or a struct that embeds one.
func marshalsAsAnID(t types.Type) bool {
	method, _, _ := types.LookupFieldOrMethod(t, true, nil, "MarshalBSONValue")
	return declaredIn(method, library)
}

// marshalsAsField reports whether t gets all of its marshalers from its field i.
func marshalsAsField(t types.Type, i int) bool {
	for _, name := range []string{"MarshalText", "MarshalJSON", "MarshalBSONValue", "MarshalBSON"} {
		// A path of one step leads to t's own method. With no method, a path means
		// that two fields have one, so that they cancel out.
		method, path, _ := types.LookupFieldOrMethod(t, true, nil, name)
		if path != nil && (method == nil || len(path) == 1 || path[0] != i) {
			return false
		}
	}
	return true
}

// otherStoredField returns a field, other than field i, that an encoder would write.
func otherStoredField(fields *types.Struct, i int) *types.Var {
	for j := range fields.NumFields() {
		field, tag := fields.Field(j), reflect.StructTag(fields.Tag(j))
		stored := field.Exported()
		if inner, ok := withoutPointer(field.Type()).Underlying().(*types.Struct); ok && field.Embedded() {
			stored = slices.ContainsFunc(slices.Collect(inner.Fields()), (*types.Var).Exported)
		}
		if stored && j != i && tag.Get("json") != "-" && tag.Get("bson") != "-" {
			return field
		}
	}
	return nil
}
