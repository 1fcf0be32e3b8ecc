package checks

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// fixesFor rewrites an assertion that panics on the driver's result. That is the only fix:
// every other cure changes what a running program stores, sends or decides. A parameter,
// or the result of any other call, may come from a fake, so it is left alone.
//
// The new code takes our ID as well as the driver's, through the method Hex that both have.
// A type map entry in any other package can make the driver give ours.
func fixesFor(q probe, s *source) []analysis.SuggestedFix {
	id, name := s.TypeOf(q.sought), types.ExprString(q.sought)
	if q.kind != assertion || !s.isResult || s.byFunction || s.byOthers || !isLibraryType(id, "ID", "Of") {
		return nil
	}
	n := q.at.Node().(*ast.TypeAssertExpr)
	_, imported := s.Pkg.Scope().Innermost(n.Pos()).LookupParent("objectid", n.Pos())
	if imported, ok := imported.(*types.PkgName); !ok || imported.Imported().Path() != library {
		return nil
	}
	hasComment := slices.ContainsFunc(s.fileOf(n).Comments, func(c *ast.CommentGroup) bool { return n.Lparen < c.Pos() && c.Pos() < n.Rparen })
	if hasComment || strings.Contains(name, "{") { // name has no comments, and no struct tags
		return nil
	}
	before, after := "objectid.MustParse(", "(interface{ Hex() string }).Hex())"
	if name != "objectid.ID" {
		before, after = name+"("+before, after+")"
	}
	return []analysis.SuggestedFix{{Message: "Accept the driver's type too", TextEdits: []analysis.TextEdit{
		{Pos: n.Pos(), End: n.Pos(), NewText: []byte(before)},
		{Pos: n.Lparen, End: n.End(), NewText: []byte(after)},
	}}}
}
