//go:build slow

package stress

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

const twoCopies = `package main

import (
	"fmt"

	one "x/one"
	other "x/other"
)

func main() { fmt.Println(one.New(), other.New()) }
`

// The paths are short on purpose: FIPS mode refuses a short key.
func TestTwoCopiesInOneProcess(t *testing.T) {
	dir := t.TempDir()
	goMod := "module app\ngo 1.24\n"
	for _, name := range []string{"one", "other"} {
		copyLibrary(t, filepath.Join(dir, name), func(path, content string) string {
			if path == "go.mod" {
				return "module x/" + name + "\ngo 1.24\n"
			}
			return strings.ReplaceAll(content, module, "x/"+name)
		})
		goMod += "require x/" + name + " v0.0.0\nreplace x/" + name + " => ./" + name + "\n"
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte(goMod), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte("//go:debug fips140=only\n"+twoCopies), 0o644))

	ids := strings.Fields(goCommand(t, dir, "run", "."))
	require.Len(t, ids, 2)
	assert.NotEqual(t, identityOf(objectid.MustParse(ids[0])), identityOf(objectid.MustParse(ids[1])))
}

const mixedUpIDs = `package main

import "` + module + `"

type User struct{}
type Order struct{}

func cancel(objectid.Of[Order]) {}

func main() {
	cancel(objectid.NewOf[Order]())
	cancel(objectid.NewOf[User]())
	cancel(objectid.New())
}
`

func TestMixedUpIDsDoNotCompile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "main.go")
	require.NoError(t, os.WriteFile(file, []byte(mixedUpIDs), 0o644))
	out, err := exec.CommandContext(t.Context(), "go", "build", "-o", os.DevNull, file).CombinedOutput()
	require.Error(t, err)
	refused := regexp.MustCompile(`cannot use \S+`).FindAllString(string(out), -1)
	assert.Equal(t, []string{"cannot use objectid.NewOf[User]()", "cannot use objectid.New()"}, refused, "%s", out)
}

const steppedTicks = `package clock

import "` + module + `/internal/stress/step"

var Width uint64

func Ticks() uint64 { return step.Ticks() }
`

// TestEveryAtomicStep runs the library's interleaving tests on a copy in which each
// atomic operation pauses its caller, and the test gives the ticks. So a swap that is
// replaced by a load and a store fails on every run, with no hook in the real code.
func TestEveryAtomicStep(t *testing.T) {
	dir := t.TempDir()
	copyLibrary(t, dir, func(path, content string) string {
		if strings.HasSuffix(path, "_test.go") || strings.HasPrefix(path, "internal/stress/") {
			return content
		}
		if path == "internal/clock/ticks_other.go" { // which the tag purego chooses
			return steppedTicks
		}
		return strings.Replace(content, `"sync/atomic"`, `atomic "`+module+`/internal/stress/step"`, 1)
	})
	out := goCommand(t, dir, "test", "-tags", "purego,slow", "-v", "-run", "Interleaved", ".", "-interruptions", "3", "-stepped")
	assert.NotContains(t, out, "SKIP")

	counts := regexp.MustCompile(`(\d+) schedules`).FindAllStringSubmatch(out, -1)
	require.NotEmpty(t, counts)
	total := 0
	for _, match := range counts {
		count, err := strconv.Atoi(match[1])
		require.NoError(t, err)
		assert.Greater(t, count, 1500, "too few for the atomic operations to be pausing")
		total += count
	}
	t.Log(total, "schedules")
}
