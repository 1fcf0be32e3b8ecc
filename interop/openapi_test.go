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

// swaggo returns the schema of a field with a type and a tag.
func swaggo(t *testing.T, typ, tag string, options ...func(*swag.Parser)) (spec.Schema, error) {
	dir, checkout := t.TempDir(), must(filepath.Abs(".."))(t)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(annotated+typ+" `json:\"id\" "+tag+"`\n}\n"), 0o600))
	in(t, dir)("go", "mod", "init", "shop")
	in(t, dir)("go", "mod", "edit", "-require", module+"@v0.0.0", "-replace", module+"="+checkout)

	parser := swag.New(append(options, swag.SetDebugger(log.New(io.Discard, "", 0)))...)
	err := parser.ParseAPI(dir, "main.go", 1)
	return parser.GetSwagger().Definitions["main.Order"].Properties["id"], err
}

func TestSwaggoNeedsAType(t *testing.T) {
	_, err := swaggo(t, "objectid.ID", "")
	assert.ErrorContains(t, err, "cannot find type definition: objectid.ID")

	for _, typ := range []string{"objectid.ID", "objectid.Of[Order]", "objectid.NullID", "objectid.NullOf[Order]", "objectid.Binary"} {
		assert.Equal(t, *spec.StringProperty(), must(swaggo(t, typ, `swaggertype:"string"`))(t), typ)
		assert.Equal(t, *spec.ArrayProperty(spec.StringProperty()), must(swaggo(t, "[]"+typ, `swaggertype:"array,string"`))(t), typ)
	}
}

// With this option, swaggo reads the library's source, and so its fields and their tags.
func TestSwaggoNeedsATypeEvenWhenItParsesDependencies(t *testing.T) {
	options := []func(*swag.Parser){swag.SetParseDependency(1), swag.ParseUsingGoList(true)}
	untagged := must(swaggo(t, "objectid.ID", "", options...))(t)
	assert.EqualValues(t, []string{"integer"}, untagged.Items.Schema.Type, "the docs warn of this")

	for _, typ := range []string{"objectid.NullID", "objectid.Binary"} {
		assert.Equal(t, *spec.StringProperty(), must(swaggo(t, typ, `swaggertype:"string"`, options...))(t), typ)
	}
}
