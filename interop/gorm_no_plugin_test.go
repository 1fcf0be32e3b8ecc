package interop

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const panicForThePlugin = `panic: objectid: .*adapters/gormplugin.*db\.Use\(gormplugin\.Plugin\{\}\)`

// This module's tests import the plugin, so a program outside the checkout must go without.
func TestGORMAndBinaryRefuseToWorkWithoutThePlugin(t *testing.T) {
	needSQLServers(t)
	for name, gormOf := range map[string]string{"oldest": oldestGORM, "newest": newestGORM} {
		t.Run(name, func(t *testing.T) {
			program := buildWithGORM(t, "testdata/gorm_no_plugin.txt", gormOf)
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
