//go:build slow

package stress

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

func init() { roles["exec"] = makeIDsAndExec }

// makeIDsAndExec prints the first and last of 10,000 IDs, then replaces the process with
// itself. Its arguments are the number of lives left, and how many milliseconds of
// processor time the process uses before its first exec.
func makeIDsAndExec(arguments []string) error {
	var lives, work int64
	if _, err := fmt.Sscan(strings.Join(arguments, " "), &lives, &work); err != nil {
		return err
	}
	first := objectid.New()
	for range 10_000 - 2 {
		objectid.New()
	}
	fmt.Println(first, objectid.New())
	if lives == 1 {
		return nil
	}

	for usage := new(syscall.Rusage); usage.Utime.Nano()+usage.Stime.Nano() < work*int64(time.Millisecond); {
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, usage); err != nil {
			return err
		}
	}
	if err := os.Setenv(roleVariable, "exec "+strconv.FormatInt(lives-1, 10)+" 0"); err != nil {
		return err
	}
	return syscall.Exec(os.Args[0], os.Args, os.Environ())
}

// execChain returns the first and last ID of each life, and the PID that they all had.
func execChain(t *testing.T, lives, work int) (runs [][]string, pid int) {
	cmd := child(t, fmt.Sprint("exec ", lives, " ", work))
	require.NoError(t, cmd.Run(), "%s", cmd.Stderr)
	runs = slices.Collect(slices.Chunk(strings.Fields(fmt.Sprint(cmd.Stdout)), 2))
	require.Len(t, runs, lives)
	return runs, cmd.Process.Pid
}

func TestAServiceThatUpgradesItselfGetsAnotherIdentity(t *testing.T) {
	runs, pid := execChain(t, 3, 11)
	identities := map[[5]byte]bool{}
	for _, run := range runs {
		id := objectid.MustParse(run[0])
		identities[identityOf(id)] = true
		if pid >= 300 {
			assert.Equal(t, uint16(pid), id.PID())
		}
	}
	assert.Len(t, identities, 3)
}

// The lives within a chain's first 10 ms share an identity, so a rare chain has duplicates.
func TestTheMedianChainOfExecsHasNoDuplicate(t *testing.T) {
	const majority = 3 // of five
	clean, overlapping := 0, 0
	for clean < majority && overlapping < majority {
		runs, _ := execChain(t, 500, 0)
		if overlap(runs) {
			overlapping++
		} else {
			clean++
		}
	}
	assert.Equal(t, majority, clean)
}

// overlap reports whether two runs share an ID. It leaves out the one or two that
// cross the turn of a second, since their ends do not tell which IDs they have.
func overlap(runs [][]string) bool {
	runs = slices.DeleteFunc(runs, func(run []string) bool { return run[0][:8] != run[1][:8] })
	slices.SortFunc(runs, slices.Compare)
	for i := 1; i < len(runs); i++ {
		if runs[i][0] <= runs[i-1][1] {
			return true
		}
	}
	return false
}

// Start-up work that came before it would be taken for an earlier program's.
func TestProcessorTimeIsReadBeforeMostPackagesStart(t *testing.T) {
	imports := goCommand(t, ".", "list", "-f", "{{.Imports}}", module+"/internal/cputime")
	assert.Equal(t, "[syscall]\n", imports)
}
