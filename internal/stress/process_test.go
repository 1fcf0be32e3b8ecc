package stress

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

const childVariable = "OBJECTID_TEST_CHILD"

// TestMain lets the test binary act as a child process that makes IDs.
func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	_, newAtErr := objectid.NewAt(knownTime)
	_, randomErr := objectid.NewGenerator(objectid.WithRandomIdentity())
	_, hashErr := objectid.HashHostname("web")
	fmt.Println(objectid.New(), os.Getpid(), newAtErr == nil && randomErr == nil, hashErr == nil)
}

type report struct {
	id            objectid.ID
	pid           int
	works, hashes bool
}

// child returns a command that runs a child process under wrapper.
func child(t *testing.T, wrapper ...string) *exec.Cmd {
	if testing.Short() || runtime.GOARCH == "wasm" {
		t.Skip("starts processes, which an emulator cannot")
	}
	self, err := os.Executable()
	require.NoError(t, err)
	argv := append(wrapper, self)
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env = append(os.Environ(), childVariable+"=1", "GORACE=atexit_sleep_ms=0")
	cmd.Stdout, cmd.Stderr = new(strings.Builder), new(strings.Builder)
	return cmd
}

func await(t *testing.T, cmd *exec.Cmd) (r report) {
	require.NoError(t, cmd.Wait(), "%s", cmd.Stderr)
	var hex string
	_, err := fmt.Sscan(fmt.Sprint(cmd.Stdout), &hex, &r.pid, &r.works, &r.hashes)
	require.NoError(t, err)
	r.id = objectid.MustParse(hex)
	return r
}

// runChildren runs rounds of width children side by side, and checks that no two
// share an identity.
func runChildren(t *testing.T, rounds, width int, wrapper ...string) (reports []report) {
	seen := map[[5]byte]bool{identityOf(objectid.New()): true}
	for range rounds {
		cmds := make([]*exec.Cmd, width)
		for i := range cmds {
			cmds[i] = child(t, wrapper...)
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
			if probe := child(t, wrapper...); probe.Run() != nil {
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
	cmd := child(t)
	cmd.Env = append(cmd.Env, "GODEBUG=fips140=only")
	require.NoError(t, cmd.Start())
	r := await(t, cmd)
	assert.NotZero(t, r.id)
	assert.True(t, r.works)
	assert.False(t, r.hashes)
}
