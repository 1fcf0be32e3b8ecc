package interop

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/bson/primitive"
	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/objectid/objectid"
)

// These tests measure the duplicates that docs/performance.md reports.

// countDuplicates takes the raw bytes of want IDs.
func countDuplicates(t *testing.T, raw []byte, want int) int {
	require.Equal(t, 12*want, len(raw))
	ids := make([]objectid.ID, 0, want)
	for id := range slices.Chunk(raw, 12) {
		ids = append(ids, objectid.ID(id))
	}
	return want - len(slices.Compact(sorted(ids)))
}

var unshare = []string{"--user", "--map-root-user", "--pid", "--fork", "--mount-proc"}

func duplicatesInContainers(t *testing.T, emit, library string) int {
	gate, opener, err := os.Pipe()
	require.NoError(t, err)
	var cmds [6]*exec.Cmd
	var outputs [len(cmds)]bytes.Buffer
	for i := range cmds {
		cmds[i] = exec.CommandContext(t.Context(), "unshare", append(unshare, emit, library, "1000000", "1")...)
		cmds[i].Env = append(os.Environ(), "EMIT_AS_PID_1=1")
		cmds[i].Stdin, cmds[i].Stdout, cmds[i].Stderr = gate, &outputs[i], os.Stderr
		require.NoError(t, cmds[i].Start())
	}
	require.NoError(t, gate.Close())
	require.NoError(t, opener.Close())

	var all []byte
	for i, cmd := range cmds {
		require.NoError(t, cmd.Wait())
		all = append(all, outputs[i].Bytes()...)
	}
	return countDuplicates(t, all, len(cmds)*1_000_000)
}

func TestDuplicatesInContainersThatAreAllPID1(t *testing.T) {
	if out, err := exec.Command("unshare", append(unshare, "true")...).CombinedOutput(); err != nil {
		t.Skipf("this system permits no PID namespace: %v %s", err, out)
	}
	emit, duplicates := build(t, "interop/internal/emit"), map[string]int{}
	for _, library := range []string{"objectid", "driver", "xid", "mgo"} {
		duplicates[library] = duplicatesInContainers(t, emit, library)
	}
	t.Log("duplicates:", duplicates)
	assert.Zero(t, duplicates["objectid"])
}

func TestDuplicatesAcrossExec(t *testing.T) {
	emit, duplicates := build(t, "interop/internal/emit"), map[string]int{}
	for _, library := range []string{"objectid", "driver"} {
		duplicates[library] = countDuplicates(t, []byte(output(t, exec.Command(emit, library, "10000", "500"))), 5_000_000)
	}
	t.Log("duplicates:", duplicates)
	assert.Less(t, duplicates["objectid"], 50_000, "only the few lives in the first 10 ms can share an identity")
}

// The driver's identity does not depend on the host, so 10,000 processes stand for
// 10,000 hosts. The library's TestAFleetWithOnePID gives our side.
func TestDuplicatesInAFleetOfDrivers(t *testing.T) {
	raw := output(t, exec.Command(build(t, "interop/internal/emit"), "driver", "1", "10000"))
	identities := map[[5]byte]bool{}
	for id := range slices.Chunk([]byte(raw), 12) {
		identities[[5]byte(id[4:])] = true
	}
	t.Log("pairs that share an identity:", 10_000-len(identities))
	assert.GreaterOrEqual(t, len(identities), 9_999)
}

func TestDuplicatesFromTwoDriversInOneProcess(t *testing.T) {
	var raw []byte
	for range 100_000 {
		v1, v2 := primitive.NewObjectID(), bson.NewObjectID()
		raw = append(append(raw, v1[:]...), v2[:]...)
	}
	assert.Zero(t, countDuplicates(t, raw, 200_000))
}
