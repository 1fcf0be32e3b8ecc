package objectid

import (
	"os"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/internal/cputime"
	"github.com/objectid/objectid/internal/host"
)

// The tests in internal/stress try each row of processIdentity's table in real processes.

const allIdentityBits uint64 = (1<<40 - 1) << counterBits

var someHost = host.Facts{BootID: "b", Name: "web", ClockOffset: time.Hour, PIDNamespace: "pid:[4026531836]", InitStart: "7"}

func TestEachFactChangesTheMachine(t *testing.T) {
	for name, vary := range map[string]func(h *host.Facts, n int){
		"side by side": func(h *host.Facts, n int) { h.PIDNamespace = strconv.Itoa(n) },
		"restarted":    func(h *host.Facts, n int) { h.InitStart = strconv.Itoa(n) },
		"rebooted":     func(h *host.Facts, n int) { h.BootID = strconv.Itoa(n) },
		"cloned":       func(h *host.Facts, n int) { h.ClockOffset += time.Duration(n) },
		"other names":  func(h *host.Facts, n int) { h.Name = strconv.Itoa(n) },
	} {
		n := 0
		assert.EqualValues(t, 1<<24-1, varyingBits(func() uint64 {
			h := someHost
			n++
			vary(&h, n)
			require.Equal(t, machineOf(h), machineOf(h))
			return uint64(machineOf(h))
		}), name)
	}
}

func TestMachinesLeaveRoomForLanes(t *testing.T) {
	h := someHost
	for name, draw := range map[string]func() uint32{
		"random": func() uint32 { return randomIdentity().machine },
		"hashed": func() uint32 { h.ClockOffset++; return machineOf(h) },
	} {
		highest := uint32(0)
		for range 20_000 {
			highest = max(highest, draw())
		}
		assert.Less(t, highest, uint32(machines), name)
		assert.Greater(t, highest, uint32(0xfe0000), name)
	}
}

func TestWithPID(t *testing.T) {
	assert.Equal(t, identity{0xe0395a, 0x172f}, withPID(0xe0395a, 0x172f))
	assert.Equal(t, identity{0xe0395c, 0x172f}, withPID(0xe0395a, 0x2172f))
}

func TestPIDsOfOneHostShareNoLane(t *testing.T) {
	for _, hash := range []uint32{0xe0395a, machines - 5} { // at the top, machine numbers wrap
		used := map[uint32]bool{}
		for high := range 64 {
			for lane := range uint32(1 << laneBits) {
				machine := withPID(hash, high<<16|lowPID).machine + lane*laneStride
				require.False(t, used[machine] || machine >= 1<<24, "machine %x", machine)
				used[machine] = true
			}
		}
	}
}

func TestAHostWithNoBootIDGetsARandomMachine(t *testing.T) {
	noBootID := someHost
	noBootID.BootID = ""
	assert.EqualValues(t, 1<<24-1, varyingBits(func() uint64 { return uint64(machineOf(noBootID)) }))
}

// macOS and FreeBSD give a name and a boot id, and nothing else.
func TestABootIDIsEnoughForAHash(t *testing.T) {
	mac := host.Facts{Name: "mac", BootID: "1"}
	assert.Equal(t, machineOf(mac), machineOf(mac))
}

func TestTheProcessUsesItsHostUnlessItRanAnotherProgram(t *testing.T) {
	if host.Read().BootID == "" || os.Getpid() < lowPID {
		t.Skip("the identity is random here")
	}
	if facts := host.Read(); facts != host.Read() {
		t.Skip("the facts change from call to call here, as under gVisor")
	}
	borrowProcessSequence(t)
	defer func(real int64) { cputime.AtStart = real }(cputime.AtStart)
	startAfter := func(used time.Duration) uint64 {
		cputime.AtStart, firstUse = int64(used), sync.Once{}
		process.original.own.Store(nil)
		return process.original.currentSequence().suffix
	}
	hashed := withPID(machineOf(host.Read()), os.Getpid()).suffix()
	assert.Equal(t, hashed, startAfter(10*time.Millisecond))
	assert.EqualValues(t, uint64(1<<24-1)<<40, varyingBits(func() uint64 { return startAfter(11 * time.Millisecond) }))
	assert.Equal(t, uint16(os.Getpid()), New().PID())
}

func TestWebAssemblyAndWindowsUseNoHash(t *testing.T) {
	varying := varyingBits(func() uint64 { return processIdentity().suffix() })
	switch {
	case runtime.GOARCH == "wasm", os.Getpid() < lowPID:
		assert.Equal(t, allIdentityBits, varying)
	case runtime.GOOS == "windows":
		assert.Equal(t, uint64(1<<24-1)<<40, varying)
	default:
		t.Skip("this is neither")
	}
}

func TestRandomIdentitiesUseAll40Bits(t *testing.T) {
	borrowProcessSequence(t)
	assert.Equal(t, allIdentityBits, varyingBits(func() uint64 { return randomIdentity().suffix() }))
	assert.Equal(t, allIdentityBits, varyingBits(func() uint64 { Reseed(); return process.original.own.Load().suffix }))
}

func TestTheProcessHasLanesAndARandomStart(t *testing.T) {
	s := process.original.currentSequence()
	assert.NotZero(t, s.laneMask)
	assert.Equal(t, uint64(1<<23-1), varyingBits(func() uint64 { return s.firstValue(0, random()) }))
}

// varyingBits returns the bits that draw gives as both 0 and 1.
func varyingBits(draw func() uint64) (varying uint64) {
	first := draw()
	for range 200 {
		varying |= first ^ draw()
	}
	return varying
}
