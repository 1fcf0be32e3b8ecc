//go:build unix

package stress

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

func init() { roles["exec"] = makeIDsAndExec }

// makeIDsAndExec prints the first and last of 10,000 IDs, then replaces the process
// with itself. Its arguments are "reseed" or "plain", and the number of lives left.
func makeIDsAndExec(arguments []string) error {
	if arguments[0] == "reseed" {
		objectid.Reseed()
	}
	ids := make([]objectid.ID, 10_000)
	objectid.Fill(ids)
	fmt.Println(ids[0], ids[len(ids)-1])

	lives, err := strconv.Atoi(arguments[1])
	if err != nil || lives == 1 {
		return err
	}
	if err := os.Setenv(roleVariable, fmt.Sprint("exec ", arguments[0], " ", lives-1)); err != nil {
		return err
	}
	return syscall.Exec(os.Args[0], os.Args, os.Environ())
}

// execChain returns the first and last ID of each life.
func execChain(t *testing.T, mode string, lives int) (runs [][]string) {
	cmd := child(t, fmt.Sprint("exec ", mode, " ", lives))
	require.NoError(t, cmd.Run(), "%s", cmd.Stderr)
	runs = slices.Collect(slices.Chunk(strings.Fields(fmt.Sprint(cmd.Stdout)), 2))
	require.Len(t, runs, lives)
	return runs
}

func TestExecKeepsThePID(t *testing.T) {
	if os.Getpid() < 300 {
		t.Skip("a child's PID may be disguised at random here")
	}
	runs := execChain(t, "plain", 2)
	assert.Equal(t, objectid.MustParse(runs[0][0]).PID(), objectid.MustParse(runs[1][0]).PID(), "the docs warn of this")
}

func TestReseedAfterExec(t *testing.T) {
	runs := execChain(t, "reseed", 500)
	slices.SortFunc(runs, slices.Compare)
	assert.IsIncreasing(t, slices.Concat(runs...), "no two runs may overlap")
}
