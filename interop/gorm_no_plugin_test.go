package interop

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const panicForThePlugin = `panic: objectid: .*adapters/gormplugin.*db\.Use\(gormplugin\.Plugin\{\}\)`

// This module's tests import the plugin, so a program outside the checkout must go without.
func TestGORMAndBinaryRefuseToWorkWithoutThePlugin(t *testing.T) {
	for _, variable := range []string{mariaDBVariable, mySQLVariable, postgresVariable} {
		address(t, variable)
	}
	for name, folder := range map[string]string{"oldest": "../adapters/gormplugin", "newest": "."} {
		t.Run(name, func(t *testing.T) {
			gormVersion := strings.TrimSpace(in(t, folder)("go", "list", "-m", "-f", "{{.Version}}", "gorm.io/gorm"))
			program := buildWithoutThePlugin(t, gormVersion)
			assertModelsAreRefused(t, program)
			assertARelationEndsTheProgram(t, program)
		})
	}
}

func assertModelsAreRefused(t *testing.T, program string) {
	outcomes := map[string][]string{}
	for line := range strings.Lines(in(t, ".")(program, "models")) {
		call, outcome, _ := strings.Cut(strings.TrimSpace(line), ": ")
		outcomes[call] = append(outcomes[call], outcome)
	}

	const refused = `^0 statements, ` + panicForThePlugin + `$`
	const ran = `^1 statements, panic: <nil>$`
	for call, want := range map[string]string{
		"objectid.Binary":  refused,
		"*objectid.Binary": refused,
		"main.Key":         refused,
		"text":             ran,

		// docs/sql.md states these limits.
		"no model":      ran,
		"another model": ran,
	} {
		assert.NotEmpty(t, outcomes[call], call)
		for _, outcome := range outcomes[call] {
			assert.Regexp(t, want, outcome, call)
		}
	}
}

func assertARelationEndsTheProgram(t *testing.T, program string) {
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, "relation")
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	assert.EqualError(t, err, "exit status 2")
	assert.Regexp(t, `^`+panicForThePlugin, stderr.String())
	assert.Contains(t, stderr.String(), "main.tryRelation", "the call that led there")
	assert.Empty(t, string(stdout), "the program must run no SQL, and must not go on with a half-read model")
}

// buildWithoutThePlugin builds testdata's program, and returns its path. That takes
// its drivers at this module's versions.
func buildWithoutThePlugin(t *testing.T, gormVersion string) string {
	app := t.TempDir()
	for to, from := range map[string]string{"main.go": "testdata/gorm_no_plugin.txt", "go.mod": "go.mod", "go.sum": "go.sum"} {
		content := must(os.ReadFile(from))(t)
		if to == "go.mod" {
			content = regexp.MustCompile(`(?m)^.*`+module+`/adapters/.*$`).ReplaceAll(content, nil)
		}
		require.NoError(t, os.WriteFile(filepath.Join(app, to), content, 0o600))
	}
	run := in(t, app)
	run("go", "mod", "edit", "-module", "app",
		"-replace", module+"="+must(filepath.Abs(".."))(t), "-replace", "gorm.io/gorm=gorm.io/gorm@"+gormVersion)
	run("go", "build", "-mod=mod", "-o", "app", ".")
	return filepath.Join(app, "app")
}
