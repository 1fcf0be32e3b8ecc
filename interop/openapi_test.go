package interop

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-openapi/spec"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/swaggo/swag"
)

const annotated = `package main

import "` + module + `"

// @Success 200 {object} Order
// @Router /order [get]
func handle() {}

// @title Shop
func main() {}

type Order struct {
	ID `

func TestSwaggoNeedsAType(t *testing.T) {
	parse := func(typ, tag string) (*swag.Parser, error) {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(annotated+typ+" `"+tag+"`\n}\n"), 0o600))
		in(t, dir)("go", "mod", "init", "shop")
		parser := swag.New(swag.SetDebugger(log.New(io.Discard, "", 0)))
		return parser, parser.ParseAPI(dir, "main.go", 1)
	}
	_, err := parse("objectid.ID", `json:"id"`)
	assert.ErrorContains(t, err, "cannot find type definition: objectid.ID")

	property := func(typ, swaggerType string) spec.Schema {
		return must(parse(typ, `json:"id" swaggertype:"`+swaggerType+`"`))(t).GetSwagger().Definitions["main.Order"].Properties["id"]
	}
	for _, typ := range []string{"objectid.ID", "objectid.Of[Order]", "objectid.NullID", "objectid.NullOf[Order]"} {
		assert.EqualValues(t, []string{"string"}, property(typ, "string").Type, typ)
		assert.EqualValues(t, []string{"string"}, property("[]"+typ, "array,string").Items.Schema.Type, typ)
	}
}
