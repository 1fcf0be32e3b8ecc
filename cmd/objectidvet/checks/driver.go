package checks

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"strings"
)

var driverCheck = newCheck("driver", "report an ID sought in a document or a result of MongoDB's driver", checkDriverValues)

func checkDriverValues(p *pass) {
	for q, s := range p.riskyProbes {
		if !s.isPlain {
			continue
		}
		id, theirs := p.TypeOf(q.sought), path.Base(cmp.Or(s.bson, p.importedBSON(), "bson"))+".ObjectID"
		asserted := types.ExprString(q.value) + ".(" + theirs + ")"
		at, harm, cure := q.at.Node(), "this assertion panics", p.fromObjectID(asserted, id)
		switch q.kind {
		case assertionWithOK:
			harm, cure = "this assertion is always false", "v, ok := "+asserted+", and then "+p.fromObjectID("v", id)
		case typeCase:
			at, harm, cure = q.sought, "this case never runs", "case "+theirs+": got = "+p.fromObjectID("v", id)
		case comparison:
			at, harm, cure = q.sought, "it never equals this", theirs+"("+strings.TrimPrefix(types.ExprString(q.sought), "*")+".ID)"
			if isLibraryType(id, "ID", "Of") {
				cure = theirs + "(" + types.ExprString(q.sought) + ")"
			}
			if n, ok := q.at.Node().(*ast.SwitchStmt); ok && n.Tag == q.sought {
				at = q.value
			}
		}
		claim := "the driver gives %s, so %s; write %s"
		if s.bson == "" { // the field only has the name of the driver's
			claim = "if this value is the driver's %s, %s; in that case, write %s"
		}
		p.reportWithFixes(at, fmt.Sprintf(claim, theirs, harm, cure), fixesFor(q, s))
	}
}
