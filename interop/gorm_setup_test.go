package interop

import (
	"database/sql"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/objectid/objectid"
)

// These tests show what a program gets that does not import the plugin.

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

// These tests show what a program gets that imports the plugin and forgets db.Use.

// Binary finds its caller on the stack, which each of these flags changes.
func TestGORMABareKeyHitsItsRowWithoutUse(t *testing.T) {
	needSQLServers(t)
	for _, c := range []struct{ gormOf, flag string }{
		{oldestGORM, "-trimpath=false"}, {newestGORM, "-gcflags=all=-l"}, {newestGORM, "-race"}, {newestGORM, "-ldflags=-s"},
	} {
		t.Run(c.flag, func(t *testing.T) {
			program := buildWithGORM(t, "testdata/gorm_no_use.txt", c.gormOf, c.flag)
			assert.Equal(t, strings.Repeat("256\n", 4*3), in(t, ".")(program))
		})
	}
}

func TestGORMABareKeyHitsItsRowInAGoPluginAndItsHost(t *testing.T) {
	needSQLServers(t)
	host := buildWithGORM(t, "testdata/gorm_host.txt", newestGORM)
	guest := buildWithGORM(t, "testdata/gorm_guest.txt", newestGORM, "-buildmode=plugin")
	assert.Equal(t, strings.Repeat("1 1\n", 4), in(t, ".")(host, guest))
}

// The plugin's README lists these.
func TestGORMStillMisreadsSomeKeysWithoutUse(t *testing.T) {
	onDatabase(t, "MariaDB", []any{&Row{}}, func(t *testing.T, db, bare *gorm.DB) {
		a, b := addRows(t, db)
		var rows []Row
		require.NoError(t, bare.Find(&rows, []objectid.Binary{a, b}).Error)
		assert.Empty(t, rows, "a slice matches nothing")
		require.NoError(t, bare.Not([]objectid.Binary{a, b}).Find(&rows).Error)
		assert.Len(t, rows, len(names(t, db)), "so its negation matches everything")

		assert.Contains(t, bare.ToSQL(func(tx *gorm.DB) *gorm.DB { return tx.Find(&rows, columns{"id": b.ID[:]}) }), "IN (78,113,0,")

		require.NoError(t, bare.Unscoped().Delete(&Row{}, sql.Null[objectid.Binary]{V: b, Valid: true}).Error)
		assert.Empty(t, names(t, db), "a key that another type's Value passes on is split")
	})
}
