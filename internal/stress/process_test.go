package stress

import (
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

// printReport is the role of a child that makes one ID.
func printReport([]string) error {
	_, newAtErr := objectid.NewAt(knownTime)
	_, randomErr := objectid.NewGenerator(objectid.WithRandomIdentity())
	_, hashErr := objectid.HashHostname("web")
	_, err := fmt.Println(objectid.New(), os.Getpid(), newAtErr == nil && randomErr == nil, hashErr == nil)
	return err
}

func init() { roles["report"] = printReport }

type report struct {
	id            objectid.ID
	pid           int
	works, hashes bool
}

func await(t *testing.T, cmd *exec.Cmd) (r report) {
	require.NoError(t, cmd.Wait(), "%s", cmd.Stderr)
	var hex string
	_, err := fmt.Sscan(fmt.Sprint(cmd.Stdout), &hex, &r.pid, &r.works, &r.hashes)
	require.NoError(t, err)
	r.id = objectid.MustParse(hex)
	return r
}

// startTick is the step in which Linux reports a start time. A container that restarts
// within one may get the same identity, as docs/design.md says.
const startTick = 10 * time.Millisecond

// runChildren runs rounds of width children side by side, and checks that no two
// share an identity.
func runChildren(t *testing.T, rounds, width int, wrapper ...string) (reports []report) {
	seen := map[[5]byte]bool{identityOf(objectid.New()): true}
	for range rounds {
		time.Sleep(startTick)
		cmds := make([]*exec.Cmd, width)
		for i := range cmds {
			cmds[i] = child(t, "report", wrapper...)
			require.NoError(t, cmds[i].Start())
		}
		for _, cmd := range cmds {
			r := await(t, cmd)
			assert.False(t, seen[identityOf(r.id)], "a second process made %v", r.id)
			seen[identityOf(r.id)] = true
			reports = append(reports, r)
		}
	}
	return reports
}

func TestChildProcesses(t *testing.T) {
	for _, r := range runChildren(t, 1, 8) {
		if r.pid >= 300 {
			assert.Equal(t, uint16(r.pid), r.id.PID())
		}
	}
}

func TestChildProcessesThatAreAllPID1(t *testing.T) {
	unshare := []string{"unshare", "--user", "--map-root-user", "--pid", "--fork"}
	for name, wrapper := range map[string][]string{"own proc": append(unshare, "--mount-proc"), "outer proc": unshare} {
		t.Run(name, func(t *testing.T) {
			if probe := child(t, "report", wrapper...); probe.Run() != nil {
				t.Skipf("this system permits no PID namespace: %s", probe.Stderr)
			}
			sideBySide, restarted := runChildren(t, 1, 6, wrapper...), runChildren(t, 50, 1, wrapper...)
			for _, r := range append(sideBySide, restarted...) {
				assert.Equal(t, 1, r.pid)
			}
		})
	}
}

func TestFIPSOnly(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); ok && strings.Contains(info.String(), "purego") {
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
