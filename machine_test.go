package objectid

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var someHost = host{name: "web", machineID: "m", bootID: "b", pidNamespace: "pid:[4026531836]", initStart: "7"}

func TestContainersThatAreAllPID1(t *testing.T) {
	for name, vary := range map[string]func(h *host, n string){
		"side by side": func(h *host, n string) { h.pidNamespace = "pid:[" + n + "]" },
		"restarted":    func(h *host, n string) { h.initStart = n },
		"rebooted":     func(h *host, n string) { h.bootID = n },
		"other hosts":  func(h *host, n string) { h.machineID = n },
		"other names":  func(h *host, n string) { h.name = n },
	} {
		seen, pids := map[identity]bool{}, map[uint16]bool{}
		for i := range 10_000 {
			h := someHost
			vary(&h, strconv.Itoa(i))
			who := h.identity(1)
			require.Equal(t, who, h.identity(1))
			require.Less(t, who.machine, uint32(machines))
			seen[who], pids[who.pid] = true, true
		}
		assert.Equal(t, 10_000, len(seen), name)
		assert.Greater(t, len(pids), 9000, name)
	}
}

func TestPIDsOfOneHost(t *testing.T) {
	low, high := someHost.identity(4464), someHost.identity(70000)
	assert.Equal(t, uint16(4464), low.pid)
	assert.Equal(t, identity{low.machine + 1, 4464}, high)

	siblings := map[identity]bool{}
	for pid := 1; pid < 70_000; pid++ {
		siblings[someHost.identity(pid)] = true
	}
	assert.Equal(t, 69_999, len(siblings))
}

func TestPIDsOfOneHostShareNoLane(t *testing.T) {
	// Find a host near the top of the range too, where machine numbers wrap.
	top := someHost
	for i := 0; top.identity(lowPID).machine < machines-laneSpan; i++ {
		top.bootID = strconv.Itoa(i)
	}
	for _, h := range []host{someHost, top} {
		firsts := []uint32{h.identity(1).machine}
		for high := range 64 {
			firsts = append(firsts, h.identity(high<<16|lowPID).machine)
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
	for h, pid := range map[host]int{
		{}:            5000,
		{name: "web"}: 1,
		{name: "web", bootID: "b", pidNamespace: "pid:[1]"}: 7,
	} {
		assert.NotEqual(t, h.identity(pid), h.identity(pid), "%+v", h)
	}
	named := host{name: "web"}
	assert.Equal(t, named.identity(5000), named.identity(5000))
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
	assert.Equal(t, uint64(all), varyingBits(func() uint64 { return randomIdentity().tail() }))
	assert.Equal(t, uint64(all), varyingBits(func() uint64 { h.bootID += "x"; return h.identity(1).tail() }))
}

func TestTheProcessUsesItsHost(t *testing.T) {
	name, err := os.Hostname()
	if err != nil || runtime.GOARCH == "wasm" || os.Getpid() < lowPID {
		t.Skip("the identity may be random here")
	}
	assert.Equal(t, readHost("/", name, os.Getpid()).identity(os.Getpid()).tail(), processCounter().base)
}

func TestReadHost(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("imitates Linux's /proc with symbolic links")
	}
	root := t.TempDir() + "/"
	write := func(path, content string) {
		require.NoError(t, os.MkdirAll(filepath.Dir(root+path), 0o755))
		require.NoError(t, os.WriteFile(root+path, []byte(content), 0o644))
	}
	assert.Equal(t, host{name: "web"}, readHost(root, "web", 9), "missing files")

	write("etc/machine-id", "m\n")
	write("proc/sys/kernel/random/boot_id", "b\n")
	write("proc/1/stat", fmt.Sprintf("1 (a) (b c) S 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 %s 23\n", someHost.initStart))
	require.NoError(t, os.MkdirAll(root+"proc/9/ns", 0o755))
	require.NoError(t, os.Symlink("9", root+"proc/self"))
	require.NoError(t, os.Symlink(someHost.pidNamespace, root+"proc/9/ns/pid"))
	assert.Equal(t, someHost, readHost(root, "web", 9))

	want := someHost
	want.initStart = ""
	assert.Equal(t, want, readHost(root, "web", 1), "the /proc of an outer namespace")

	// A directory in a file's place cannot be read, even by root.
	write("proc/1/stat", "1 (cut short) S 4")
	require.NoError(t, os.Remove(root+"etc/machine-id"))
	require.NoError(t, os.Mkdir(root+"etc/machine-id", 0o755))
	want.machineID = ""
	assert.Equal(t, want, readHost(root, "web", 9), "unreadable files")
}
