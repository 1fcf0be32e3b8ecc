package objectid

import (
	"crypto/hmac"
	"crypto/md5"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/objectid/objectid/internal/cputime"
	"github.com/objectid/objectid/internal/host"
)

// An identity is the machine and PID fields, which keep separate counters apart.
type identity struct {
	machine uint32 // 24 bits
	pid     uint16
}

func identityOf(machine [3]byte, pid uint16) identity {
	return identity{uint32(machine[0])<<16 | uint32(machine[1])<<8 | uint32(machine[2]), pid}
}

// suffix returns the suffix of an ID with this identity and the counter 0.
func (who identity) suffix() uint64 {
	return (uint64(who.machine)<<pidBits | uint64(who.pid)) << counterBits
}

const (
	// machines is how many machine numbers leave room above them for every lane.
	// It is a multiple of laneStride, so that numbers which wrap around it stay
	// off their neighbours' lanes.
	machines = 1<<24 - laneSpan + laneStride

	lowPID = 300

	// A new process has used about 2 ms of processor time when its program starts. One
	// that has used more than this has probably run another program first.
	freshProcess = 10 * time.Millisecond
)

// processIdentity uses the host's hash only where that and the PID single out this run
// of the program. The first row that fits decides:
//
//	the process              machine  PID     why
//	has a PID under 300      random   random  every container has those PIDs
//	is WebAssembly           random   random  every instance reports the same PID
//	ran another program      random   real    exec keeps the host and the PID
//	may be a C library       random   real    one process can load several
//	finds no boot id         random   real    as on Windows, which also reuses a PID at once
//	is any other             hash     real
func processIdentity() identity {
	pid := os.Getpid()
	if pid < lowPID || runtime.GOARCH == "wasm" {
		return randomIdentity()
	}
	if time.Duration(cputime.AtStart) > freshProcess || !isProgram() {
		return withPID(randomIdentity().machine, pid)
	}
	return withPID(machineOf(host.Read()), pid)
}

// isProgram reports whether the build says that it is a program. Bazel's may say nothing.
func isProgram() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && slices.ContainsFunc(build.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-buildmode" && (s.Value == "exe" || s.Value == "pie")
	})
}

// machineOf hashes the facts, if they have a boot id. The others do not tell hosts
// apart: every phone is "localhost".
//
// The key is this package's import path, so two copies of the package in one process
// differ. The prefix gives the key the 14 bytes that FIPS mode demands.
func machineOf(facts host.Facts) uint32 {
	if facts.BootID == "" {
		return randomIdentity().machine
	}
	hash := hmac.New(sha256.New, []byte("identity for package "+reflect.TypeFor[identity]().PkgPath()))
	all := []string{facts.BootID, facts.Name, facts.ClockOffset.String(), facts.PIDNamespace, facts.InitStart}
	hash.Write([]byte(strings.Join(all, "\x00")))
	return uint32(binary.BigEndian.Uint64(hash.Sum(nil)) % machines)
}

// withPID adds a PID's bits above 16 to the machine: e0395a and 2172f give e0395c 172f.
// On one machine, no two PIDs of up to 22 bits (Linux's most) share an identity in any lane.
func withPID(machine uint32, pid int) identity {
	return identity{(machine + uint32(pid>>pidBits)) % machines, uint16(pid)}
}

func randomIdentity() identity {
	r := random()
	return identity{uint32(r >> pidBits % machines), uint16(r)}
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
