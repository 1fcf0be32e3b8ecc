package checks

import (
	"fmt"
	"go/types"
	"path"
	"strings"
)

// advice returns the message for a probe that would miss the driver's ObjectID. The value
// may be ours all the same, so the cure accepts both types, and treats any other as before.
func (p *pass) advice(q probe, bson string) string {
	value, ours, theirs := types.ExprString(q.value), p.TypeOf(q.sought), path.Base(bson)+".ObjectID"
	harm := "this case never runs"
	cure := fmt.Sprintf("switch v := %s.(type) { case %s: got = v; case %s: got = %s", value, p.show(ours), theirs, p.fromObjectID("v", ours))
	switch q.kind {
	case typeCase:
		cure += " }"
	case assertion:
		harm, cure = "this assertion panics", cure+`; default: panic("not an ID") }`
	case assertionWithOK:
		harm, cure = "this assertion is always false", "ok = true; "+cure+"; default: ok = false }"
	case comparison:
		id := types.ExprString(q.sought)
		raw := id
		if !isLibraryType(ours, "ID", "Of") {
			raw = strings.TrimPrefix(id, "*") + ".ID"
		}
		harm, cure = "it never equals this", fmt.Sprintf("%s(%s == %s || %[2]s == %[4]s(%s))", negation(q.at.Node()), value, id, theirs, raw)
		if strings.ContainsAny(value+id, "(<") { // the cure would repeat a call or a receive
			harm += "; first put any call in a variable"
		}
	}
	return fmt.Sprintf("if this value is the driver's %s, %s; write %s", theirs, harm, cure)
}

// fromObjectID returns the code that converts an ObjectID to an ID type.
func (p *pass) fromObjectID(code string, to types.Type) string {
	wrapper, ok := to.Underlying().(*types.Struct)
	switch {
	case !ok:
		return p.show(to) + "(" + code + ")"
	case isLibraryType(to, "Binary"):
		return p.show(to) + "{ID: " + p.fromObjectID(code, wrapper.Field(0).Type()) + "}"
	}
	return p.fromObjectID(code, wrapper.Field(0).Type()) + ".OrNull()"
}
