package interop

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var goBlock = regexp.MustCompile("(?s)```go\n(.*?)```")

func goBlocks(t *testing.T, page string) (blocks []string) {
	for _, match := range goBlock.FindAllSubmatch(must(os.ReadFile(page))(t), -1) {
		blocks = append(blocks, string(match[1]))
	}
	require.NotEmpty(t, blocks, page)
	return blocks
}

func TestDocsShowCodeThatIsTested(t *testing.T) {
	var source strings.Builder
	for _, file := range must(filepath.Glob("*_test.go"))(t) {
		source.Write(must(os.ReadFile(file))(t))
	}
	for _, page := range []string{"../docs/mongodb.md", "../docs/sql.md"} {
		for _, block := range goBlocks(t, page) {
			assert.True(t, strings.Contains(source.String(), block), "%s has code that no test has:\n%s", page, block)
		}
	}
}
