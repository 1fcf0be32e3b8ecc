package checks

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// qualify returns how to write a member of the package at importPath in the place of n,
// with any edit that imports it. It returns "" if the package's name is taken there.
func (p *pass) qualify(n ast.Node, importPath, member string) (string, []analysis.TextEdit) {
	file, name := p.fileOf(n), path.Base(importPath)
	lookUp := func(name string) types.Object {
		_, object := p.Pkg.Scope().Innermost(n.Pos()).LookupParent(name, n.Pos())
		return object
	}
	if pathOf(lookUp(member)) == importPath { // by a dot import
		return member, nil
	}
	for _, spec := range file.Imports {
		if imported := p.PkgNameOf(spec); imported.Imported().Path() == importPath &&
			lookUp(imported.Name()) == imported {
			return imported.Name() + "." + member, nil
		}
	}
	if lookUp(name) != nil {
		return "", nil
	}
	return name + "." + member, []analysis.TextEdit{addImport(file, importPath)}
}

func addImport(file *ast.File, importPath string) analysis.TextEdit {
	block, ok := file.Decls[0].(*ast.GenDecl)
	if !ok || block.Tok != token.IMPORT || !block.Lparen.IsValid() || len(block.Specs) == 0 {
		return insert(file.Name.End(), fmt.Sprintf("\n\nimport %q", importPath))
	}
	neighbor := block.Specs[0] // by custom, the standard library comes first
	if strings.Contains(importPath, ".") {
		neighbor = block.Specs[len(block.Specs)-1]
	}
	return insert(neighbor.Pos(), fmt.Sprintf("%q\n", importPath))
}

func insert(at token.Pos, text string) analysis.TextEdit { return replace(at, at, text) }

func replace(from, to token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: from, End: to, NewText: []byte(text)}
}
