package checks

import (
	"cmp"
	"go/ast"
)

var driverCheck = newCheck("driver", "report an ID sought in a document or a result of MongoDB's driver", checkDriverValues)

func checkDriverValues(p *pass) {
	for q, s := range p.riskyProbes {
		if !s.isPlain {
			continue
		}
		at := q.at.Node()
		if n, ok := at.(*ast.SwitchStmt); ok && n.Tag == q.sought {
			at = q.value
		} else if q.kind == typeCase || q.kind == comparison {
			at = q.sought
		}
		p.reportWithFixes(at, p.advice(q, cmp.Or(s.bson, p.importedBSON(), "bson")), fixesFor(q, s))
	}
}
