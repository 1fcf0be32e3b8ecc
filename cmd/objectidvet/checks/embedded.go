package checks

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

var embeddedCheck = newCheck("embedded", "report a struct that embeds an ID beside other fields", checkEmbedding)

func checkEmbedding(p *pass) {
	for c := range p.root.Preorder((*ast.StructType)(nil)) {
		whole := p.TypeOf(c.Node().(*ast.StructType))
		fields, ok := whole.(*types.Struct)
		if !ok {
			continue
		}
		if spec, ok := c.Parent().Node().(*ast.TypeSpec); ok && spec.Name.Name != "_" {
			whole = p.TypeOf(spec.Name)
		}
		for i := range fields.NumFields() {
			var losses []string
			if lost := otherStoredField(fields, i, "json"); lost != "" && marshalsAsID(whole, i, "MarshalJSON", "MarshalText") {
				losses = append(losses, lost+" from JSON")
			}
			if lost := otherStoredField(fields, i, "bson"); lost != "" && marshalsAsID(whole, i, "MarshalBSONValue") {
				losses = append(losses, lost+" from BSON")
			}
			if losses != nil {
				p.report(c.Node(), "embedding %s drops %s; name the field: ID %[1]s",
					p.show(fields.Field(i).Type()), strings.Join(losses, " and "))
			}
		}
	}
}

// marshalsAsID reports whether t gets its marshaler from an ID in its field i. An encoder
// calls the first of the methods that t has.
func marshalsAsID(t types.Type, i int, methods ...string) bool {
	for _, name := range methods {
		if method, path, _ := types.LookupFieldOrMethod(t, true, nil, name); method != nil {
			return pathOf(method) == library && len(path) > 1 && path[0] == i
		}
	}
	return false
}

// otherStoredField returns the name of a field, other than field i, that the encoder with
// this key in a tag would write. Only JSON looks inside an unexported embedded struct.
func otherStoredField(fields *types.Struct, i int, key string) string {
	for j := range fields.NumFields() {
		field := fields.Field(j)
		stored := field.Exported()
		t := field.Type()
		if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if inner, ok := t.Underlying().(*types.Struct); ok && field.Embedded() {
			stored = (stored || key == "json") && slices.ContainsFunc(slices.Collect(inner.Fields()), (*types.Var).Exported)
		}
		if stored && j != i && reflect.StructTag(fields.Tag(j)).Get(key) != "-" {
			return field.Name()
		}
	}
	return ""
}
