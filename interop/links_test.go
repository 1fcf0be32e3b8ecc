package interop

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	fencedCode   = regexp.MustCompile("(?s)```.*?```")
	inlineCode   = regexp.MustCompile("`[^`\n]*`")
	markdownLink = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\w -]`)

	// A page is named by its URL, or by its path from the checkout.
	namedPage  = regexp.MustCompile(`(?:/blob/main/|\s)((?:[\w.]+/)+\w+\.md(?:#[\w-]+)?)`)
	symbolLink = regexp.MustCompile(`(?:^|\s)\[(objectid\.)?([A-Z][\w.]*)\]`)
)

// filesInCheckout returns the files that match a pattern of git's, as paths from this folder.
func filesInCheckout(t *testing.T, pattern string) []string {
	files := strings.Fields(in(t, ".")("git", "ls-files", "--cached", "--others", "--exclude-standard", ":/"+pattern))
	require.NotEmpty(t, files)
	return files
}

func prose(t *testing.T, page string) string {
	return fencedCode.ReplaceAllString(string(must(os.ReadFile(page))(t)), "")
}

// assertResolves checks that a file exists, and that it has any heading that follows a #.
func assertResolves(t *testing.T, from, target string) {
	file, anchor, _ := strings.Cut(target, "#")
	if _, err := os.Stat(file); !assert.NoError(t, err, "a link in %s", from) || anchor == "" {
		return
	}
	var anchors []string
	for _, match := range heading.FindAllStringSubmatch(prose(t, file), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	assert.Contains(t, anchors, anchor, "a link from %s to %s", from, file)
}

func TestLinksBetweenPagesResolve(t *testing.T) {
	links := 0
	for _, page := range filesInCheckout(t, "*.md") {
		for _, match := range markdownLink.FindAllStringSubmatch(inlineCode.ReplaceAllString(prose(t, page), ""), -1) {
			if links++; strings.HasPrefix(match[1], "#") {
				assertResolves(t, page, page+match[1])
			} else if !strings.Contains(match[1], "://") {
				assertResolves(t, page, filepath.Join(filepath.Dir(page), match[1]))
			}
		}
	}
	assert.Greater(t, links, 50)
}

func TestLinksFromCodeToPagesResolve(t *testing.T) {
	links := 0
	for _, file := range filesInCheckout(t, "*.go") {
		for _, match := range namedPage.FindAllSubmatch(must(os.ReadFile(file))(t), -1) {
			links++
			assertResolves(t, file, filepath.Join("..", string(match[1])))
		}
	}
	assert.Greater(t, links, 10)
}

// parsePackage returns the comments of the package in a folder, and a test for its symbols.
func parsePackage(t *testing.T, folder string) (comments string, has func(receiver, name string) bool) {
	var files []*ast.File
	positions := token.NewFileSet()
	for _, name := range must(filepath.Glob(filepath.Join(folder, "*.go")))(t) {
		if !strings.HasSuffix(name, "_test.go") {
			files = append(files, must(parser.ParseFile(positions, name, nil, parser.ParseComments))(t))
			for _, group := range files[len(files)-1].Comments {
				comments += group.Text()
			}
		}
	}
	return comments, must(doc.NewFromFiles(positions, files, module))(t).Parser().LookupSym
}

func TestLinksToSymbolsResolve(t *testing.T) {
	_, libraryHas := parsePackage(t, "..")
	folders := slices.Concat([]string{"..", "../objectidtest", "../cmd/objectidvet/checks"}, must(filepath.Glob("../adapters/*"))(t))
	links := 0
	for _, folder := range folders {
		comments, ownHas := parsePackage(t, folder)
		for _, match := range symbolLink.FindAllStringSubmatch(comments, -1) {
			has := map[string]func(string, string) bool{"": ownHas, "objectid.": libraryHas}[match[1]]
			receiver, name, isMethod := strings.Cut(match[2], ".")
			if !isMethod {
				receiver, name = "", receiver
			}
			links++
			assert.True(t, has(receiver, name), "%s in %s", match[0], folder)
		}
	}
	assert.Greater(t, links, 100)
}
