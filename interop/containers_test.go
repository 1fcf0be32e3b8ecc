package interop

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/rs/xid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	mgo "gopkg.in/mgo.v2/bson"

	"github.com/objectid/objectid"
)

var makers = map[string]func() [12]byte{
	"objectid": func() [12]byte { return objectid.New() },
	"xid":      func() [12]byte { return xid.New() },
	"driver":   func() [12]byte { return bson.NewObjectID() },
	"mgo":      func() [12]byte { return [12]byte([]byte(mgo.NewObjectId())) },
}

const containers, perContainer = 6, 1_000_000

// emitIDs waits for the end of its input, so that all containers start together.
func emitIDs(library string) error {
	if os.Getpid() != 1 {
		return fmt.Errorf("running as PID %d, want 1", os.Getpid())
	}
	if _, err := io.Copy(io.Discard, os.Stdin); err != nil {
		return err
	}
	newID, out := makers[library], make([]byte, 0, 12*perContainer)
	for range perContainer {
		id := newID()
		out = append(out, id[:]...)
	}
	_, err := os.Stdout.Write(out)
	return err
}

var unshare = []string{"unshare", "--user", "--map-root-user", "--pid", "--fork", "--mount-proc"}

func countDuplicates(t *testing.T, library string) int {
	gate, opener, err := os.Pipe()
	require.NoError(t, err)
	var cmds [containers]*exec.Cmd
	var outputs [containers]bytes.Buffer
	for i := range cmds {
		cmds[i] = child(t, "emit "+library, unshare...)
		cmds[i].Stdin, cmds[i].Stdout = gate, &outputs[i]
		require.NoError(t, cmds[i].Start())
	}
	require.NoError(t, gate.Close())
	require.NoError(t, opener.Close())

	var ids []objectid.ID
	for i, cmd := range cmds {
		require.NoError(t, cmd.Wait())
		for raw := range slices.Chunk(outputs[i].Bytes(), 12) {
			ids = append(ids, objectid.ID(raw))
		}
	}
	require.Equal(t, containers*perContainer, len(ids))
	objectid.Sort(ids)
	return len(ids) - len(slices.Compact(ids))
}

func TestLinuxContainersThatAreAllPID1(t *testing.T) {
	if out, err := exec.Command(unshare[0], append(unshare[1:], "true")...).CombinedOutput(); err != nil {
		t.Skipf("this system permits no PID namespace: %v %s", err, out)
	}
	duplicates := map[string]int{}
	for library := range makers {
		duplicates[library] = countDuplicates(t, library)
	}
	t.Log("duplicates:", duplicates)
	assert.Zero(t, duplicates["objectid"])
}
