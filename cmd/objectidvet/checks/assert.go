package checks

var assertCheck = newCheck("assert", "report any other assertion to an ID type, in a package that imports MongoDB's driver", checkAssertions)

func checkAssertions(p *pass) {
	for q, s := range p.riskyProbes {
		if bson := p.importedBSON(); bson != "" && q.kind != comparison && !s.isPlain {
			p.report(q.sought, "%s", p.advice(q, bson))
		}
	}
}
