//go:build slow

package stress

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
	"github.com/objectid/objectid/internal/cputime"
)

// printReport is the role of a child that makes one ID.
func printReport([]string) error {
	_, newAtErr := objectid.NewAt(knownTime)
	_, randomErr := objectid.NewGenerator(objectid.WithRandomIdentity())
	_, hashErr := objectid.HashHostname("web")
	fresh := time.Duration(cputime.AtStart) <= 10*time.Millisecond
	_, err := fmt.Println(objectid.New(), os.Getpid(), fresh, newAtErr == nil && randomErr == nil, hashErr == nil)
	return err
}

func init() { roles["report"] = printReport }

type report struct {
	id                   objectid.ID
	pid                  int
	fresh, works, hashes bool
}

func await(t *testing.T, cmd *exec.Cmd) (r report) {
	require.NoError(t, cmd.Wait(), "%s", cmd.Stderr)
	var hex string
	_, err := fmt.Sscan(fmt.Sprint(cmd.Stdout), &hex, &r.pid, &r.fresh, &r.works, &r.hashes)
	require.NoError(t, err)
	r.id = objectid.MustParse(hex)
	return r
}

// runChildren runs n children side by side, each under the wrapper for its number.
func runChildren(t *testing.T, n int, wrapper func(i int) []string) (reports []report) {
	cmds := make([]*exec.Cmd, n)
	for i := range cmds {
		cmds[i] = child(t, "report", wrapper(i)...)
		require.NoError(t, cmds[i].Start())
	}
	for _, cmd := range cmds {
		reports = append(reports, await(t, cmd))
	}
	return reports
}

func countIdentities(reports []report) int {
	seen := map[[5]byte]bool{}
	for _, r := range reports {
		seen[identityOf(r.id)] = true
	}
	return len(seen)
}

// assertOneHash leaves out a child that a busy machine made so slow to start that it
// looked like a second program. Most must be left.
func assertOneHash(t *testing.T, reports []report) {
	if builtWith("-race", "true") {
		t.Skip("the race detector makes every start that slow")
	}
	machines, fresh := map[[3]byte]bool{}, 0
	for _, r := range reports {
		if r.fresh {
			machines[r.id.Machine()] = true
			fresh++
		}
	}
	assert.Len(t, machines, 1)
	assert.Greater(t, fresh, len(reports)/2)
}

func TestOrdinaryProcessesShareAHashAndHaveTheirPIDs(t *testing.T) {
	reports := runChildren(t, 8, func(int) []string { return nil })
	assert.Equal(t, 8, countIdentities(reports))
	for _, r := range reports {
		if r.pid < 300 {
			t.Skip("the PIDs here are too low to be ordinary")
		}
		assert.Equal(t, uint16(r.pid), r.id.PID())
	}
	if runtime.GOOS != "windows" {
		assertOneHash(t, reports)
	}
}

func TestFIPSOnly(t *testing.T) {
	if builtWith("-tags", "purego") {
		t.Skip("Go itself refuses FIPS mode under the purego tag")
	}
	cmd := child(t, "report")
	cmd.Env = append(cmd.Env, "GODEBUG=fips140=only")
	require.NoError(t, cmd.Start())
	r := await(t, cmd)
	assert.NotZero(t, r.id)
	assert.True(t, r.works)
	assert.False(t, r.hashes)
}
