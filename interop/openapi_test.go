package interop

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"testing"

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
	ID objectid.ID `

func TestSwaggoNeedsAType(t *testing.T) {
	parse := func(tag string) (*swag.Parser, error) {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(annotated+"`"+tag+"`\n}\n"), 0o600))
		in(t, dir)("go", "mod", "init", "shop")
		parser := swag.New(swag.SetDebugger(log.New(io.Discard, "", 0)))
		return parser, parser.ParseAPI(dir, "main.go", 1)
	}
	_, err := parse(`json:"id"`)
	assert.ErrorContains(t, err, "cannot find type definition: objectid.ID")

	order := must(parse(`json:"id" swaggertype:"string"`))(t).GetSwagger().Definitions["main.Order"]
	assert.EqualValues(t, []string{"string"}, order.Properties["id"].Type)
}
