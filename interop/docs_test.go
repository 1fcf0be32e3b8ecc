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
	for _, file := range must(filepath.Glob("*_test.go"))(t) {
		source.Write(must(os.ReadFile(file))(t))
	}
	for _, page := range []string{"../docs/mongodb.md", "../docs/sql.md", "../docs/requests.md", "../docs/recipes.md", "../adapters/gormplugin/README.md"} {
		for _, block := range goBlocks(t, page) {
			assert.True(t, strings.Contains(source.String(), block), "%s has code that no test has:\n%s", page, block)
		}
	}
}
