package objectid

import (
	"os"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid/internal/host"
)

const allIdentityBits uint64 = (1<<40 - 1) << counterBits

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

func TestAHostWithNoUUIDGetsARandomMachine(t *testing.T) {
	noBootID := someHost
	noBootID.UUID = ""
	for _, facts := range []host.Facts{{}, {Name: "localhost"}, noBootID} {
		seen := map[identity]bool{}
		for range 20 {
			who := identityOn(facts, 5000)
			assert.Equal(t, uint16(5000), who.pid)
			seen[who] = true
		}
		assert.Len(t, seen, 20, "%+v", facts)
	}
}

func TestALowPIDInAnUnknownContainerIsRandom(t *testing.T) {
	for _, facts := range []host.Facts{
		{},
		{Name: "mac", UUID: "u"},
		{UUID: "u", PIDNamespace: "pid:[1]"},
		{UUID: "u", InitStart: "7"},
		{PIDNamespace: "pid:[1]", InitStart: "7"},
	} {
		assert.Equal(t, allIdentityBits, varyingBits(func() uint64 { return identityOn(facts, lowPID-1).suffix() }), "%+v", facts)
	}
}

// macOS, FreeBSD and Windows give a name and a UUID, and nothing else.
func TestAUUIDIsEnoughForAnOrdinaryPID(t *testing.T) {
	one, other := host.Facts{Name: "pc", UUID: "1"}, host.Facts{Name: "pc", UUID: "2"}
	assert.Equal(t, identityOn(one, lowPID), identityOn(one, lowPID))
	assert.Equal(t, uint16(lowPID), identityOn(one, lowPID).pid)
	assert.NotEqual(t, identityOn(one, lowPID), identityOn(other, lowPID))
}

func TestPlacePID(t *testing.T) {
	for pid, want := range map[int]identity{0x172f: {0xe0395a, 0x172f}, 0x2172f: {0xe0395c, 0x172f}, 1: {0xe0795a, 0x8001}} {
		assert.Equal(t, want, placePID(identity{0xe0395a, 0x8000}, pid))
	}
}

// duplicatesInADay counts the IDs that processes with these identities repeat, at
// 100 IDs a second each. Only those that share an identity can repeat any.
func duplicatesInADay(fleet []identity) (pairs, duplicates int) {
	seen := map[identity]bool{}
	for _, who := range fleet {
		if !seen[who] {
			seen[who] = true
			continue
		}
		pairs++
		one, other := newLaneSequence(who, sources{}), newLaneSequence(who, sources{})
		for second := range uint32(24 * 60 * 60) {
			a, b := one.followClock(one.add(100), 100, second), other.followClock(other.add(100), 100, second)
			duplicates += int(100 - min(max(a, b)-min(a, b), 100))
		}
	}
	return pairs, duplicates
}

func TestAFleetWithOnePID(t *testing.T) {
	var hashed, reseeded []identity
	for i := range 10_000 {
		facts := someHost
		facts.UUID = strconv.Itoa(i)
		hashed = append(hashed, identityOn(facts, 5000))

		Reseed()
		id := New()
		reseeded = append(reseeded, identityOf(id.Machine(), id.PID()))
	}

	pairs, duplicates := duplicatesInADay(hashed)
	t.Logf("default: %d pairs share an identity, and repeat %d IDs in a day", pairs, duplicates)
	assert.Less(t, pairs, 10, "24 bits give 3 on average")

	pairs, duplicates = duplicatesInADay(reseeded)
	t.Logf("after Reseed: %d pairs share an identity, and repeat %d IDs in a day", pairs, duplicates)
	assert.LessOrEqual(t, pairs, 1, "40 bits give one pair in 22,000 runs")
	assert.Equal(t, allIdentityBits, varyingBits(func() uint64 { Reseed(); return process.original.own.Load().suffix }))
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
	h := someHost
	assert.Equal(t, allIdentityBits, varyingBits(func() uint64 { return randomIdentity().suffix() }))
	assert.Equal(t, allIdentityBits, varyingBits(func() uint64 { h.UUID += "x"; return identityOn(h, 1).suffix() }))
}

func TestTheProcessUsesItsHost(t *testing.T) {
	if !factsSuffice(host.Read(), os.Getpid()) {
		t.Skip("the identity may be random here")
	}
	process.original.own.Store(nil)
	defer Reseed() // or the same identity would have had two counters
	firstUse = sync.Once{}
	assert.Equal(t, identityOn(host.Read(), os.Getpid()).suffix(), process.original.started().suffix)
}

func TestTheProcessHasLanesAndARandomStart(t *testing.T) {
	s := process.original.started()
	assert.NotZero(t, s.laneMask)
	assert.Equal(t, uint64(1<<23-1), varyingBits(func() uint64 { return uint64(s.firstCounter()) }))
}

func TestBackdatingStartsFrom63RandomBits(t *testing.T) {
	assert.Equal(t, uint64(1<<63-1), varyingBits(func() uint64 { return newLaneSequence(identity{}, sources{}).backdated.Load() }))
}

// varyingBits returns the bits that draw gives as both 0 and 1.
func varyingBits(draw func() uint64) (varying uint64) {
	first := draw()
	for range 200 {
		varying |= first ^ draw()
	}
	return varying
}
