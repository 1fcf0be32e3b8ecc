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
	assert.Equal(t, facts, Read())
	switch runtime.GOOS {
	case "linux", "darwin", "windows":
		assert.Regexp(t, `^[[:xdigit:]-]{36}$`, facts.UUID)
	}
}

func TestAZeroUUIDIsNone(t *testing.T) {
	assert.Empty(t, unlessZero("00000000-0000-0000-0000-000000000000"))
	const real = "00000000-0000-0000-0000-0cc47a000000"
	assert.Equal(t, real, unlessZero(real))
}
