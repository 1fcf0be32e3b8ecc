//go:build slow && (go1.25 || goexperiment.synctest)

package stress

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Many services set time.Local at start-up. A child does so here, since the runtime's
// timers read it at any time.
func TestFakeTimeStaysOutInAnyLocalZone(t *testing.T) {
	cmd := child(t, testsInUTC)
	cmd.Args = append(cmd.Args, "-test.v", "-test.run=^TestFakeTimeStaysOut$")
	require.NoError(t, cmd.Run(), "%s", cmd.Stdout)
	assert.Contains(t, fmt.Sprint(cmd.Stdout), "--- PASS")
}
