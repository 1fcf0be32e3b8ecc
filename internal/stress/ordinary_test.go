//go:build slow

package stress

import (
	"os"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/objectid/objectid"
)

// ordinaryIdentityCheck makes the process's first ID. It returns a function that makes
// another, and checks that it has the same machine field and the real PID.
func ordinaryIdentityCheck(t *testing.T) func() bool {
	if os.Getpid() < 300 {
		t.Skip("the PID is too low to be ordinary")
	}
	machine := objectid.New().Machine()
	return func() bool {
		id := objectid.New()
		return assert.Equal(t, machine, id.Machine()) && assert.Equal(t, uint16(os.Getpid()), id.PID())
	}
}

// The load pauses calls at any point, even between the two clocks of one time.Now.
func TestAnOrdinaryProcessKeepsItsIdentityUnderLoad(t *testing.T) {
	if !isAlone() {
		runAlone(t, t.Name(), func(*os.Process) {})
		return
	}
	check := ordinaryIdentityCheck(t)
	var done atomic.Bool
	defer done.Store(true)
	for range 16 {
		go func() {
			for !done.Load() {
				continue
			}
		}()
	}
	for end := time.Now().Add(3 * time.Second); time.Now().Before(end) && check(); {
		time.Sleep(time.Millisecond)
	}
}
