//go:build slow && unix

package stress

import (
	"bufio"
	"fmt"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

func init() {
	roles["busy"] = func([]string) error {
		fmt.Println(objectid.New())
		_, err := underLoad(unixNow, 3)
		return err
	}
}

// The child is stopped early in a second, so its window is open at that moment.
func TestTrueTimeAcrossAStop(t *testing.T) {
	cmd := child(t, "busy")
	cmd.Stdout = nil
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	require.True(t, bufio.NewScanner(stdout).Scan(), "the child has started")

	time.Sleep(time.Until(time.Now().Truncate(time.Second).Add(1100 * time.Millisecond)))
	require.NoError(t, cmd.Process.Signal(syscall.SIGSTOP))
	time.Sleep(1200 * time.Millisecond)
	require.NoError(t, cmd.Process.Signal(syscall.SIGCONT))
	require.NoError(t, cmd.Wait(), "%s", cmd.Stderr)
}

func TestAnOrdinaryProcessKeepsItsIdentityAcrossStops(t *testing.T) {
	runAlone(t, "TestAnOrdinaryProcessKeepsItsIdentityUnderLoad", func(child *os.Process) {
		for _, stop := range []time.Duration{150 * time.Millisecond, 1200 * time.Millisecond, 300 * time.Millisecond} {
			time.Sleep(400 * time.Millisecond)
			require.NoError(t, child.Signal(syscall.SIGSTOP))
			time.Sleep(stop)
			require.NoError(t, child.Signal(syscall.SIGCONT))
		}
	})
}
