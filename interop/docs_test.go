package interop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDocsShowCodeThatIsTested(t *testing.T) {
	var source strings.Builder
	for _, file := range append(must(filepath.Glob("*_test.go"))(t), "stacks/protobuf/convert.go") {
		source.Write(must(os.ReadFile(file))(t))
	}
	for _, page := range []string{
		"../docs/migrating.md", "../docs/mongodb.md", "../docs/recipes.md", "../docs/requests.md", "../docs/sql.md", "../docs/stacks.md",
		"../adapters/gormplugin/README.md",
	} {
		for _, block := range goBlocks(t, page) {
			assert.True(t, strings.Contains(source.String(), block), "%s has code that no test has:\n%s", page, block)
		}
	}
}

func TestDocsShowTheMessageThatIsTested(t *testing.T) {
	assert.Contains(t, string(must(os.ReadFile("stacks/protobuf/note.proto"))(t)), codeBlocks(t, "../docs/stacks.md", "proto")[0])
}
