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

// printReport is the role of a child that makes one ID. A busy machine can make a child so
// slow to start that it looks like a second program, so the child notes that and forgets it.
func printReport([]string) error {
	fresh := time.Duration(cputime.AtStart) <= 10*time.Millisecond
	cputime.AtStart = 0

	_, newAtErr := objectid.NewAt(knownTime)
	_, randomErr := objectid.NewGenerator(objectid.WithRandomIdentity())
	_, hashErr := objectid.HashHostname("web")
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

func assertOneHash(t *testing.T, reports []report) {
	for _, r := range reports {
		assert.Equal(t, reports[0].id.Machine(), r.id.Machine())
	}
}

// The test of clones in interop requires this of every process, on a guest that counts instructions.
func TestANewProcessCanCountAsFresh(t *testing.T) {
	if builtWith("-race", "true") {
		t.Skip("the race detector makes every start too slow")
	}
	fresh := false
	for try := 0; try < 500 && !fresh; try++ {
		fresh = runChildren(t, 1, func(int) []string { return nil })[0].fresh
	}
	assert.True(t, fresh)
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
