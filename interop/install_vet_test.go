package interop

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const vetFolder = "cmd/objectidvet"

// The installed program checks its own fixtures, with the real drivers, gin and echo in the place of their stubs.
func TestGoInstallObjectidvet(t *testing.T) {
	// Fill the machine's cache. This works on a copy, since it adds to go.sum.
	requirements := t.TempDir()
	goMod := must(os.ReadFile("../" + vetFolder + "/go.mod"))(t)
	require.NoError(t, os.WriteFile(filepath.Join(requirements, "go.mod"), goMod, 0o600))
	in(t, requirements)("go", "mod", "download", "all")

	fixtures := vetFixtures(t)
	wanted := wantedFindings(t, fixtures)

	var program string
	installTwice(t, vetFolder+"/"+version, func(app string, run func(...string) string) {
		run("go", "install", module+"/"+vetFolder+"@"+version)
		program = filepath.Join(app, "objectidvet")
		assert.ElementsMatch(t, wanted, findings(t, fixtures, program, "./..."))
		assert.ElementsMatch(t, wanted, findings(t, fixtures, "go", "vet", "-vettool="+program, "./..."))
	})

	in(t, fixtures)(program, "-fix", "./...")
	in(t, fixtures)("go", "test", "-vet=off", "./...")
	assert.Less(t, len(findings(t, fixtures, program, "./...")), len(wanted))
}

func TestObjectidvetAsAGoTool(t *testing.T) {
	fixtures := vetFixtures(t)
	recipe := recipeIn(t, "../"+vetFolder+"/README.md", `(?s)go mod edit.*?go tool objectidvet .*?\n`)
	assert.ElementsMatch(t, wantedFindings(t, fixtures), findings(t, fixtures, "sh", "-ec", recipe))
}

// vetFixtures returns a copy of the fixtures that requires what this module does.
func vetFixtures(t *testing.T) string {
	app, checkout := t.TempDir(), must(filepath.Abs(".."))(t)
	require.NoError(t, os.CopyFS(app, os.DirFS("../"+vetFolder+"/checks/testdata")))
	require.NoError(t, os.WriteFile(filepath.Join(app, "go.sum"), must(os.ReadFile("go.sum"))(t), 0o600))

	run := in(t, app)
	run("go", "mod", "edit", "-replace", module+"="+checkout)
	for _, stubbed := range []string{
		"go.mongodb.org/mongo-driver", "go.mongodb.org/mongo-driver/v2", "github.com/gin-gonic/gin", "github.com/labstack/echo/v4",
	} {
		used := strings.TrimSpace(in(t, ".")("go", "list", "-m", "-f", "{{.Version}}", stubbed))
		run("go", "mod", "edit", "-dropreplace", stubbed, "-require", stubbed+"@"+used)
	}
	run("go", "list", "-mod=mod", "-deps", "./...")
	return app
}

// wantedFindings returns "file:line" for each pattern in a "want" comment.
func wantedFindings(t *testing.T, dir string) (wanted []string) {
	require.NoError(t, filepath.WalkDir(dir, func(file string, _ fs.DirEntry, err error) error {
		if filepath.Ext(file) != ".go" {
			return err
		}
		for i, line := range strings.Split(string(must(os.ReadFile(file))(t)), "\n") {
			_, patterns, _ := strings.Cut(line, "// want ")
			for range strings.Count(patterns, "`") / 2 {
				wanted = append(wanted, fmt.Sprintf("%s:%d", filepath.Base(file), i+1))
			}
		}
		return nil
	}))
	require.NotEmpty(t, wanted)
	return wanted
}

// findings runs a command that must fail, and returns "file:line" for each of its reports.
func findings(t *testing.T, dir string, argv ...string) (found []string) {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	require.ErrorAs(t, err, new(*exec.ExitError), "%s", out)
	for _, match := range regexp.MustCompile(`(\w+\.go:\d+):\d+: `).FindAllSubmatch(out, -1) {
		found = append(found, string(match[1]))
	}
	require.NotEmpty(t, found, "%s", out)
	return found
}
