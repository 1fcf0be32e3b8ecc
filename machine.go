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

	"github.com/objectid/objectid/internal/host"
)

// A process gets its identity in three steps:
//
//	 1. do the host's facts suffice?      2. take 40 bits       3. place the PID
//
//	    yes ----------------------------> hash the facts --+--> 300 or more: the real PID
//	    no -----------------------------> draw at random --+    under 300: disguised
//
// If step 2 gives machine e0395a and PID 8000, then, all in hex:
//
//	PID  172f becomes e0395a 172f
//	PID 2172f becomes e0395c 172f   the bits above 16 are added to the machine
//	PID     1 becomes e0795a 8001   all 40 bits are kept
//
// No facts suffice for a library that a C program loads.

const (
	// machines is how many machine numbers leave room above them for every lane.
	// It is a multiple of laneStride, so that numbers which wrap around it stay
	// off their neighbours' lanes.
	machines = 1<<24 - laneSpan + laneStride

	// Every container has the PIDs below lowPID, so those tell no containers apart.
	lowPID = 300
)

func processIdentity() identity {
	if runtime.GOARCH == "wasm" { // every instance reports the same host and PID
		return randomIdentity()
	}
	if isCLibrary() { // another one in this process would hash the same facts
		return placePID(randomIdentity(), os.Getpid())
	}
	return identityOn(host.Read(), os.Getpid())
}

// isCLibrary reports whether this code was built for a program in another language to load.
func isCLibrary() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && slices.ContainsFunc(build.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-buildmode" && (s.Value == "c-shared" || s.Value == "c-archive")
	})
}

// identityOn returns the identity of the process pid on a host.
func identityOn(facts host.Facts, pid int) identity {
	if factsSuffice(facts, pid) {
		return placePID(hashFacts(facts), pid)
	}
	return placePID(randomIdentity(), pid)
}

// factsSuffice reports whether facts tell this host, and for a low PID this
// container, from all others. A hostname never does: every phone is "localhost".
func factsSuffice(facts host.Facts, pid int) bool {
	knowsContainer := facts.PIDNamespace != "" && facts.InitStart != ""
	return facts.UUID != "" && (pid >= lowPID || knowsContainer)
}

// hashFacts uses this package's import path as the key. So two copies of the
// package in one process differ, and the hash is specific to one application, as
// machine-id(5) asks. The prefix gives the key the 14 bytes that FIPS mode demands.
func hashFacts(facts host.Facts) identity {
	hash := hmac.New(sha256.New, []byte("identity for package "+reflect.TypeFor[identity]().PkgPath()))
	all := []string{facts.UUID, facts.Name, facts.MachineID, facts.PIDNamespace, facts.InitStart}
	hash.Write([]byte(strings.Join(all, "\x00")))
	sum := hash.Sum(nil)
	return identity{uint32(binary.BigEndian.Uint64(sum) % machines), binary.BigEndian.Uint16(sum[8:])}
}

// placePID combines a host's 40 bits with a PID. With the same 40 bits, no two
// PIDs of up to 22 bits (Linux's most) share an identity in any lane.
func placePID(bits identity, pid int) identity {
	if pid >= lowPID {
		return identity{(bits.machine + uint32(pid>>pidBits)) % machines, uint16(pid)}
	}
	// The disguised PID may equal a real one on this host, so move the machine
	// past all the lanes of the real ones.
	return identity{(bits.machine + laneSpan) % machines, bits.pid + uint16(pid)}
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
