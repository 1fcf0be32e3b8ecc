package checks

import (
	"go/ast"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

var omitemptyCheck = newCheck("omitempty", "report JSON's omitempty on an ID, where it does nothing", checkTags)

func checkTags(p *pass) {
	for c := range p.root.Preorder((*ast.Field)(nil)) {
		field := c.Node().(*ast.Field)
		if field.Tag == nil || !isID(p.TypeOf(field.Type)) {
			continue
		}
		tag, _ := strconv.Unquote(field.Tag.Value) // the parser has checked it
		value := reflect.StructTag(tag).Get("json")
		options := strings.Split(value, ",")[1:]
		if slices.Contains(options, "omitempty") && !slices.Contains(options, "omitzero") {
			// The cure keeps omitempty, which some schema generators read as "optional".
			p.report(field.Tag, "omitempty never leaves %s out of JSON; write json:%q", p.show(p.TypeOf(field.Type)), value+",omitzero")
		}
	}
}
