package checks

import (
	"go/ast"
	"go/types"
	"slices"
)

var definedCheck = newCheck("defined", "report a type declared from an ID type with no =", checkDefinedTypes)

func checkDefinedTypes(p *pass) {
	for c := range p.root.Preorder((*ast.TypeSpec)(nil)) {
		spec := c.Node().(*ast.TypeSpec)
		base := p.TypeOf(spec.Type)
		if spec.Assign.IsValid() || !isID(base) {
			continue
		}
		defined, ok := p.TypeOf(spec.Name).(*types.Named)
		if !ok || declaresMethod(defined, "MarshalText") {
			continue
		}

		harm := "loses the JSON, BSON and SQL encodings of " + p.show(base)
		if isLibraryType(base, "Binary") { // it keeps the methods of the ID that Binary embeds
			if declaresMethod(defined, "Value") {
				continue
			}
			harm = "is stored in SQL as hex digits, not as 12 bytes"
		}

		cure := "= " + p.show(base)
		switch {
		case defined.NumMethods() > 0: // an alias can have none
			cure = "struct{ " + p.show(base) + " }"
		case !isLibraryType(base, "Of", "NullOf") || !hasOwnLabel(p, defined, base): // its alias would be no type apart
			cure = "= " + distinctAlias(base)
		}
		p.report(spec, "%s %s; write type %[1]s %[3]s", p.show(defined), harm, cure)
	}
}

// hasOwnLabel reports whether defined would still be a type apart as an alias of base.
// It would not if it is its own label, or if another definition has the same base.
func hasOwnLabel(p *pass, defined *types.Named, base types.Type) bool {
	for c := range p.root.Preorder((*ast.TypeSpec)(nil)) {
		spec := c.Node().(*ast.TypeSpec)
		other, ok := p.TypeOf(spec.Name).(*types.Named)
		if ok && other != defined && other.NumMethods() == 0 && types.Identical(p.TypeOf(spec.Type), base) {
			return false
		}
	}
	label, _ := types.Unalias(base).(*types.Named).TypeArgs().At(0).(*types.Named)
	return label == nil || label.Origin() != defined
}

// distinctAlias returns the nearest thing to base that has a label, if there is one.
func distinctAlias(base types.Type) string {
	switch {
	case isLibraryType(base, "ID", "Of"):
		return "objectid.Of[T], where T is what it identifies"
	case isLibraryType(base, "NullID", "NullOf"):
		return "objectid.NullOf[T], where T is what it identifies"
	}
	return "objectid.Binary"
}

func declaresMethod(t *types.Named, name string) bool {
	return slices.ContainsFunc(slices.Collect(t.Methods()), func(method *types.Func) bool { return method.Name() == name })
}
