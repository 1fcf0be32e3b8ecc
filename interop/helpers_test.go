package interop

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

const roleVariable = "OBJECTID_TEST_ROLE"

// roles are the jobs that the test binary can do as a child process.
var roles = map[string]func(argument string) error{"insert": insertShare, "insertV1": insertShareV1, "emit": emitIDs}

func TestMain(m *testing.M) {
	role, argument, isChild := strings.Cut(os.Getenv(roleVariable), " ")
	if !isChild {
		os.Exit(m.Run())
	}
	if err := roles[role](argument); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// child returns a command that plays role, under wrapper if there is one.
func child(t *testing.T, role string, wrapper ...string) *exec.Cmd {
	argv := append(slices.Clone(wrapper), must(os.Executable())(t))
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Env, cmd.Stderr = append(os.Environ(), roleVariable+"="+role), os.Stderr
	return cmd
}

// must(f())(t) is the result of f, or ends the test.
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		require.NoError(t, err)
		return value
	}
}

// output runs cmd and returns what it printed.
func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(t, err, "%s\n%s", cmd, &stderr)
	return string(out)
}

// address returns where interop/run started a server. There is no default.
func address(t *testing.T, variable string) string {
	value := os.Getenv(variable)
	require.NotEmpty(t, value, "this test needs a server: start it with interop/run")
	return value
}

var known = objectid.MustParse("4e71009ce0395a172f000001")

// variedIDs returns n seeded random IDs, then the extremes and some that look like numbers.
func variedIDs(n int) []objectid.ID {
	r, ids := rand.New(rand.NewPCG(1, 2)), make([]objectid.ID, n)
	for i := range ids {
		binary.BigEndian.PutUint32(ids[i][:], r.Uint32())
		binary.BigEndian.PutUint64(ids[i][4:], r.Uint64())
	}
	for _, s := range []string{
		"000000000000000000000000", "ffffffffffffffffffffffff", "123456789012345678901234", "000000000000000000000017",
		"123456789012345678901e12", "1e0000000000000000000002", "0b0101010101010101010101", "aa0000000000000000000000",
	} {
		ids = append(ids, objectid.MustParse(s))
	}
	return ids
}

func sorted(ids []objectid.ID) []objectid.ID {
	ids = slices.Clone(ids)
	objectid.Sort(ids)
	return ids
}
