package host

import (
	"os"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRead(t *testing.T) {
	facts := Read()
	name, _ := os.Hostname()
	assert.Equal(t, name, facts.Name)
	again := Read()
	again.ClockOffset = facts.ClockOffset // TestOffsetStandsStill checks this one
	assert.Equal(t, facts, again)
	assert.Equal(t, runtime.GOOS == "linux", facts.ClockOffset != 0)
	switch runtime.GOOS {
	case "linux", "darwin":
		if _, err := os.Stat("/proc/sys/kernel/random/boot_id"); err != nil && runtime.GOOS == "linux" {
			t.Skip("there is no boot id here, as under older releases of gVisor")
		}
		assert.Regexp(t, `^[[:xdigit:]-]{36}$`, facts.BootID)
	case "windows":
		assert.Empty(t, facts.BootID)
	}
}
