package main

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"
)

var definedCheck = newCheck("defined", "report a type declared from an ID type with no =", checkDefinedTypes)

func checkDefinedTypes(p *pass) {
	for c := range p.root.Preorder((*ast.TypeSpec)(nil)) {
		spec := c.Node().(*ast.TypeSpec)
		base := p.TypesInfo.TypeOf(spec.Type)
		if spec.Assign.IsValid() || !isID(base) {
			continue
		}
		defined, ok := p.TypesInfo.TypeOf(spec.Name).(*types.Named)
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

		name := spec.Name.Name
		switch {
		case defined.NumMethods() > 0: // an alias can have none
			p.report(spec, nil, "%s %s; write type %[1]s struct{ %[3]s }", name, harm, p.show(base))
		case isLibraryType(base, "Of", "NullOf"):
			fix := []analysis.TextEdit{insert(spec.Type.Pos(), "= ")}
			p.report(spec, fix, "%s %s; write type %[1]s = %[3]s", name, harm, p.show(base))
		default: // no fix, since the compiler would stop telling this type from other IDs
			p.report(spec, nil, "%s %s; write type %[1]s = %[3]s", name, harm, distinctAlias(base))
		}
	}
}

// distinctAlias returns the nearest thing to base that has a label, if there is one.
func distinctAlias(base types.Type) string {
	switch {
	case isLibraryType(base, "ID"):
		return "objectid.Of[T]"
	case isLibraryType(base, "NullID"):
		return "objectid.NullOf[T]"
	}
	return "objectid.Binary"
}

func declaresMethod(t *types.Named, name string) bool {
	for method := range t.Methods() {
		if method.Name() == name {
			return true
		}
	}
	return false
}
