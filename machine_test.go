package objectid

import (
	"os"
	"runtime"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/internal/host"
)

var someHost = host.Facts{Name: "web", MachineID: "m", UUID: "b", PIDNamespace: "pid:[4026531836]", InitStart: "7"}

func TestContainersThatAreAllPID1(t *testing.T) {
	for name, vary := range map[string]func(h *host.Facts, n string){
		"side by side": func(h *host.Facts, n string) { h.PIDNamespace = "pid:[" + n + "]" },
		"restarted":    func(h *host.Facts, n string) { h.InitStart = n },
		"rebooted":     func(h *host.Facts, n string) { h.UUID = n },
		"other hosts":  func(h *host.Facts, n string) { h.MachineID = n },
		"other names":  func(h *host.Facts, n string) { h.Name = n },
	} {
		seen, pids := map[identity]bool{}, map[uint16]bool{}
		for i := range 10_000 {
			h := someHost
			vary(&h, strconv.Itoa(i))
			who := identityOn(h, 1)
			require.Equal(t, who, identityOn(h, 1))
			require.Less(t, who.machine, uint32(machines))
			seen[who], pids[who.pid] = true, true
		}
		assert.Equal(t, 10_000, len(seen), name)
		assert.Greater(t, len(pids), 9000, name)
	}
}

func TestPIDsOfOneHost(t *testing.T) {
	low, high := identityOn(someHost, 4464), identityOn(someHost, 70000)
	assert.Equal(t, uint16(4464), low.pid)
	assert.Equal(t, identity{low.machine + 1, 4464}, high)

	siblings := map[identity]bool{}
	for pid := 1; pid < 70_000; pid++ {
		siblings[identityOn(someHost, pid)] = true
	}
	assert.Equal(t, 69_999, len(siblings))
}

func TestPIDsOfOneHostShareNoLane(t *testing.T) {
	// Find a host near the top of the range too, where machine numbers wrap.
	top := someHost
	for i := 0; identityOn(top, lowPID).machine < machines-laneSpan; i++ {
		top.UUID = strconv.Itoa(i)
	}
	for _, h := range []host.Facts{someHost, top} {
		firsts := []uint32{identityOn(h, 1).machine}
		for high := range 64 {
			firsts = append(firsts, identityOn(h, high<<16|lowPID).machine)
		}
		used := map[uint32]bool{}
		for _, first := range firsts {
			for lane := range uint32(1 << laneBits) {
				machine := first + lane*laneStride
				require.False(t, used[machine] || machine >= 1<<24, "machine %x", machine)
				used[machine] = true
			}
		}
	}
}

func TestTooFewFactsGiveARandomIdentity(t *testing.T) {
	for h, pid := range map[host.Facts]int{
		{}:            5000,
		{Name: "web"}: 1,
		{Name: "web", UUID: "b", PIDNamespace: "pid:[1]"}: 7,
	} {
		assert.NotEqual(t, identityOn(h, pid), identityOn(h, pid), "%+v", h)
	}
	named := host.Facts{Name: "web"}
	assert.Equal(t, identityOn(named, 5000), identityOn(named, 5000))
}

func TestRandomIdentitiesLeaveRoomForLanes(t *testing.T) {
	highest := uint32(0)
	for range 50_000 {
		highest = max(highest, randomIdentity().machine)
	}
	assert.Less(t, highest, uint32(machines))
	assert.Greater(t, highest, uint32(0xfe0000))
}

func TestIdentitiesUseAll40Bits(t *testing.T) {
	const all = (1<<40 - 1) << counterBits
	h := someHost
	assert.Equal(t, uint64(all), varyingBits(func() uint64 { return randomIdentity().suffix() }))
	assert.Equal(t, uint64(all), varyingBits(func() uint64 { h.UUID += "x"; return identityOn(h, 1).suffix() }))
}

func TestTheProcessUsesItsHost(t *testing.T) {
	if runtime.GOARCH == "wasm" || os.Getpid() < lowPID {
		t.Skip("the identity may be random here")
	}
	assert.Equal(t, identityOn(host.Read(), os.Getpid()).suffix(), processGenerator.sequence().suffix)
}
