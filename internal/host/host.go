// Package host reads the facts that tell this host, or this container, from
// others. It starts no subprocess.
package host

import (
	"os"
	"strings"
)

// Facts describe one space of process IDs. A fact that cannot be read is empty.
type Facts struct {
	// UUID is the one fact that is the host's own: Linux's boot id, macOS's
	// kern.bootsessionuuid, FreeBSD's kern.hostuuid or Windows's MachineGuid.
	UUID string
	Name string // the hostname

	// Only Linux has these.
	MachineID    string // the content of /etc/machine-id
	PIDNamespace string // the number of the process's PID namespace
	InitStart    string // when that namespace's PID 1 started, since the numbers are reused
}

// Read returns the facts about the running process's host.
func Read() Facts {
	facts := readSystem()
	facts.UUID = unlessZero(facts.UUID)
	facts.Name, _ = os.Hostname() // empty on failure, like any other fact
	return facts
}

// unlessZero drops a UUID of zeros, which FreeBSD reports when it has none, as in
// most jails.
func unlessZero(uuid string) string {
	if strings.Trim(uuid, "0-") == "" {
		return ""
	}
	return uuid
}
