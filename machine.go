package objectid

import (
	"crypto/md5"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
)

const (
	// machines is how many machine numbers leave room above them for every lane.
	// It is a multiple of laneStride, so wrapping at it keeps neighbours off each
	// other's lanes.
	machines = 1<<24 - laneSpan + laneStride

	// PIDs below lowPID occur in every container, so they tell none apart.
	lowPID = 300
)

// An identity is bytes 4-8 of an ID, which keep separate counters apart.
type identity struct {
	machine uint32 // 24 bits
	pid     uint16
}

func identityOf(machine [3]byte, pid uint16) identity {
	return identity{uint32(machine[0])<<16 | uint32(machine[1])<<8 | uint32(machine[2]), pid}
}

// tail returns the identity in its place among the last eight bytes of an ID.
func (who identity) tail() uint64 {
	return (uint64(who.machine)<<pidBits | uint64(who.pid)) << counterBits
}

func randomIdentity() identity {
	r := random()
	return identity{uint32(r >> pidBits % machines), uint16(r)}
}

func processIdentity() identity {
	if runtime.GOARCH == "wasm" { // every instance reports the same host and PID
		return randomIdentity()
	}
	hostname, _ := os.Hostname() // empty on failure, like any unreadable fact
	pid := os.Getpid()
	return readHost("/", hostname, pid).identity(pid)
}

// host holds the facts that tell one space of PIDs from another. One that cannot
// be read is empty.
type host struct {
	name, machineID, bootID string
	pidNamespace            string
	initStart               string // when PID 1 started: namespace numbers are reused
}

// readHost reads the facts from the file system at root, which ends in a slash.
func readHost(root, name string, pid int) host {
	read := func(path string) string {
		content, _ := os.ReadFile(root + path)
		return strings.TrimSpace(string(content))
	}
	h := host{name: name, machineID: read("etc/machine-id"), bootID: read("proc/sys/kernel/random/boot_id")}
	h.pidNamespace, _ = os.Readlink(root + "proc/self/ns/pid")

	// A /proc that knows this process by another number belongs to an outer
	// namespace, and so does its PID 1.
	if self, _ := os.Readlink(root + "proc/self"); self == strconv.Itoa(pid) {
		// The start time is field 22. Field 2 is a name in parentheses, which may
		// itself hold spaces and parentheses.
		stat := read("proc/1/stat")
		if fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:]); len(fields) > 22-3 {
			h.initStart = fields[22-3]
		}
	}
	return h
}

// identity returns the identity of a process on h. No two PIDs of up to 22 bits,
// Linux's most, share an identity in any lane.
func (h host) identity(pid int) identity {
	if h == (host{}) || pid < lowPID && (h.pidNamespace == "" || h.initStart == "") {
		return randomIdentity() // nothing tells this instance from its copies
	}
	sum := sha256.Sum256([]byte(strings.Join([]string{h.name, h.machineID, h.bootID, h.pidNamespace, h.initStart}, "\x00")))
	machine := binary.BigEndian.Uint64(sum[:])%machines + uint64(pid>>pidBits)
	if pid < lowPID {
		// Spend the PID field on more of the hash. It may then equal a higher PID
		// of this host, so move the machine past all the lanes of those.
		pid += int(binary.BigEndian.Uint16(sum[8:]))
		machine += laneSpan
	}
	return identity{uint32(machine % machines), uint16(pid)}
}

// HashHostname returns the machine field that older MongoDB drivers used: the
// first three bytes of the name's MD5. It fails under GODEBUG=fips140=only, which
// forbids MD5. [New] does not use it.
func HashHostname(name string) ([3]byte, error) {
	hash := md5.New()
	if _, err := hash.Write([]byte(name)); err != nil { // md5.Sum would panic instead
		return [3]byte{}, fmt.Errorf("objectid: cannot hash the hostname: %w", err)
	}
	return [3]byte(hash.Sum(nil)), nil
}
