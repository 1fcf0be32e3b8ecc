//go:build slow

package stress

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// dropSettings runs a tool of the go command, but keeps the build's settings from the linker.
const dropSettings = `#!/bin/sh
for argument; do
	case $argument in */importcfg.link) sed -i '/^modinfo /d' "$argument" ;; esac
done
exec "$@"
`

// withNoSettings returns the flag for a build that says nothing of itself, as Bazel's may.
func withNoSettings(t *testing.T) string {
	script := filepath.Join(t.TempDir(), "toolexec")
	require.NoError(t, os.WriteFile(script, []byte(dropSettings), 0o755))
	return "-toolexec=" + script
}

func TestOnlyABuildThatSaysItIsAProgramUsesTheHash(t *testing.T) {
	for flag, usesHash := range map[string]bool{"-buildmode=exe": true, "-buildmode=pie": true, withNoSettings(t): false} {
		program := filepath.Join(t.TempDir(), "program")
		goCommand(t, ".", "test", "-c", "-tags=slow", flag, "-o", program)
		var machines [2][3]byte
		for i := range machines {
			cmd := child(t, "report")
			cmd.Path = program
			require.NoError(t, cmd.Start())
			r := await(t, cmd)
			if r.pid < 300 {
				t.Skip("the PIDs here are too low to be ordinary")
			}
			assert.Equal(t, uint16(r.pid), r.id.PID(), flag)
			machines[i] = r.id.Machine()
		}
		assert.Equal(t, usesHash, machines[0] == machines[1], flag)
	}
}
