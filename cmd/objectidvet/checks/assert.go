package checks

import (
	"go/types"
	"path"
)

var assertCheck = newCheck("assert", "report any other assertion to an ID type, in a package that imports MongoDB's driver", checkAssertions)

func checkAssertions(p *pass) {
	for q, s := range p.riskyProbes {
		if bson := p.importedBSON(); bson != "" && q.kind != comparison && !s.isPlain {
			id := p.TypeOf(q.sought)
			p.report(q.sought, "a value from the driver would be %s; write switch v := %s.(type) { case %s: got = v; case %[1]s: got = %[4]s }",
				path.Base(bson)+".ObjectID", types.ExprString(q.value), p.show(id), p.fromObjectID("v", id))
		}
	}
}
