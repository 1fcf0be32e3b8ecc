//go:build slow

package stress

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

// cloneScript runs the program $2 with the PID $1. It covers /proc, in a mount namespace
// of its own, with facts that are the same in every clone.
const cloneScript = `set -e
exec 3>/proc/sys/kernel/ns_last_pid
mount -t tmpfs none /proc
mkdir -p /proc/sys/kernel/random /proc/1 /proc/$1/ns
echo 6f1d0c52-0000-4000-8000-000000000001 >/proc/sys/kernel/random/boot_id
echo "1 (init) S $(seq -s ' ' 4 30)" >/proc/1/stat
ln -s $1 /proc/self
ln -s 'pid:[4026531836]' /proc/$1/ns/pid
[ $1 != 1 ] || exec "$2"
echo $(($1 - 1)) >&3
"$2"
exit`

// runClones runs 20 programs that have one PID and the same facts, as in clones of one
// machine. Each booted apart seconds before the last.
func runClones(t *testing.T, pid, apart int) []report {
	wrapper := func(i int) []string {
		return []string{
			"unshare", "--user", "--map-root-user", "--pid", "--fork", "--mount-proc", "--time", "--monotonic", strconv.Itoa(i * apart),
			"sh", "-c", cloneScript, "sh", strconv.Itoa(pid),
		}
	}
	if probe := child(t, "report", wrapper(0)...); probe.Run() != nil {
		t.Skipf("this system permits no such namespaces: %s", probe.Stderr)
	}
	reports := runChildren(t, 20, wrapper)
	for _, r := range reports {
		assert.Equal(t, pid, r.pid)
	}
	return reports
}

func TestClonesWithALowPIDHaveRandomIdentities(t *testing.T) {
	for _, pid := range []int{1, 299} {
		reports, pidFields := runClones(t, pid, 0), map[uint16]bool{}
		assert.Equal(t, 20, countIdentities(reports))
		for _, r := range reports {
			pidFields[r.id.PID()] = true
		}
		assert.Greater(t, len(pidFields), 15)
	}
}

func TestClonesPartWaysOnceTheirClocksAreSet(t *testing.T) {
	reports := runClones(t, 4001, 1)
	assert.Equal(t, 20, countIdentities(reports))
	for _, r := range reports {
		assert.EqualValues(t, 4001, r.id.PID())
	}
}

// This is a limit that docs/design.md names. It also shows that the clones above differ
// in nothing but the offsets of their clocks.
func TestClonesWithOneOffsetShareAHash(t *testing.T) { assertOneHash(t, runClones(t, 300, 0)) }
