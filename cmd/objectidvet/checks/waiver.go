package checks

import (
	"go/ast"
	"go/token"
	"regexp"
)

var (
	waiver = regexp.MustCompile(`//objectidvet:ignore(?:$|\s+(\S)?)`) // the group starts the reason
	prose  = regexp.MustCompile(`^(?://\s|/\*)`)                      // no directive, and perhaps disabled code
)

// waiverOf looks for a waiver on any line of a statement that holds n, or alone above one.
func (p *pass) waiverOf(n ast.Node) (found, hasReason bool) {
	file, line := p.fileOf(n), p.Fset.File(n.Pos()).Line
	starts, ends := map[int]bool{}, map[int]bool{} // the lines on which code does
	for code := range ast.Preorder(file) {
		switch code.(type) {
		case *ast.Comment, *ast.CommentGroup:
		default:
			starts[line(code.Pos())], ends[line(code.End())] = true, true
		}
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			match, at := waiver.FindStringSubmatch(comment.Text), line(comment.Pos())
			isAlone := !starts[at] && !ends[at]
			if isAlone {
				at = line(group.End()) + 1
			}
			if match == nil || isAlone && (!starts[at] || prose.MatchString(comment.Text)) {
				continue
			}
			if first, last := statementAt(file, line, at); first <= line(n.Pos()) && line(n.Pos()) <= last {
				found, hasReason = true, hasReason || match[1] != ""
			}
		}
	}
	return found, hasReason
}

// statementAt returns the first and last lines of a statement, a declaration or a field.
// It takes the largest that starts or ends on a line, or else the smallest around it.
func statementAt(file *ast.File, line func(token.Pos) int, at int) (first, last int) {
	ast.Inspect(file, func(n ast.Node) bool {
		if n == nil || at < line(n.Pos()) || line(n.End()) < at || first == at || last == at {
			return false
		}
		switch n := n.(type) {
		case *ast.BlockStmt, *ast.CommClause: // part of the statement around it
		case *ast.CaseClause: // its body is no part of it
			if at <= line(n.Colon) {
				first, last = line(n.Pos()), line(n.Colon)
			}
		case ast.Stmt, ast.Decl, ast.Spec, *ast.Field:
			first, last = line(n.Pos()), line(n.End())
		}
		return true
	})
	return first, last
}
