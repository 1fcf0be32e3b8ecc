package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/cmd/objectidvet/checks"
)

const fixtures = "checks/testdata"

const usesCgo = `package cgo

import "C"
import (
	"github.com/objectid/objectid"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

func insert(c *mongo.Collection) {
	one, _ := c.InsertOne(nil, C.int(1))
	_ = one.InsertedID.(objectid.ID)
	_ = one.InsertedID.(objectid.ID) //objectidvet:ignore cgo moves this line
}
`

func TestCommand(t *testing.T) {
	program := build(t)
	modes := map[string][]string{"alone": {program}, "go vet": {"go", "vet", "-vettool=" + program}}
	for mode, command := range modes {
		t.Run(mode+": a finding fails unless its check is off", func(t *testing.T) {
			for _, check := range checks.All() {
				folder := "./" + check.Name
				out, ok := run(t, fixtures, append(command, folder)...)
				assert.False(t, ok, check.Name)
				assert.Regexp(t, check.Name+`/\w+\.go:\d+:\d+: `, out)
				assert.Empty(t, mustRun(t, fixtures, append(command, "-"+check.Name+"=false", folder)...))
			}
		})

		t.Run(mode+": code that does not compile gets the compiler's error", func(t *testing.T) {
			app := copyOfFixtures(t)
			broken := "package driver\nfunc broken() { _ = missing.(ID) == 1; owner() }\ntype T Missing\n"
			require.NoError(t, os.WriteFile(filepath.Join(app, "driver", "broken.go"), []byte(broken), 0o600))
			out, ok := run(t, app, append(command, "./driver")...)
			assert.False(t, ok)
			assert.Contains(t, out, "undefined: ")
			assert.NotContains(t, out, "panic")
		})
	}

	t.Run("fixed code compiles and needs no second fix", func(t *testing.T) {
		app := copyOfFixtures(t)
		assert.NotEmpty(t, mustRun(t, app, program, "-fix", "-diff", "./..."))
		mustRun(t, app, program, "-fix", "./...")
		mustRun(t, app, "go", "test", "-vet=off", "./...")
		assert.Empty(t, mustRun(t, app, program, "-fix", "-diff", "./..."))
	})

	t.Run("no other check has a fix", func(t *testing.T) {
		assert.Empty(t, mustRun(t, fixtures, program, "-fix", "-diff", "-driver=false", "./..."))
	})

	t.Run("a file that uses cgo is checked, and not changed", func(t *testing.T) {
		if mustRun(t, ".", "go", "env", "CGO_ENABLED") != "1" {
			t.Skip("needs a C compiler")
		}
		app := copyOfFixtures(t)
		require.NoError(t, os.Mkdir(filepath.Join(app, "cgo"), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(app, "cgo", "cgo.go"), []byte(usesCgo), 0o600))
		mustRun(t, app, program, "-fix", "./cgo")
		for mode, command := range modes {
			out, _ := run(t, app, append(command, "./cgo")...)
			assert.Regexp(t, `cgo\.go:11:\d+: if this value`, out, mode)
			assert.NotContains(t, out, "cgo.go:12:", mode)
		}
	})

	t.Run("a waiver stops the fix too", func(t *testing.T) {
		assert.Empty(t, mustRun(t, fixtures, program, "-fix", "-diff", "./waiver"))
	})

	t.Run("the page's commands fail if the program is not on PATH", func(t *testing.T) {
		if runtime.GOOS == "windows" {
			t.Skip("needs sh")
		}
		page, err := os.ReadFile("README.md")
		require.NoError(t, err)
		commands := regexp.MustCompile(`(?m)^(objectidvet|go vet) .*$`).FindAllString(string(page), -1)
		require.Len(t, commands, 2)
		withoutIt := filepath.Join(mustRun(t, ".", "go", "env", "GOROOT"), "bin") + ":/usr/bin:/bin"
		for _, command := range commands {
			for path, passes := range map[string]bool{withoutIt: false, filepath.Dir(program) + ":" + withoutIt: true} {
				out, ok := run(t, filepath.Join(fixtures, "other"), "env", "PATH="+path, "sh", "-c", command)
				assert.Equal(t, passes, ok, "%s\n%s", command, out)
			}
		}
	})

	t.Run("other code gets no report", func(t *testing.T) {
		assert.Empty(t, mustRun(t, ".", program, "go/types", "encoding/json", "slices", "maps", "sync/atomic"))
	})
}

// Each name is a flag, so none may go.
func TestTheNamesOfTheChecks(t *testing.T) {
	var names []string
	for _, check := range checks.All() {
		names = append(names, check.Name)
	}
	assert.Subset(t, names, []string{"assert", "convert", "defined", "driver", "embedded", "errorsis", "omitempty", "valid"})
}

func TestDocsListEveryCheck(t *testing.T) {
	page, err := os.ReadFile("README.md")
	require.NoError(t, err)
	for _, check := range checks.All() {
		assert.Contains(t, string(page), fmt.Sprintf("| `%s` |", check.Name))
	}
}

func build(t *testing.T) (program string) {
	program = filepath.Join(t.TempDir(), "objectidvet")
	mustRun(t, ".", "go", "build", "-o", program, ".")
	return program
}

func copyOfFixtures(t *testing.T) string {
	app := t.TempDir()
	checkout, err := filepath.Abs("../..")
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(app, os.DirFS(fixtures)))
	mustRun(t, app, "go", "mod", "edit", "-replace", "github.com/objectid/objectid="+checkout)
	return app
}

// run returns what a command printed, and whether it succeeded.
func run(t *testing.T, dir string, argv ...string) (out string, ok bool) {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = dir
	printed, err := cmd.CombinedOutput()
	if !errors.As(err, new(*exec.ExitError)) {
		require.NoError(t, err)
	}
	return strings.TrimSpace(string(printed)), err == nil
}

func mustRun(t *testing.T, dir string, argv ...string) string {
	t.Helper()
	out, ok := run(t, dir, argv...)
	require.True(t, ok, "%s\n%s", argv, out)
	return out
}
