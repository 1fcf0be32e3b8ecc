// Package host reads the facts that tell this run of this host, or of this container,
// from others. It starts no subprocess.
package host

import (
	"os"
	"time"
)

// Facts describe one space of process IDs. A fact that cannot be read is empty.
type Facts struct {
	// BootID is drawn at random for each boot: Linux's boot id, macOS's
	// kern.bootsessionuuid or FreeBSD's kern.boot_id. Windows has none.
	BootID string
	Name   string // the hostname

	// Only Linux has these.
	ClockOffset  time.Duration // clones share a boot id, but not this once their clocks are set
	PIDNamespace string        // the number of the process's PID namespace
	InitStart    string        // when that namespace's PID 1 started, since the numbers are reused
}

// Read returns the facts about the running process's host.
func Read() Facts {
	facts := readSystem()
	facts.Name, _ = os.Hostname() // empty on failure, like any other fact
	return facts
}
